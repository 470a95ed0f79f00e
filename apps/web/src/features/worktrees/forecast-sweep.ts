import type { Storage, Worktree } from '@slipway/contract/api/worktrees';
import type { Hold } from '@slipway/contract/retention';
import type { Outcome } from './sweep-outcome.tsx';

/** What each runner's next sweep will do if its last report still holds. The sweep itself inspects again. */
export function forecastSweep(worktrees: Worktree[], disks: Storage[], now: Date): Outcome {
  const nextAt = new Map(disks.map(({ runner, nextSweepAt }) => [runner, Date.parse(nextSweepAt)]));
  const goes = ({ online, holds, dueAt, runner }: Worktree): boolean =>
    online &&
    holds.length === 0 &&
    dueAt !== null &&
    Date.parse(dueAt) <= Math.max(nextAt.get(runner) ?? 0, now.getTime());
  const offline = ({ online, runner }: Worktree): Hold[] =>
    online ? [] : [{ kind: 'unverified', detail: `The runner ${runner} is offline.` }];
  return {
    dryRun: true,
    startedAt: now.toISOString(),
    removed: worktrees.filter(goes),
    kept: worktrees.filter((one) => !goes(one)).map((one) => ({ ...one, holds: [...one.holds, ...offline(one)] })),
    unmanaged: disks.flatMap(({ unmanaged }) => unmanaged),
    warnings: [],
  };
}
