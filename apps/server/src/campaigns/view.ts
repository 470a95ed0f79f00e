import type { Campaign, CampaignWithTickets, Progress } from '@slipway/contract/api/campaigns';
import type { TicketState } from '@slipway/contract/api/tickets';
import { SlipwayError } from '@slipway/contract/errors';
import type { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { readTickets } from '../tickets/read-many.ts';

const ENDED_LISTED = 50;

const include = { project: { select: { name: true, target: true } } } satisfies Prisma.CampaignInclude;
export type CampaignRow = Prisma.CampaignGetPayload<{ include: typeof include }>;

export function orUnknownCampaign<Row>(name: string, row: Row | null): Row {
  if (row) return row;
  const nextStep = 'See the names with `slipway campaign list`.';
  throw new SlipwayError({ code: 'unknown-campaign', message: `There is no campaign ${name}.`, nextStep });
}

export function refuseUnlessOpen({ name, state }: Pick<CampaignRow, 'name' | 'state'>): void {
  if (state === 'open') return;
  const nextStep = 'Create a new campaign for further work.';
  throw new SlipwayError({ code: 'wrong-state', message: `The campaign ${name} has been ${state}.`, nextStep });
}

export const findCampaign = async ({ db }: Context, name: string): Promise<CampaignRow> =>
  orUnknownCampaign(name, await db.campaign.findUnique({ where: { name: name.trim().toLowerCase() }, include }));

const COUNTED_AS: Record<TicketState, Exclude<keyof Progress, 'total'>> = {
  backlog: 'waiting',
  queued: 'waiting',
  running: 'running',
  needs_input: 'needsPerson',
  failed: 'needsPerson',
  in_review: 'inReview',
  merged: 'merged',
  declined: 'dropped',
  cancelled: 'dropped',
};

function progressOf(counts: readonly { state: TicketState; _count: number }[]): Progress {
  const progress = { total: 0, merged: 0, inReview: 0, running: 0, needsPerson: 0, waiting: 0, dropped: 0 };
  for (const { state, _count } of counts) {
    progress[COUNTED_AS[state]] += _count;
    if (COUNTED_AS[state] !== 'dropped') progress.total += _count;
  }
  return progress;
}

async function describeCampaigns({ db }: Context, rows: readonly CampaignRow[]): Promise<Campaign[]> {
  const counts = await db.ticket.groupBy({
    by: ['campaignName', 'state'],
    where: { campaignName: { in: rows.map(({ name }) => name) } },
    _count: true,
    _sum: { costUsd: true },
  });
  return rows.map(({ name, title, body, project, branch, state, behind, ...row }) => {
    const own = counts.filter(({ campaignName }) => campaignName === name);
    return {
      name,
      title,
      body,
      project: project.name,
      branch,
      target: project.target,
      state,
      pullRequest: row.pullRequest as Campaign['pullRequest'],
      error: row.error as Campaign['error'],
      behind,
      conflict: row.conflict as Campaign['conflict'],
      progress: progressOf(own),
      costUsd: own.reduce((sum, { _sum }) => sum + (_sum.costUsd ?? 0), 0),
      createdAt: row.createdAt.toISOString(),
    };
  });
}

export async function listCampaigns(context: Context, projectId: number | undefined): Promise<Campaign[]> {
  const { campaign } = context.db;
  const query = { include, orderBy: { createdAt: 'desc' } } as const;
  const open = await campaign.findMany({ ...query, where: { projectId, state: 'open' } });
  const ended = await campaign.findMany({ ...query, where: { projectId, state: { not: 'open' } }, take: ENDED_LISTED });
  return describeCampaigns(context, [...open, ...ended]);
}

export async function readCampaign(context: Context, name: string): Promise<CampaignWithTickets> {
  const row = await findCampaign(context, name);
  if (row.state === 'open') context.signals.emit('pullHint', row.projectId, 'view');
  const [campaign] = await describeCampaigns(context, [row]);
  const members = await context.db.ticket.findMany({ where: { campaignName: row.name }, select: { id: true } });
  const ids = members.map(({ id }) => id).sort((a, b) => a - b);
  return { ...orUnknownCampaign(name, campaign ?? null), tickets: await readTickets(context, ids, { bodies: false }) };
}
