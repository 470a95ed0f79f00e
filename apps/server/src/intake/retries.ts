import { RetryLaterError } from '@slipway/connectors/retry-later';
import { hasCode } from '@slipway/contract/errors';
import type { Context } from '../context.ts';
import { isDatabaseOutage } from '../operations/outage.ts';

const MOST_ATTEMPTS = 20;
const LONGEST_WAIT_MS = 3_600_000;

/** Ends a pass that has outlasted its server's lead. What it has not finished stays due, for the server that leads. */
export class Overtaken extends Error {}

export function stopIfOvertaken({ cluster }: Context): void {
  if (!cluster.leads) throw new Overtaken();
}

/** Its rows go with it, so a pass that is under way fails at its next write. */
export const isDisconnected = async ({ db }: Context, id: string): Promise<boolean> =>
  (await db.tracker.count({ where: { id } })) === 0;

/** Every request would fail in the same way, so the one that met it is not to blame. */
export const stopsAll = (error: unknown): boolean =>
  error instanceof Overtaken ||
  hasCode(error, 'rate-limited', 'bad-token', 'untrusted-certificate') ||
  isDatabaseOutage(error);

/** When to try a delivery or a write again, or null if it has failed for good. */
export function retryTime(error: unknown, attempts: number): Date | null {
  if (!(error instanceof RetryLaterError) || attempts >= MOST_ATTEMPTS) return null;
  return new Date(Math.max(error.retryAt.getTime(), Date.now() + Math.min(500 * 2 ** attempts, LONGEST_WAIT_MS)));
}
