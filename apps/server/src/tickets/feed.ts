import type { Prisma, Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';

const include = { ticket: { select: { key: true, projectId: true } } } satisfies Prisma.StateChangeInclude;
export type FeedChange = Prisma.StateChangeGetPayload<{ include: typeof include }>;

export interface FeedReader {
  /** When its oldest subscription was made, or null if it has none. Emit `feedReaders` when that changes. */
  since(): Promise<Date | null>;
  /**
   * Records what these changes make it owe. It gets each change once, since the same transaction marks them read, and
   * a ticket's changes in order. Some may be older than a subscription.
   */
  take(tx: Transaction, changes: FeedChange[]): Promise<void>;
  /** After the commit, on the server that leads. */
  taken(): void;
}

const BATCH = 500;
const CATCH_UP_MS = 30_000;

/** Passes every change of a ticket's state to the readers, across crashes. With no subscription it reads nothing. */
export function startTicketFeed(context: Context, readers: readonly FeedReader[]): void {
  const { db, live, cluster, signals, background } = context;
  let isSubscribed = false;
  let knowsReaders = false;

  async function findReaders(): Promise<void> {
    knowsReaders = true;
    const [now, starts] = [Date.now(), await Promise.all(readers.map((reader) => reader.since()))];
    isSubscribed = starts.some(Boolean);
    if (!isSubscribed) return;
    const at = { lt: new Date(Math.min(...starts.map((start) => start?.getTime() ?? now))) };
    await db.stateChange.updateMany({ where: { isUnread: true, at }, data: { isUnread: null } });
  }

  async function pass(): Promise<void> {
    if (!knowsReaders) await findReaders();
    if (!isSubscribed) return;
    const changes = await db.stateChange.findMany({
      where: { isUnread: true },
      orderBy: { id: 'asc' },
      take: BATCH,
      include,
    });
    if (changes.length === 0) return;
    await db.$transaction(async (tx) => {
      const where = { id: { in: changes.map(({ id }) => id) }, isUnread: true };
      // A leader that has just stepped down may have taken some.
      const marked = await tx.stateChange.updateManyAndReturn({
        where,
        data: { isUnread: null },
        select: { id: true },
      });
      const ids = new Set(marked.map(({ id }) => id));
      const own = changes.filter(({ id }) => ids.has(id));
      // To all of them: word of a subscription that another server has just made may be late, or lost.
      for (const reader of readers) await reader.take(tx, own);
    });
    for (const reader of readers) reader.taken();
    if (changes.length === BATCH) read();
  }

  const read = (): void => background.coalesce('read the ticket feed', pass);
  const refresh = (): void => {
    knowsReaders = false;
    read();
  };
  signals.on('feedReaders', refresh);
  background.repeat('catch up with the ticket feed', CATCH_UP_MS, () => Promise.resolve(refresh()));
  // Whatever changes a ticket tells the dashboards, on every server.
  live.subscribe((updates) => {
    if (cluster.leads && isSubscribed && updates.some(({ type }) => type === 'ticket')) read();
  });
}
