import type { Problem } from '@slipway/contract/errors';
import type { TicketChange } from '../tickets/change.ts';

const ASKING: Problem = {
  code: 'question',
  message: 'The agent has a question.',
  nextStep: 'Reply to the ticket, and the agent goes on where it stopped.',
};

/** For a run that has ended with `ask_person`. */
export async function putQuestion({ tx, ticket, apply }: TicketChange, question: string, actor: string): Promise<void> {
  const where = { ticketId: ticket.id, state: 'delivered', reason: 'reply' } as const;
  await tx.message.updateMany({ where, data: { state: 'answered' } });
  // A command, or an agent that has lost its conversation, needs the question to make sense of the answer.
  const text = `You asked us this: ${question}`;
  await tx.message.createMany({ data: { ticketId: ticket.id, text, state: 'answered' } });
  await apply('run-asked', { actor, asking: ASKING });
}
