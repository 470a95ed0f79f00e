import type { Ticket } from '@slipway/contract/api/tickets';
import type { Tone } from '../../components/badge.tsx';
import { countOf } from '../../lib/format.ts';

/** More than a card's few lines can show. */
const NOTE_CHARACTERS = 300;

export type Need = 'question' | 'plan' | 'approval' | 'blocker' | 'decision' | 'failure';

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

/** What a ticket asks of a person, if anything. */
export function needOf({ state, waiting, findings }: Ticket): Need | undefined {
  if (state === 'failed') return 'failure';
  if (state !== 'needs_input') return undefined;
  if (findings.length > 0) return 'approval';
  if (waiting?.code === 'plan-approval') return 'plan';
  if (waiting?.code === 'blocker-dropped') return 'blocker';
  return waiting && waiting.code !== 'question' ? 'decision' : 'question';
}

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
