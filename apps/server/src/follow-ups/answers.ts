import type { Problem } from '@slipway/contract/errors';
import type { Outcome } from '@slipway/contract/runner-protocol';
import type { TicketChange } from '../tickets/change.ts';
import { ciUnmended } from './rounds.ts';

/** Marks the follow-ups that a run has dealt with, and keeps its answers. Resolves to how they change the run's end. */
export async function settleFollowUps(
  { tx, ticket }: TicketChange,
  outcome: Outcome,
): Promise<{ event?: 'run-answered'; asking?: Problem }> {
  const { kind } = outcome;
  if (kind !== 'pushed' && kind !== 'unchanged' && kind !== 'needs-approval') return {};
  const where = { ticketId: ticket.id, state: 'delivered', reason: { not: 'reply' } } as const;
  const dealtWith = await tx.message.findMany({ where, select: { id: true, reason: true, cause: true } });
  for (const { id, reason, cause } of dealtWith) {
    const own = outcome.replies?.find((reply) => reply.id === id)?.text;
    const answer = reason === 'review' ? own || outcome.answer || 'The agent gave no answer.' : null;
    const isAnswerOwed = answer !== null && cause !== null;
    await tx.message.updateMany({ where: { id }, data: { state: 'answered', answer, isAnswerOwed } });
  }
  if (kind !== 'unchanged' || dealtWith.length === 0 || ticket.reviewedHead === null) return {};
  // A comment may need only an answer, and a conflict may have gone. Failed CI that was left as it is needs a person.
  const reasons = new Set(dealtWith.map(({ reason }) => reason));
  return reasons.has('checks') && !reasons.has('review') ? { asking: ciUnmended } : { event: 'run-answered' };
}
