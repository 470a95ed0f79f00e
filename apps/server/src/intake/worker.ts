import { RetryLaterError } from '@slipway/connectors/retry-later';
import { SlipwayError, toProblem } from '@slipway/contract/errors';
import { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { createConnector, withProject, type TrackerWithProject } from './connections.ts';
import { handleDeliveries } from './handle.ts';
import { GATHER_MS } from './inbox.ts';
import { deliverRechecks, poll } from './poll.ts';
import { isDisconnected, Overtaken } from './retries.ts';
import { isReadable, settingsOf } from './settings.ts';
import { writeBack } from './write-back.ts';

const CATCH_UP_MS = 30_000;
const HOUR_MS = 3_600_000;
const KEPT_MS = 14 * 24 * HOUR_MS;

function pollTimeOf(row: TrackerWithProject): number {
  const { pollSeconds } = settingsOf(row);
  return pollSeconds > 0 && isReadable(row) ? (row.polledAt?.getTime() ?? 0) + pollSeconds * 1000 : Infinity;
}

/**
 * Each tracker has one pass at a time, on the server that leads. So there is one poller however many people watch,
 * requests go out one by one, and no two steps race for an issue. All that a pass has to do is in the database.
 */
export function startTrackers(context: Context, dashboard: URL | undefined): void {
  const { db, signals, background, live } = context;
  const connect = createConnector(context);
  const failures = new Map<string, number>();

  const wakeAt = (id: string, time: number): void =>
    background.alarm(`tracker ${id}`, time, () => signals.emit('tracker', id));

  async function work(row: TrackerWithProject): Promise<number> {
    const visit = { context, row, ...(await connect(row)) };
    const isPollDue = pollTimeOf(row) <= Date.now();
    if (visit.tracker && isPollDue) await poll(visit, visit.tracker);
    await deliverRechecks(visit);
    // Before any read, so that Slipway knows its own changes when it meets them.
    await writeBack(visit, dashboard);
    await handleDeliveries(visit);

    const [{ at } = { at: null }] = await db.$queryRaw<{ at: Date | null }[]>`
      SELECT least(
        (SELECT min("dueAt") FROM "Delivery" WHERE "trackerId" = ${row.id}),
        (SELECT min("writeAt") FROM "TrackedIssue" WHERE "trackerId" = ${row.id}),
        (SELECT min("recheckAt") FROM "TrackedIssue" WHERE "trackerId" = ${row.id})
      ) AS at`;
    return Math.min(
      (at?.getTime() ?? Infinity) + GATHER_MS,
      pollTimeOf(isPollDue ? { ...row, polledAt: new Date() } : row),
    );
  }

  /** Nothing is dropped: tickets stay as they are, and deliveries and writes wait. */
  async function markStale(row: TrackerWithProject, error: SlipwayError): Promise<number> {
    const count = failures.get(row.id) ?? 0;
    failures.set(row.id, count + 1);
    const backoff = Date.now() + Math.min(1000 * 2 ** count, 60_000);
    const retryAt = Math.max(backoff, error instanceof RetryLaterError ? error.retryAt.getTime() : 0);
    // A new token or address is not to blame.
    const where = { id: row.id, sealedToken: row.sealedToken, watchedSince: row.watchedSince };
    await db.tracker.updateMany({ where, data: { problem: { ...toProblem(error) }, retryAt: new Date(retryAt) } });
    live.publish({ type: 'trackers' });
    return retryAt;
  }

  async function pass(id: string): Promise<void> {
    const row = await db.tracker.findUnique({ where: { id }, include: withProject });
    if (!row || row.project.isRemoved || !context.cluster.leads) return;
    if (row.retryAt && row.retryAt > new Date()) return wakeAt(id, row.retryAt.getTime());
    try {
      const next = await work(row);
      failures.delete(id);
      if (row.problem) {
        await db.tracker.updateMany({ where: { id }, data: { problem: Prisma.DbNull, retryAt: null } });
        live.publish({ type: 'trackers' });
      }
      wakeAt(id, next);
    } catch (error) {
      if (error instanceof Overtaken) return wakeAt(id, Date.now() + GATHER_MS);
      if (await isDisconnected(context, id)) return;
      if (!(error instanceof SlipwayError)) throw error;
      wakeAt(id, await markStale(row, error));
    }
  }

  signals.on('tracker', (id) => background.coalesce(`follow the tracker ${id}`, () => pass(id)));
  background.repeat('catch up with trackers', CATCH_UP_MS, async () => {
    for (const { id } of await db.tracker.findMany({ select: { id: true } })) signals.emit('tracker', id);
  });
  background.repeat('expire deliveries', HOUR_MS, () =>
    db.delivery.deleteMany({ where: { dueAt: null, receivedAt: { lt: new Date(Date.now() - KEPT_MS) } } }),
  );
}
