import { isSameName } from '@slipway/connectors/trackers/shapes';
import { ensureComment } from '@slipway/connectors/trackers/status-comment';
import type { Tracker } from '@slipway/connectors/trackers/tracker';
import { SlipwayError, toProblem } from '@slipway/contract/errors';
import { Prisma, type TrackedIssueRow } from '@slipway/store/database';
import type { Context } from '../context.ts';
import type { FeedReader } from '../tickets/feed.ts';
import { describeTicket, ticketInclude } from '../tickets/view.ts';
import type { Visit } from './connections.ts';
import { hashOf } from './issue-text.ts';
import { Overtaken, retryTime, stopIfOvertaken, stopsAll } from './retries.ts';
import { settingsOf } from './settings.ts';
import { describeStatus } from './status.ts';
import { memoryOf } from './sync.ts';

const BATCH = 20;

/** Marks the issues whose tickets have changed. A write tells the state as it is by then, so quick changes make one. */
export function trackerFeedReader({ db, signals }: Context): FeedReader {
  const owing = new Set<string>();
  return {
    since: async () => (await db.tracker.aggregate({ _min: { createdAt: true } }))._min.createdAt,
    async take(tx, changes) {
      const marked = await tx.trackedIssue.updateManyAndReturn({
        where: { ticketId: { in: changes.map(({ ticketId }) => ticketId) }, snapshot: { equals: Prisma.DbNull } },
        data: { writeAt: new Date(), writeAttempts: 0 },
        select: { trackerId: true },
      });
      for (const { trackerId } of marked) owing.add(trackerId);
    },
    taken() {
      for (const trackerId of owing) signals.emit('tracker', trackerId);
      owing.clear();
    },
  };
}

async function write({ context, row }: Visit, tracker: Tracker, link: TrackedIssueRow, dashboard?: URL): Promise<void> {
  const { db } = context;
  const { trackerId, issueId, ticketId } = link;
  const save = (data: Prisma.TrackedIssueUncheckedUpdateManyInput) =>
    db.trackedIssue.updateMany({ where: { trackerId, issueId }, data });
  const found = ticketId && (await db.ticket.findUnique({ where: { id: ticketId }, include: ticketInclude }));
  const ticket = found ? describeTicket(context, found) : null;
  const { hold, heldBy } = memoryOf(link);

  const comment = describeStatus(row.project.name, ticket, hold, dashboard);
  const commentHash = hashOf(comment);
  const hasNews = hold !== null || link.commentId !== null || (ticket !== null && ticket.state !== 'backlog');
  if (hasNews && commentHash !== link.commentHash) {
    const commentId = await ensureComment(tracker, issueId, comment, link.commentId, async () => {
      // Reading the issue takes time, in which another server may have taken the lead. One that was frozen cannot tell.
      const isAsRead = await db.trackedIssue.count({ where: { trackerId, issueId, commentId: link.commentId } });
      if (!isAsRead) throw new Overtaken();
      stopIfOvertaken(context);
    });
    await save({ commentId, commentHash });
    if (commentId === null) return;
  }

  const { states } = settingsOf(row);
  const state = ticket && ticket.state !== 'backlog' ? states[ticket.state] : undefined;
  // A person who has closed the issue, or taken it back, has the last word on its state.
  if (!state || (!heldBy && ticket?.state !== 'merged') || isSameName(state, link.writtenState ?? '')) return;
  await tracker.ensureState(issueId, state, Object.values(states));
  await save({ writtenState: state });
}

/** Makes the writes that are due. Each is owed in the database until it has been made. */
export async function writeBack(visit: Visit, dashboard: URL | undefined): Promise<void> {
  const { context, row, tracker } = visit;
  const { db, live, log } = context;
  const where = { trackerId: row.id, writeAt: { lte: new Date() } };
  for (const link of await db.trackedIssue.findMany({ where, orderBy: { writeAt: 'asc' }, take: BATCH })) {
    // A change during the write has set a new time, and so stays owed.
    const unchanged = { trackerId: row.id, issueId: link.issueId, writeAt: link.writeAt };
    try {
      stopIfOvertaken(context);
      if (tracker) await write(visit, tracker, link, dashboard);
      await db.trackedIssue.updateMany({ where: unchanged, data: { writeAt: null, writeProblem: Prisma.DbNull } });
      if (link.writeProblem) live.publish({ type: 'trackers' });
    } catch (error) {
      if (stopsAll(error)) throw error;
      if (!(error instanceof SlipwayError)) log.warn({ err: error, issue: link.key }, 'Could not write to a tracker');
      const writeAttempts = link.writeAttempts + 1;
      const writeAt = retryTime(error, writeAttempts);
      await db.trackedIssue.updateMany({
        where: unchanged,
        data: { writeAt, writeAttempts, writeProblem: { ...toProblem(error) } },
      });
      live.publish({ type: 'trackers' });
      if (writeAt) throw error;
    }
  }
}
