import fc from 'fast-check';
import { expect, test } from 'vitest';
import { exceededJsonLimit } from './json-limits.ts';

const itemsOf = (value) => (value && typeof value === 'object' ? Object.values(value) : undefined);
const depthOf = (value) => (itemsOf(value) ? 1 + Math.max(0, ...itemsOf(value).map(depthOf)) : 0);
const countOf = (value) =>
  1 + (itemsOf(value)?.length === 0 ? 1 : (itemsOf(value) ?? []).reduce((sum, item) => sum + countOf(item), 0));

test('the depth and the values of any JSON are counted exactly, whatever its strings hold', () => {
  const stringUnit = fc.constantFrom('"', '\\', '[', ']', '{', '}', ',', 'a');
  fc.assert(
    fc.property(fc.jsonValue({ stringUnit, depthSize: 'medium' }), fc.nat(2), (item, indent) => {
      const value = [item];
      const json = JSON.stringify(value, null, indent);
      const exact = { jsonDepth: depthOf(value), jsonValues: countOf(value) };
      expect(exceededJsonLimit(json, exact)).toBeUndefined();
      expect(exceededJsonLimit(json, { ...exact, jsonDepth: exact.jsonDepth - 1 })).toMatch('nested');
      expect(exceededJsonLimit(json, { ...exact, jsonValues: exact.jsonValues - 1 })).toMatch('values');
    }),
    { seed: 1, numRuns: 300 },
  );
});
