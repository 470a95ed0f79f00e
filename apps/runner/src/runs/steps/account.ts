import type { Assignment } from '@slipway/contract/runner-protocol';
import type { Evidence } from '@slipway/contract/steps';

const MOST_UPDATES = 50;

/** After a follow-up an agent tells of that alone, so its answer adds to the walkthrough instead of replacing it. */
export function accountOf(
  { dossier, messages, reason }: Pick<Assignment, 'dossier' | 'messages' | 'reason'>,
  answer: string | null,
): Pick<Evidence, 'walkthrough' | 'updates'> {
  const { walkthrough = null, updates = [] } = dossier?.evidence ?? {};
  if (!answer || answer === walkthrough || answer === updates.at(-1)?.text) return { walkthrough, updates };
  const followUps = messages.filter((message) => message.fresh && message.reason !== 'reply');
  const followUp = followUps.find((message) => message.reason === reason) ?? followUps[0];
  if (!followUp) return { walkthrough: answer, updates: [] };
  return { walkthrough, updates: [...updates, { reason: followUp.reason, text: answer }].slice(-MOST_UPDATES) };
}
