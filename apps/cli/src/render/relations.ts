import type { Campaign, CampaignWithTickets } from '@slipway/contract/api/campaigns';
import type { Ticket } from '@slipway/contract/api/tickets';
import { describeConflictedFile, describeProgress } from '@slipway/contract/relation-text';
import type { Conflict } from '@slipway/contract/relations';
import { fields, paint, renderProblem, table } from '../output.ts';

/** Rows for `ticket show`. */
export const relationFields = ({ campaign, blockers, paths, plannedPaths, allowOverlap }: Ticket) => ({
  Campaign: campaign,
  'Blocked by': blockers.map(({ key, status }) => `${key} (${status})`).join(', '),
  Paths: paths.join(', '),
  'Planned paths': plannedPaths.join(', '),
  Overlap: allowOverlap ? 'allowed' : null,
});

export const renderConflicts = (conflicts: readonly Conflict[]): string =>
  conflicts
    .flatMap(({ with: other, files, moreFiles }) => [
      paint('yellow', `Will conflict with ${other}:`),
      ...files.map((file) => `  ${file.path} (${describeConflictedFile(file)})`),
      ...(moreFiles > 0 ? [`  and ${moreFiles} more`] : []),
    ])
    .join('\n');

export function renderCampaigns(campaigns: Campaign[]): string {
  if (campaigns.length === 0) return 'No campaigns. Create one with `slipway campaign add TITLE --project NAME`.';
  const rows = campaigns.map(({ name, state, project, progress, title }) => [
    name,
    state,
    project,
    `${progress.merged}/${progress.total}`,
    title,
  ]);
  return table([['NAME', 'STATE', 'PROJECT', 'MERGED', 'TITLE'], ...rows]);
}

export function renderCampaign(campaign: Campaign & Partial<Pick<CampaignWithTickets, 'tickets'>>): string {
  const { name, project, branch, target, state, behind, error, conflict, tickets = [] } = campaign;
  const rows = tickets.map(({ key, state: ticketState, blockers, conflicts, title }) => [
    key,
    ticketState,
    blockers.map((blocker) => blocker.key).join(','),
    conflicts.map((one) => one.with).join(','),
    title,
  ]);
  const isEmpty = state === 'open' && campaign.progress.total === 0;
  return [
    paint('bold', `${name}  ${campaign.title}`),
    fields({
      Project: project,
      State: state,
      Branch: `${branch}, to be merged into ${target}`,
      Progress: describeProgress(campaign.progress),
      'Pull request': campaign.pullRequest?.url,
      Behind:
        behind > 0 ? `${behind} of ${target}'s commits. Take them in with \`slipway campaign sync ${name}\`.` : null,
    }),
    campaign.body,
    error && renderProblem(error),
    conflict && renderConflicts([conflict]),
    rows.length > 0 && table([['KEY', 'STATE', 'BLOCKED BY', 'CONFLICTS', 'TITLE'], ...rows]),
    isEmpty && `File its tickets with \`slipway ticket add TITLE --project ${project} --campaign ${name}\`.`,
  ]
    .filter(Boolean)
    .join('\n\n');
}
