import type { Ticket } from '@slipway/contract/api/tickets';
import { countOf } from '@slipway/contract/number-text';
import { needOf, type Need } from '@slipway/contract/ticket-needs';
import type { Tone } from '../../components/badge.tsx';

/** More than a card's few lines can show. */
const NOTE_CHARACTERS = 300;

const needNouns: Record<Need, string> = {
  question: 'question',
  plan: 'plan',
  approval: 'protected change',
  blocker: 'dropped blocker',
  decision: 'stopped ticket',
  failure: 'failure',
};

/** As in "2 questions" and "1 plan". */
export const tallyNeeds = (tickets: Ticket[]): string[] =>
  Object.entries(needNouns).flatMap(([need, noun]) => {
    const { length } = tickets.filter((ticket) => needOf(ticket) === need);
    return length > 0 ? [countOf(length, noun)] : [];
  });

export const needLabels: Record<Need, string> = {
  question: 'Question',
  plan: 'Plan to approve',
  approval: 'Protected change',
  blocker: 'Dropped blocker',
  decision: 'Stopped',
  failure: 'Failed',
};

/** Why a ticket is not moving, as a short plain text. */
export function noteOf(ticket: Ticket): { text: string; tone: Tone } | undefined {
  const { error, waiting, findings, answer } = ticket;
  const need = needOf(ticket);
  const text =
    need === 'approval'
      ? `${countOf(findings.length, 'finding')} to approve before the push`
      : need === 'question'
        ? (answer ?? 'Waits for a reply')
        : (error ?? waiting)?.message;
  if (text === undefined) return undefined;
  return { text: text.slice(0, NOTE_CHARACTERS).replace(/`|\*\*/g, ''), tone: error ? 'bad' : need ? 'warn' : 'muted' };
}
