import type { Context } from '../context.ts';
import { refreshPullRequests } from '../pulls/refresh.ts';
import { conflictCause, type FollowUp } from './messages.ts';
import { followUpSettings, startFollowUp } from './start.ts';

export const conflictFollowUp = (head: string, target: string): FollowUp => ({
  reason: 'conflict',
  cause: conflictCause(head),
  text: `The branch conflicts with ${target}, which is therefore merged into it.`,
});

/** For where no code host tells of a conflict. It can be repeated. */
export async function followUpConflict(context: Context, ticketId: number, head: string): Promise<void> {
  const ticket = await context.db.ticket.findFirst({
    where: { id: ticketId, state: 'in_review', head, messages: { none: { cause: conflictCause(head) } } },
    select: { campaignBranch: true, project: { select: { target: true, settings: true } } },
  });
  if (!ticket) return;
  const { conflicts, rounds } = followUpSettings(ticket.project);
  if (!conflicts) return;
  // Work that was merged by a squash can conflict with what has been built on it since.
  await refreshPullRequests(context, ticketId);
  const found = [conflictFollowUp(head, ticket.campaignBranch ?? ticket.project.target)];
  await startFollowUp(context, ticketId, { found, head, rounds });
}
