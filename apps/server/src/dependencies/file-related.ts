import type { RouteRequest } from '@slipway/contract/api/routes';
import type { Ticket } from '@slipway/contract/api/tickets';
import type { TicketRow, Transaction } from '@slipway/store/database';
import { joinCampaign } from '../campaigns/membership.ts';
import type { Context } from '../context.ts';
import { changeTicket } from '../tickets/change.ts';
import { readTicket } from '../tickets/view.ts';
import { addBlockerRows, readBlocking, settleBlockers } from './blockers.ts';

export type NewRelations = Pick<
  RouteRequest<'POST /tickets'>['body'],
  'campaign' | 'blockedBy' | 'paths' | 'allowOverlap'
> & {
  syncsCampaign?: boolean;
};

export const hasRelations = ({ campaign, blockedBy = [], paths = [], allowOverlap }: NewRelations): boolean =>
  campaign !== undefined || blockedBy.length + paths.length > 0 || allowOverlap === true;

/** Inserts a ticket and ties it to the others in one commit, so that it cannot start without them. */
export function insertRelated<Row extends TicketRow>(
  { db }: Context,
  { campaign, blockedBy = [], paths, allowOverlap, syncsCampaign = false }: NewRelations,
  insert: (tx: Transaction) => Promise<Row[]>,
): Promise<Row[]> {
  return db.$transaction(async (tx) => {
    const [row] = await insert(tx);
    if (!row) return [];
    const place = campaign === undefined ? {} : await joinCampaign(tx, { ...row, syncsCampaign }, campaign);
    const ticket = { ...row, ...place };
    if (blockedBy.length > 0) await addBlockerRows(tx, ticket, blockedBy, false);
    const isBlocked = blockedBy.length > 0 && (await readBlocking(tx, ticket)) !== null;
    const held = isBlocked ? ({ blocking: 'open', lane: null } as const) : {};
    await tx.ticket.updateMany({
      where: { id: row.id },
      data: { ...place, ...held, paths, allowOverlap, syncsCampaign },
    });
    return [{ ...ticket, ...held }];
  });
}

export async function describeRelated(context: Context, { id, key, blocking }: TicketRow): Promise<Ticket> {
  // A blocker may have been dropped already, or have merged while this was being filed.
  if (blocking) await changeTicket(context, id, settleBlockers);
  return readTicket(context, key);
}
