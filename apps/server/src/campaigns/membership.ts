import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import type { TicketRow, Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { settleBlockers } from '../dependencies/blockers.ts';
import { invalidRequest } from '../http/errors.ts';
import { changeTicket, type TicketChange } from '../tickets/change.ts';
import { reconsiderOverlap } from '../tickets/relations.ts';
import { ENDED_STATES } from '../tickets/transitions.ts';
import { orUnknownCampaign, refuseUnlessOpen } from './view.ts';

type Place = Pick<TicketRow, 'campaignName' | 'campaignBranch'>;

export const openSyncOf = (campaignName: string) => ({
  campaignName,
  syncsCampaign: true,
  state: { notIn: [...ENDED_STATES] },
});

/** Checks that the ticket may join, and returns what to write on it. The campaign cannot end before the commit. */
export async function joinCampaign(
  tx: Transaction,
  ticket: Pick<TicketRow, 'projectId' | 'base' | 'syncsCampaign'>,
  name: string,
): Promise<Place> {
  await tx.$executeRaw`SELECT FROM "Campaign" WHERE name = ${name} FOR NO KEY UPDATE`;
  const campaign = orUnknownCampaign(name, await tx.campaign.findUnique({ where: { name } }));
  refuseUnlessOpen(campaign);
  if (campaign.projectId !== ticket.projectId) {
    throw invalidRequest(`The campaign ${name} belongs to another project.`, 'See which with `slipway campaign list`.');
  }
  if (ticket.base === 'local') {
    const message = "A campaign's ticket is cut from the campaign's branch, and cannot start from a local HEAD.";
    throw invalidRequest(message, 'Leave out the base or the campaign.');
  }
  if (ticket.syncsCampaign && (await tx.ticket.count({ where: openSyncOf(name) })) > 0) {
    const nextStep = `See it with \`slipway campaign show ${name}\`.`;
    throw new SlipwayError({ code: 'wrong-state', message: `A ticket is already syncing ${name}.`, nextStep });
  }
  if ((await tx.ticket.count({ where: { campaignName: name } })) >= limits.ticketsPerCampaign) {
    throw invalidRequest(
      `A campaign can have at most ${limits.ticketsPerCampaign} tickets.`,
      'Create another campaign.',
    );
  }
  return { campaignName: name, campaignBranch: campaign.branch };
}

export const NO_CAMPAIGN: Place = { campaignName: null, campaignBranch: null };

/** Which blockers count as merged depends on the campaign, and so does what the ticket's paths must keep off. */
export async function place(change: TicketChange, to: Place): Promise<void> {
  change.update(to);
  reconsiderOverlap(change);
  await settleBlockers(change);
}

export function moveTicket(context: Context, id: number, name: string | null): Promise<void> {
  return changeTicket(context, id, async (change) => {
    const { tx, ticket } = change;
    if (ticket.campaignName === name) return;
    if (ticket.hasStarted || ticket.liveRun || ticket.syncsCampaign) {
      const cause = ticket.syncsCampaign
        ? 'it was filed to sync its campaign'
        : 'it has already been cut from its target';
      const nextStep = 'Decline it, and file a new ticket where it belongs.';
      throw new SlipwayError({ code: 'wrong-state', message: `Cannot move ${ticket.key}: ${cause}.`, nextStep });
    }
    await place(change, name === null ? NO_CAMPAIGN : await joinCampaign(tx, ticket, name));
  });
}
