import { noteCampaignNews } from '../campaigns/follow.ts';
import type { Context } from '../context.ts';
import { changeTicket } from '../tickets/change.ts';
import { settleBlockers } from './blockers.ts';

const RESUME_MS = 30_000;
const AT_ONCE = 100;

/** A ticket's end is passed on after its commit. `hasNews` stays set until it has been, so a crash only delays it. */
export function startPassingOnNews(context: Context): void {
  const { signals, background } = context;
  const name = "pass on tickets' ends";
  signals.on('news', () => background.coalesce(`${name} now`, () => passOnNews(context)));
  background.repeat(name, RESUME_MS, async () => signals.emit('news'));
}

async function passOnNews(context: Context): Promise<void> {
  const { db, signals } = context;
  const tickets = await db.ticket.findMany({
    where: { hasNews: true },
    take: AT_ONCE,
    select: { id: true, state: true, updatedAt: true, campaignName: true, syncsCampaign: true },
  });
  for (const ticket of tickets) {
    const { id, state, updatedAt } = ticket;
    // Before its dependents can start, since they must not make the branch anew.
    await noteCampaignNews(context, ticket);
    await settleDependents(context, await findDependents(context, { id }));
    await db.ticket.updateMany({ where: { id, state, updatedAt }, data: { hasNews: null } });
  }
  if (tickets.length === AT_ONCE) signals.emit('news');
}

export async function findDependents(
  { db }: Context,
  blocker: { id: number } | { projectId: number },
): Promise<number[]> {
  const where = 'id' in blocker ? { blockerId: blocker.id } : { blocker, ticket: { NOT: blocker } };
  const rows = await db.blocker.findMany({ where, select: { ticketId: true }, orderBy: { ticketId: 'asc' } });
  return rows.map(({ ticketId }) => ticketId);
}

export async function settleDependents(context: Context, ids: readonly number[]): Promise<void> {
  for (const id of ids) await changeTicket(context, id, settleBlockers);
}
