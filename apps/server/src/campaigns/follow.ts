import { createHash } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { CiState, PullRequest } from '@slipway/connectors/code-host';
import { toProblem, type Problem } from '@slipway/contract/errors';
import type { ProjectSettings } from '@slipway/contract/settings';
import { Prisma, type TicketRow } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { accessTo } from '../projects/access.ts';
import { withSecrets } from '../projects/view.ts';
import { onPullHint } from '../pulls/hint.ts';
import { storedPull, type StoredPull } from '../pulls/record.ts';
import { pullMissing } from '../pulls/refresh.ts';
import { findRunnerFor } from '../runners/choose.ts';
import { finishCampaign } from './finish.ts';
import { campaignPullBody } from './pull-request-body.ts';

const include = { project: { include: withSecrets } } satisfies Prisma.CampaignInclude;
export type FollowedCampaign = Prisma.CampaignGetPayload<{ include: typeof include }>;
type Findings = Partial<Pick<FollowedCampaign, 'state' | 'pullDigest' | 'head' | 'behind'>> & {
  pullRequest?: StoredPull;
  conflict?: object | null;
  error?: Problem | null;
};

/** From its first merge on, a campaign's pull request is kept up to date and followed. */
export function startCampaigns(context: Context, pollMs: number): void {
  const { db, signals, background } = context;
  signals.on('campaign', (name) => background.coalesce(`follow the campaign ${name}`, () => follow(context, name)));
  async function followAll(projectId?: number): Promise<void> {
    const followed = await db.campaign.findMany({ where: { isFollowed: true, projectId }, select: { name: true } });
    for (const { name } of followed) signals.emit('campaign', name);
  }
  background.repeat('follow campaigns', pollMs, followAll);
  onPullHint(context, 'campaigns', (id) => background.start("follow a project's campaigns", () => followAll(id)));
}

export async function noteCampaignNews(
  { db, signals }: Context,
  { campaignName: name, state, syncsCampaign }: Pick<TicketRow, 'campaignName' | 'state' | 'syncsCampaign'>,
): Promise<void> {
  if (name === null) return;
  // A branch that has only the target's own commits would look merged.
  if (state === 'merged' && !syncsCampaign) {
    await db.campaign.updateMany({
      where: { name, hasWork: false, state: 'open' },
      data: { hasWork: true, isFollowed: true },
    });
  }
  signals.emit('campaign', name);
}

async function follow(context: Context, name: string): Promise<void> {
  const campaign = await context.db.campaign.findFirst({ where: { name, isFollowed: true }, include });
  if (!campaign) return;
  const findings: Findings = { error: null };
  const attempt = (step: () => Promise<Findings>): Promise<unknown> =>
    step().then(
      (found) => Object.assign(findings, found),
      (error: unknown) => (findings.error ??= toProblem(error)),
    );

  if (campaign.state === 'open' && campaign.project.codeHost !== 'git')
    await attempt(() => followPull(context, campaign));
  if ((findings.state ?? campaign.state) === 'open') await attempt(() => followBranch(context, campaign));
  if (campaign.state !== 'open') await attempt(() => finishCampaign(context, campaign));
  await record(context, campaign, findings);
  if (findings.state) context.signals.emit('campaign', name);
}

async function record({ db, live }: Context, campaign: FollowedCampaign, findings: Findings): Promise<void> {
  const changes = Object.entries(findings).filter(
    ([field, value]) => !isDeepStrictEqual(value, campaign[field as keyof Findings]),
  );
  if (changes.length === 0) return;
  const data = Object.fromEntries(changes.map(([field, value]) => [field, value ?? Prisma.DbNull]));
  await db.campaign.updateMany({
    where: { name: campaign.name },
    data: { ...data, ...(findings.state && { isFollowed: true }) },
  });
  live.publish({ type: 'campaigns' });
}

async function followPull({ db, codeHosts }: Context, campaign: FollowedCampaign): Promise<Findings> {
  const { name, title, branch, project } = campaign;
  const host = await codeHosts.open(project);
  const known = campaign.pullRequest as StoredPull | null;
  const [current] = known ? await host.readStatuses([known.number]) : [];
  if (known && !current) throw pullMissing(known.number);
  // If a person has merged or closed it, ensuring one would open a second.
  if (current && current.state !== 'open') return findingsOf(campaign, current);

  const select = { key: true, title: true, state: true, pullRequest: true } as const;
  const rows = await db.ticket.findMany({ where: { campaignName: name }, orderBy: { id: 'asc' }, select });
  const tickets = rows.map((row) => ({ ...row, pullRequest: row.pullRequest as StoredPull | null }));
  const body = campaignPullBody(campaign.body, tickets);
  const pullDigest = createHash('sha256').update(`${title}\0${body}`).digest('hex');
  if (current && pullDigest === campaign.pullDigest) return findingsOf(campaign, current);
  const { drafts } = project.settings as ProjectSettings;
  const pull = await host.ensurePullRequest({ branch, target: project.target, title, body, drafts });
  return { ...findingsOf(campaign, { ...pull, ci: current?.ci }), pullDigest };
}

/** Closing it does not decline the campaign's tickets: that could not be undone, and may not be what was meant. */
function findingsOf({ name, project }: FollowedCampaign, pull: PullRequest & { ci?: CiState }): Findings {
  const pullRequest = storedPull(pull);
  if (pull.state === 'merged') return { pullRequest, state: 'merged', head: pull.head, conflict: null, behind: 0 };
  if (pull.state === 'open' && pull.ci === 'failed') {
    const message = `CI failed on its pull request #${pull.number}. Only a ticket can change the campaign's branch.`;
    const nextStep = `File one to mend it: \`slipway ticket add TITLE --project ${project.name} --campaign ${name}\`.`;
    return { pullRequest, error: { code: 'campaign-ci-failed', message, nextStep } };
  }
  if (pull.state === 'open') return { pullRequest };
  const nextStep = `Reopen it, or end the campaign with \`slipway campaign decline ${name}\`.`;
  return {
    pullRequest,
    error: { code: 'pull-request-closed', message: `Its pull request #${pull.number} was closed.`, nextStep },
  };
}

/** Undefined while no runner is online, and null if the remote has no such branch. */
export async function inspectBranch(
  context: Context,
  { project, branch, head }: Pick<FollowedCampaign, 'project' | 'branch' | 'head'>,
) {
  const runner = findRunnerFor(context, project);
  if (!runner) return undefined;
  const access = await accessTo(context, project, runner.id);
  return runner.call('inspectCampaign', { project: access, branch, lastHead: head, maxAgeMs: 0 });
}

async function followBranch(context: Context, campaign: FollowedCampaign): Promise<Findings> {
  const { branch, project } = campaign;
  // The branch may have been merged and deleted before it was ever seen with work on it.
  const lastMerged = {
    where: { campaignName: campaign.name, state: 'merged' },
    orderBy: { updatedAt: 'desc' },
    select: { head: true },
  } as const;
  const lastHead = campaign.head ?? (await context.db.ticket.findFirst(lastMerged))?.head ?? null;
  const found = await inspectBranch(context, { project, branch, head: lastHead });
  if (found === undefined) return {};
  if (found === null) {
    const nextStep = 'Push it again from a copy, or decline the campaign.';
    return { error: { code: 'campaign-branch-missing', message: `Its branch ${branch} is gone.`, nextStep } };
  }
  const { head, behind, conflict, isMerged } = found;
  // Where there is a pull request, that decides.
  if (isMerged && project.codeHost === 'git') return { head, state: 'merged', conflict: null, behind: 0 };
  return { head, behind, conflict };
}
