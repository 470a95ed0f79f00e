import fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTokens } from './usage-text.ts';

test('tokens are written as Intl writes them', () => {
  const intl = new Intl.NumberFormat('en', { notation: 'compact', maximumFractionDigits: 1 });
  const tokens = fc.integer({ min: 1, max: 14 }).chain((digits) => fc.integer({ min: 0, max: 10 ** digits }));
  const property = fc.property(tokens, (count) => {
    expect(formatTokens(count)).toBe(intl.format(count));
  });
  fc.assert(property, { seed: 1, numRuns: 500, examples: [[999], [1050], [999_949], [999_950]] });
});
