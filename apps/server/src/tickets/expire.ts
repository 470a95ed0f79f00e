import { hasCode } from '@slipway/contract/errors';
import { SLIPWAY, type Context } from '../context.ts';
import { deleteTicket } from '../worktrees/delete.ts';
import { eachTicket, endedBefore } from './ended.ts';

/** These pass by themselves, or when a person sees to the ticket. */
const REFUSALS = ['runner-offline', 'wrong-state', 'unknown-ticket'];

/** Deletes tickets as an admin would, once nothing is left that could be resumed or restored. */
export async function expireTickets(context: Context, before: Date): Promise<void> {
  const { db } = context;
  const where = { ...endedBefore(before), checkpoints: { none: {} }, NOT: { campaign: { state: 'open' } } } as const;
  for await (const { id, key } of eachTicket(db, where)) {
    if ((await db.worktree.count({ where: { ticket: key } })) > 0) continue;
    // A page is read well before its last ticket has its turn.
    if ((await db.ticket.count({ where: { ...where, id } })) === 0) continue;
    await deleteTicket(context, key, SLIPWAY).catch((error: unknown) => {
      if (hasCode(error, ...REFUSALS)) return;
      context.log.warn({ err: error, ticket: key }, 'Could not delete an old ticket');
    });
  }
}
