import type { Problem } from '@slipway/contract/errors';
import { SLIPWAY, type Context } from '../context.ts';
import { storedPull, type StoredPull } from '../pulls/record.ts';
import { actOnTicket } from '../tickets/actions.ts';
import { changeTicket } from '../tickets/change.ts';
import { isClosed } from '../tickets/transitions.ts';
import type { FollowedCampaign } from './follow.ts';
import { NO_CAMPAIGN, place } from './membership.ts';

const openTicketsOf = ({ db }: Context, campaignName: string) =>
  db.ticket.findMany({
    where: { campaignName, state: { notIn: ['merged', 'declined'] } },
    orderBy: { id: 'asc' },
    select: { id: true, syncsCampaign: true, pullRequest: true },
  });

export async function declineTickets(context: Context, campaignName: string, actor: string): Promise<void> {
  for (const { id } of await openTicketsOf(context, campaignName)) {
    await changeTicket(context, id, async ({ ticket, apply }) => {
      if (!isClosed(ticket.state)) await apply('decline', { actor, note: `The campaign ${campaignName} was declined` });
    });
  }
}

/** Passes a campaign's end on to its tickets and its pull request. It is repeated until all of it has worked. */
export async function finishCampaign(context: Context, campaign: FollowedCampaign) {
  const { db, signals } = context;
  const { name, state } = campaign;
  // Tickets outside the campaign may be waiting for these.
  await db.ticket.updateMany({
    where: { campaignName: name, state: 'merged', dependents: { some: {} } },
    data: { hasNews: true },
  });
  signals.emit('news');
  const findings = await (state === 'merged' ? releaseTickets(context, campaign) : close(context, campaign));
  await db.campaign.updateMany({ where: { name }, data: { isFollowed: false } });
  return findings;
}

async function close(context: Context, { name, project, pullRequest }: FollowedCampaign) {
  await declineTickets(context, name, SLIPWAY);
  const known = pullRequest as StoredPull | null;
  if (!known) return {};
  const pull = await (await context.codeHosts.open(project)).ensureClosed(known.number);
  return { pullRequest: storedPull(pull), ...(pull.state === 'merged' && ({ state: 'merged' } as const)) };
}

/** Nothing would take later work from the campaign's branch to the target, so what is left is aimed there directly. */
async function releaseTickets(context: Context, campaign: FollowedCampaign): Promise<{ error?: Problem }> {
  const { name, branch, project, head } = campaign;
  const host = project.codeHost === 'git' ? undefined : await context.codeHosts.open(project);
  for (const { id, syncsCampaign, pullRequest } of await openTicketsOf(context, name)) {
    if (syncsCampaign) {
      await actOnTicket(context, id, 'decline', SLIPWAY);
      continue;
    }
    const pull = pullRequest as StoredPull | null;
    if (pull) await host?.ensureTarget(pull.number, { from: branch, to: project.target });
    await changeTicket(context, id, async (change) => {
      if (!isClosed(change.ticket.state)) await place(change, NO_CAMPAIGN);
    });
  }
  context.signals.emit('forecast', project.id);

  const tip = await host?.readBranchHead(branch);
  if (!tip || tip === head) return {};
  const message = `${branch} got further commits after its pull request was merged, and ${project.target} lacks them.`;
  return {
    error: { code: 'work-left-behind', message, nextStep: `Open a pull request from ${branch} on the code host.` },
  };
}
