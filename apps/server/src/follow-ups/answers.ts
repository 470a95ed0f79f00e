import type { CodeHost } from '@slipway/connectors/code-host';
import type { Outcome } from '@slipway/contract/runner-protocol';
import type { RunReason } from '@slipway/contract/work';
import type { Database } from '@slipway/store/database';
import type { TicketChange } from '../tickets/change.ts';
import type { FollowUp } from './messages.ts';

const ANSWER_CHARACTERS = 10_000;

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

/** One reply for each thread. `pushed` is the commit that the run pushed, if it did. */
export async function postAnswers(
  db: Database,
  host: CodeHost,
  { ticketId, number, pushed }: { ticketId: number; number: number; pushed: string | null },
): Promise<void> {
  const owed = await db.message.findMany({ where: { ticketId, isAnswerOwed: true }, orderBy: { id: 'asc' } });
  if (owed.length === 0) return;
  const { quote } = await import('@slipway/connectors/inert-markdown');
  const threadOf = ({ place }: (typeof owed)[number]) => (place as FollowUp['place'])?.thread ?? null;
  for (const thread of new Set(owed.map(threadOf))) {
    const own = owed.filter((message) => threadOf(message) === thread);
    const answers = [...new Set(own.map(({ answer }) => answer))].join('\n\n');
    const result = pushed ? `Pushed ${pushed}.` : 'Nothing was changed.';
    const body = `${quote(answers, ANSWER_CHARACTERS)}\n\n${result}`;
    await host.ensureReply(number, { thread, topic: `answer-${own[0]?.id}`, body });
    await db.message.updateMany({ where: { id: { in: own.map(({ id }) => id) } }, data: { isAnswerOwed: false } });
  }
}
