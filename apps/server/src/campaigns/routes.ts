import type { campaignRoutes } from '@slipway/contract/api/campaigns';
import type { Actor } from '@slipway/contract/api/people';
import type { RouteRequest } from '@slipway/contract/api/routes';
import type { Ticket } from '@slipway/contract/api/tickets';
import { slugOf } from '@slipway/contract/branch-name';
import { SlipwayError } from '@slipway/contract/errors';
import { campaignBranchOf } from '@slipway/contract/relation-text';
import { setPaths } from '../collisions/set-paths.ts';
import type { Context } from '../context.ts';
import { addBlockers, changeBlockers, removeBlocker } from '../dependencies/blockers.ts';
import { invalidRequest } from '../http/errors.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { findProject } from '../projects/view.ts';
import { fileTicket } from '../tickets/file.ts';
import { readTicket, ticketAfter } from '../tickets/view.ts';
import { declineTickets } from './finish.ts';
import { inspectBranch } from './follow.ts';
import { moveTicket, openSyncOf } from './membership.ts';
import { findCampaign, listCampaigns, readCampaign, refuseUnlessOpen } from './view.ts';

const nameTaken = (message: string): SlipwayError =>
  new SlipwayError({ code: 'name-taken', message, nextStep: 'Give the campaign another name.' });

async function createCampaign(context: Context, input: RouteRequest<'POST /campaigns'>['body']): Promise<string> {
  const { title, body, name = slugOf(title) } = input;
  if (!name) throw invalidRequest('The title has no letter or digit to make a name from.', 'Give the campaign a name.');
  const project = await findProject(context, input.project);
  const branch = campaignBranchOf(name);
  const exists = (): SlipwayError => nameTaken(`There is already a campaign ${name}.`);
  if ((await context.db.campaign.count({ where: { name } })) > 0) throw exists();
  if (await inspectBranch(context, { project, branch, head: null }))
    throw nameTaken(`The remote already has a branch ${branch}.`);
  const data = { name, title, body, branch, projectId: project.id, createdAt: new Date() };
  if ((await context.db.campaign.createMany({ data, skipDuplicates: true })).count === 0) throw exists();
  context.live.publish({ type: 'campaigns' });
  return name;
}

async function fileSync(context: Context, given: string, actor: Actor): Promise<Ticket> {
  const campaign = await findCampaign(context, given);
  refuseUnlessOpen(campaign);
  const { name, branch } = campaign;
  const open = await context.db.ticket.findFirst({ where: openSyncOf(name), select: { key: true } });
  if (open) return readTicket(context, open.key);

  const project = await findProject(context, campaign.project.name);
  const found = await inspectBranch(context, { project, branch, head: null });
  if (found === null ? !campaign.hasWork : found?.behind === 0) {
    const message = `The campaign ${name} lacks nothing from ${project.target}.`;
    throw new SlipwayError({ code: 'wrong-state', message, nextStep: `Sync it when ${project.target} has moved.` });
  }
  const title = `Merge ${project.target} into ${name}`;
  const body = `Bring the latest changes of ${project.target} into ${branch}, and change nothing else.\n\nTo whoever merges this: use a merge commit. After a squash or rebase, git does not know that the changes have arrived.`;
  const input = { project: project.name, title, body, priority: 'high', base: 'remote', backlog: false } as const;
  return fileTicket(context, { ...input, campaign: name, syncsCampaign: true, plan: false }, actor);
}

export function campaignHandlers(context: Context): RouteHandlers<keyof typeof campaignRoutes> {
  const { db, signals, live } = context;

  return {
    'POST /campaigns': async ({ body }) => readCampaign(context, await createCampaign(context, body)),
    'GET /campaigns': async ({ query: { project } }) =>
      listCampaigns(context, project === undefined ? undefined : (await findProject(context, project)).id),
    'GET /campaigns/:name': ({ params }) => readCampaign(context, params.name),
    'POST /campaigns/:name/sync': ({ params, actor }) => fileSync(context, params.name, actor),

    async 'POST /campaigns/:name/decline'({ params, actor }) {
      const { name } = await findCampaign(context, params.name);
      await db.campaign.updateMany({ where: { name, state: 'open' }, data: { state: 'declined', isFollowed: true } });
      const campaign = await findCampaign(context, name);
      if (campaign.state === 'merged') refuseUnlessOpen(campaign);
      await declineTickets(context, name, actor.name);
      signals.emit('campaign', name);
      live.publish({ type: 'campaigns' });
      return readCampaign(context, name);
    },

    'POST /tickets/:key/blockers': ({ params, body, actor }) =>
      ticketAfter(context, params.key, (id) =>
        changeBlockers(context, id, actor.name, (change) => addBlockers(change, body.keys)),
      ),
    'DELETE /tickets/:key/blockers/:blocker': ({ params, actor }) =>
      ticketAfter(context, params.key, (id) =>
        changeBlockers(context, id, actor.name, (change) => removeBlocker(change, params.blocker)),
      ),
    'PATCH /tickets/:key/paths': ({ params, body }) =>
      ticketAfter(context, params.key, (id) => setPaths(context, id, body)),
    'PUT /tickets/:key/campaign': ({ params, body }) =>
      ticketAfter(context, params.key, (id) => moveTicket(context, id, body.campaign)),
  };
}
