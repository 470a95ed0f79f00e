import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { logExcerpt } from './log-excerpt.ts';

const noise = (count: number, word = 'Passed') => Array.from({ length: count }, (_, n) => `${word} step ${n}`);

describe("a log's excerpt", () => {
  test("has the complaints and the end of the step that failed, and none of GitHub's clean-up", () => {
    const log = [
      ...noise(2000),
      '\u001B[31mAssertionError\u001B[0m: expected 1 to be 2',
      '  at cart.test.ts:12',
      ...noise(500),
      '✓ handles an error',
      ...noise(500),
      '##[error]Process completed with exit code 1.',
      ...noise(100, 'Cleanup'),
    ].map((line) => `2024-05-06T07:08:09.1234567Z ${line}`);
    const excerpt = logExcerpt(log.join('\r\n'), 3000);
    expect(excerpt).toContain('\nAssertionError: expected 1 to be 2\n  at cart.test.ts:12\n');
    expect(excerpt).toMatch(/step 499\n##\[error\]Process completed with exit code 1\.$/);
    expect(excerpt).not.toMatch(/Cleanup|2024|handles an error/);
  });

  test("has none of GitLab's marks, and only the last state of a progress bar", () => {
    const log =
      'section_start:1700000000:step_script\r\u001B[0K$ make\n10%\r100%\nsection_end:1700000001:step_script\r\u001B[0K\nERROR: Job failed';
    expect(logExcerpt(log, 1000)).toBe('$ make\n100%\nERROR: Job failed');
  });

  test('a long line is not cut inside a secret, whose first part could not be masked', () => {
    const start = 'word '.repeat(77);
    expect(logExcerpt(`${start}key=a-secret-that-goes-past-the-cut`, 1000)).toBe(`${start}[…]`);
  });

  test('keeps to its budget, and has the last line', () => {
    const line = fc.oneof(
      fc.constantFrom('error: x', 'ok', ''),
      fc.string({ unit: 'binary', maxLength: 600, size: 'large' }),
    );
    fc.assert(
      fc.property(
        fc.array(line, { maxLength: 150, size: 'max' }),
        fc.integer({ min: 100, max: 3000 }),
        (lines, budget) => {
          const excerpt = logExcerpt([...lines, 'The end'].join('\n'), budget);
          expect(excerpt.length).toBeLessThanOrEqual(budget);
          expect(excerpt).toMatch(/The end$/);
          expect(excerpt).not.toMatch(/\0|\p{Cs}/u);
        },
      ),
      { seed: 1, numRuns: 30 },
    );
  });
});
