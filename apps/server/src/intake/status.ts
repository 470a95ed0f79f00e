import type { Paragraph, StatusComment } from '@slipway/connectors/trackers/status-comment';
import type { Ticket, TicketState } from '@slipway/contract/api/tickets';

export type Reported = Pick<
  Ticket,
  'key' | 'state' | 'pullRequest' | 'branch' | 'head' | 'answer' | 'error' | 'waiting'
>;

const HEADLINES: Record<TicketState, string> = {
  backlog: 'is in the backlog.',
  queued: 'is queued.',
  running: 'is being worked on.',
  needs_input: 'needs an answer.',
  in_review: 'is ready for review.',
  failed: 'has failed.',
  merged: 'is merged.',
  declined: 'was declined.',
  cancelled: 'was cancelled. Its work is kept.',
};

function detailsOf({ state, answer, error, waiting }: Reported): Paragraph[] {
  if (state === 'failed' && error) return [{ quoted: error.message }, { text: 'Comment here to have it tried again.' }];
  if (state !== 'needs_input') return [];
  if (waiting) return [{ text: `${waiting.message} ${waiting.nextStep}` }];
  return [...(answer ? [{ quoted: answer }] : []), { text: 'Answer in a comment here.' }];
}

/** `dashboard` is set only if Slipway has a public address. */
export function describeStatus(
  project: string,
  ticket: Reported | null,
  hold: string | null,
  dashboard?: URL,
): StatusComment {
  const held = hold ? [{ text: hold }] : [];
  if (!ticket)
    return {
      project,
      headline: hold ? 'This issue needs approval again.' : 'Nothing is being done.',
      paragraphs: held,
    };
  const { key, state, pullRequest, head, branch } = ticket;
  return {
    project,
    headline: `${key} ${HEADLINES[state]}`,
    paragraphs: [
      ...detailsOf(ticket),
      ...held,
      ...(pullRequest ? [{ text: `Pull request ${pullRequest.number}`, url: pullRequest.url }] : []),
      ...(!pullRequest && head ? [{ text: `Its work is on the branch ${branch}.` }] : []),
      ...(dashboard ? [{ text: `${key} in Slipway`, url: new URL(`/tickets/${key}`, dashboard).href }] : []),
    ],
  };
}
