import type { Outcome } from '@slipway/contract/runner-protocol';
import type { RunReason } from '@slipway/contract/work';
import type { TicketChange } from '../tickets/change.ts';

/** Marks the follow-ups that a run has dealt with, and keeps its answers. Resolves to their reasons. */
export async function settleFollowUps({ tx, ticket }: TicketChange, outcome: Outcome): Promise<RunReason[]> {
  const where = { ticketId: ticket.id, state: 'delivered', reason: { not: 'reply' } } as const;
  const dealtWith = await tx.message.findMany({ where, select: { id: true, reason: true, cause: true } });
  for (const { id, reason, cause } of dealtWith) {
    const own = outcome.replies?.find((reply) => reply.id === id)?.text;
    const answer = reason === 'review' ? own || outcome.answer || 'The agent gave no answer.' : null;
    const isAnswerOwed = answer !== null && cause !== null;
    await tx.message.updateMany({ where: { id }, data: { state: 'answered', answer, isAnswerOwed } });
  }
  return dealtWith.map(({ reason }) => reason);
}
