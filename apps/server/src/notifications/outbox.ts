import { DAY_MS } from '@slipway/contract/retention';
import type { Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';
import type { FeedChange, FeedReader } from '../tickets/feed.ts';
import { attempt } from './attempt.ts';
import { eventOf, noticeOf, ticketForNotice } from './notice.ts';

const KEPT_MS = 30 * DAY_MS;
/** Longer than an attempt can take. After a crash in the middle of one, the next is due then. */
const SENDING_MS = 30_000;

/** Owes each destination its notifications in the database, and sends them from the server that leads. */
export function startOutbox(context: Context, publicUrl: URL | undefined): FeedReader {
  const { db, background, cluster, live } = context;
  const owed = new Set<number>();

  // One pass for each destination, so that one that hangs holds up no other.
  const wake = (id: number): void => background.coalesce(`notify destination ${id}`, () => sendNext(id));

  async function sendNext(id: number): Promise<void> {
    if (!cluster.leads) return;
    const next = await db.notification.findFirst({
      where: { destinationId: id, dueAt: { not: null }, destination: { isPaused: false } },
      orderBy: [{ dueAt: 'asc' }, { id: 'asc' }],
      include: { destination: true },
    });
    if (!next?.dueAt) return;
    const at = Math.max(next.dueAt.getTime(), next.destination.quietUntil?.getTime() ?? 0);
    if (at > Date.now()) return background.alarm(`destination ${id}`, at, () => wake(id));
    // A server that has just taken the lead must not send what the last one is still sending.
    const { count } = await db.notification.updateMany({
      where: { id: next.id, dueAt: next.dueAt },
      data: { dueAt: new Date(Date.now() + SENDING_MS) },
    });
    if (count === 1) await attempt(context, next.destination, next);
    wake(id);
  }

  return {
    // The feed asks this of a new leader and twice a minute, which also picks up whatever a crash left unsent.
    async since() {
      const destinations = await db.destination.findMany({ where: { isPaused: false }, orderBy: { since: 'asc' } });
      for (const { id } of destinations) wake(id);
      return destinations[0]?.since ?? null;
    },
    async take(tx, changes) {
      for (const id of await recordOwed(tx, changes, publicUrl)) owed.add(id);
    },
    taken() {
      if (owed.size > 0) live.publish({ type: 'destinations' });
      for (const id of owed) wake(id);
      owed.clear();
    },
  };
}

/** Resolves to the destinations that are owed something new. */
async function recordOwed(tx: Transaction, changes: FeedChange[], publicUrl: URL | undefined): Promise<number[]> {
  const ids = changes.filter(eventOf).map(({ ticketId }) => ticketId);
  if (ids.length === 0) return [];
  // Keeps a removal from failing the insert, and with it the other readers' work.
  await tx.$executeRaw`SELECT FROM "Destination" FOR KEY SHARE`;
  const destinations = await tx.destination.findMany({ where: { isPaused: false } });
  const tickets = await tx.ticket.findMany({ where: { id: { in: ids } }, select: ticketForNotice });
  const ticketsById = new Map(tickets.map((ticket) => [ticket.id, ticket]));

  const data = changes.flatMap((change) => {
    const [event, ticket] = [eventOf(change), ticketsById.get(change.ticketId)];
    if (!event || !ticket) return [];
    return destinations
      .filter(({ events, since }) => events.includes(event) && since <= change.at)
      .filter(({ projectId }) => projectId === null || projectId === change.ticket.projectId)
      .map(({ id, origin }) => ({
        destinationId: id,
        body: JSON.stringify(noticeOf(event, change, ticket, publicUrl?.origin ?? origin)),
        createdAt: change.at,
        dueAt: change.at,
      }));
  });
  await tx.notification.createMany({ data });
  return data.map(({ destinationId }) => destinationId);
}

export const expireNotifications = ({ db }: Context): Promise<unknown> =>
  db.notification.deleteMany({ where: { createdAt: { lt: new Date(Date.now() - KEPT_MS) } } });
