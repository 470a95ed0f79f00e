// Polling only finds out which issues to read. Each becomes a delivery, and goes the way that a webhook goes.
import type { ListedIssue, Tracker } from '@slipway/connectors/trackers/tracker';
import { isEmpty, isWanted } from './approval.ts';
import type { Visit } from './connections.ts';
import { settingsOf } from './settings.ts';

/** A change may be listed some time after its own time, since searches lag and clocks differ. */
const OVERLAP_MS = 5 * 60_000;
const RECHECK_RETRY_MS = 3_600_000;

async function deliver(
  { context, row }: Visit,
  event: string,
  issues: { id: string; key: string; at: number }[],
): Promise<void> {
  const now = new Date();
  const data = issues.map(({ id, key, at }) => ({
    trackerId: row.id,
    isPolled: true,
    event,
    receivedAt: now,
    dueAt: now,
    issueKey: key,
    identity: `${event} ${id} ${at}`,
    payload: JSON.stringify({ id, key }),
  }));
  if (data.length > 0) await context.db.delivery.createMany({ data, skipDuplicates: true });
}

export async function poll(visit: Visit, tracker: Tracker): Promise<void> {
  const { context, row } = visit;
  const { db } = context;
  const { start } = settingsOf(row);
  const polledAt = new Date();
  const isIdle =
    isEmpty(start) && (await db.trackedIssue.count({ where: { trackerId: row.id, recheckAt: { not: null } } })) === 0;
  // The cursor moves only with a change, so that a quiet tracker is asked the same question and can answer 304.
  const listed = isIdle ? [] : await tracker.listIssues(row.cursor && new Date(row.cursor.getTime() - OVERLAP_MS));

  const links = await db.trackedIssue.findMany({
    where: { trackerId: row.id, issueId: { in: listed.map(({ id }) => id) } },
    select: { issueId: true, seenVersion: true },
  });
  const seen = new Map(links.map(({ issueId, seenVersion }) => [issueId, seenVersion?.getTime() ?? 0]));
  const isNews = ({ id, updatedAt, marks }: ListedIssue): boolean => {
    const version = seen.get(id);
    return version === undefined ? marks !== null && isWanted(start, marks) : updatedAt > version || !row.cursor;
  };
  const oldestFirst = listed.toSorted((one, other) => one.updatedAt - other.updatedAt);
  await deliver(
    visit,
    'change',
    oldestFirst.filter(isNews).map(({ id, key, updatedAt: at }) => ({ id, key, at })),
  );

  const last = row.cursor?.getTime() ?? 0;
  await recheckDependents(
    visit,
    listed.filter(({ updatedAt }) => updatedAt > last).map(({ key }) => key),
  );
  const newest = Math.max(last, oldestFirst.at(-1)?.updatedAt ?? 0) || polledAt.getTime();
  // A new start rule has reset the cursor meanwhile, and needs its own first listing.
  await db.tracker.updateMany({
    where: { id: row.id, watchedSince: row.watchedSince },
    data: { cursor: new Date(Math.min(newest, polledAt.getTime())), polledAt },
  });
}

/** A change to a blocker is no change to the issues that wait for it. */
export async function recheckDependents({ context, row }: Visit, keys: string[]): Promise<void> {
  if (keys.length === 0) return;
  const where = { trackerId: row.id, blockerKeys: { hasSome: [...new Set(keys)] } };
  await context.db.trackedIssue.updateMany({ where, data: { recheckAt: new Date() } });
}

export async function deliverRechecks(visit: Visit): Promise<void> {
  const { db } = visit.context;
  const where = { trackerId: visit.row.id, recheckAt: { lte: new Date() } };
  const due = await db.trackedIssue.findMany({ where, select: { issueId: true, key: true, recheckAt: true } });
  if (due.length === 0) return;
  await deliver(
    visit,
    'check',
    due.map(({ issueId: id, key, recheckAt }) => ({ id, key, at: Number(recheckAt) })),
  );
  await db.trackedIssue.updateMany({ where, data: { recheckAt: new Date(Date.now() + RECHECK_RETRY_MS) } });
}
