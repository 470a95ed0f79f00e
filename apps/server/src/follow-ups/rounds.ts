import type { Problem } from '@slipway/contract/errors';
import type { RunReason } from '@slipway/contract/work';
import type { Transaction } from '@slipway/store/database';
import type { TicketEvent } from '../tickets/transitions.ts';

const BY_WEIGHT: readonly RunReason[] = ['reply', 'review', 'conflict', 'checks'];
const ASKED_FOR: readonly TicketEvent[] = ['reply', 'comment', 'retry'];

/** A person who asks for a run has had a look, so the count of automatic ones starts again. */
export function roundsAfter(event: TicketEvent, rounds: number): number {
  if (event === 'follow-up') return rounds + 1;
  return ASKED_FOR.includes(event) ? 0 : rounds;
}

/** One run takes all the unread messages, and is named after the weightiest. */
export async function unreadReason(tx: Transaction, ticketId: number): Promise<RunReason> {
  const unread = await tx.message.findMany({ where: { ticketId, state: 'undelivered' }, select: { reason: true } });
  return BY_WEIGHT.find((reason) => unread.some((message) => message.reason === reason)) ?? 'reply';
}

export const ciUnmended: Problem = {
  code: 'ci-unmended',
  message: 'CI failed, and the agent changed nothing.',
  nextStep: 'Read its answer. Run the job again if the cause lies elsewhere, or reply to say what to change.',
};

export const roundsSpent = (rounds: number, what: string): Problem => ({
  code: 'rounds-spent',
  message: `${what}, but the limit of ${rounds} automatic ${rounds === 1 ? 'round' : 'rounds'} is reached.`,
  nextStep: 'Reply to the ticket to go on, or mend it yourself on the branch. `followUps.rounds` sets the limit.',
});
