import { expect, test } from 'vitest';
import { sumSamples } from './disk-history.ts';

test("a runner's files count while it is switched off", () => {
  const sample = (runnerId, hour, worktrees) => ({
    runnerId,
    at: new Date(hour * 3_600_000),
    use: { worktrees, archives: 0, layers: 0, clones: 0, spares: 0, free: 0 },
  });
  const sums = sumSamples([sample('a', 0, 1), sample('b', 0, 10), sample('a', 1, 2), sample('b', 2, 30)]);
  expect(sums.map(({ worktrees }) => worktrees)).toEqual([11, 12, 32]);
});
