import { HEARTBEAT_MS } from '@slipway/contract/runner-protocol';
import type { Context } from '../context.ts';
import { readNumber } from '../operations/variables.ts';
import { moveRuns } from '../runs/move.ts';
import { announceRunner } from './roster.ts';

const DEFAULT_GRACE_SECONDS = 600;

export function readGraceMs(env: NodeJS.ProcessEnv): number {
  const unset = DEFAULT_GRACE_SECONDS;
  return (readNumber(env, 'SLIPWAY_GRACE_SECONDS', { min: 1, isWhole: false, unset }) ?? unset) * 1000;
}

/** Several heartbeats fit in the grace period, however short it is. */
export const heartbeatMsOf = ({ graceMs }: Pick<Context, 'graceMs'>): number => Math.min(HEARTBEAT_MS, graceMs / 4);

/**
 * Marks a runner as away once its heartbeats have stopped for the grace period. That is counted in passes and not by the
 * clock, so the time in which the server or the database was down or asleep is held against no runner.
 */
export function watchForOutages(context: Context): void {
  const { db, graceMs, background } = context;
  const passMs = heartbeatMsOf(context);
  const silences = new Map<string, { since: number | undefined; passes: number }>();

  background.repeat('look for runners that are away', passMs, async () => {
    const select = { id: true, seenAt: true };
    for (const { id, seenAt } of await db.runner.findMany({ where: { isAway: false }, select })) {
      const [since, known] = [seenAt?.getTime(), silences.get(id)];
      const passes = known && known.since === since ? known.passes + 1 : 0;
      silences.set(id, { since, passes });
      if (passes * passMs < graceMs) continue;
      await db.runner.updateMany({ where: { id, seenAt }, data: { isAway: true } });
      await announceRunner(context, id);
    }
    await moveRuns(context);
  });
}
