import { cutText } from '@slipway/connectors/cut-text';
import type { NoticeEvent, Notification } from '@slipway/contract/api/notifications';
import type { Ticket, TicketState } from '@slipway/contract/api/tickets';
import type { Problem } from '@slipway/contract/errors';
import type { Finding } from '@slipway/contract/work';
import type { Prisma } from '@slipway/store/database';

const DETAIL_CHARACTERS = 2000;

/** What a webhook's body is, and what a Slack message is made from. */
export type Notice = {
  type: `ticket.${NoticeEvent}` | 'test';
  timestamp: string;
  data: {
    /** Null in a test. */
    ticket: {
      key: string;
      project: string;
      title: string;
      state: TicketState;
      owner: string | null;
      externalKey: string | null;
      url: string;
      pullRequestUrl: string | null;
    } | null;
    /** The question, what waits for approval, the cause of the failure or the agent's summary. */
    detail: string;
  };
};

const EVENTS: Partial<Record<TicketState, NoticeEvent>> = {
  needs_input: 'needs_you',
  in_review: 'ready_for_review',
  failed: 'failed',
};

export interface Change {
  at: Date;
  from: TicketState | null;
  to: TicketState;
  note: string | null;
}

/** An entry that only adds a note to a ticket's history is no event. */
export const eventOf = ({ from, to }: Change): NoticeEvent | undefined => (from === to ? undefined : EVENTS[to]);

export const eventIn = ({ type }: Notice) => type.replace('ticket.', '') as Notification['event'];

export const ticketForNotice = {
  id: true,
  key: true,
  title: true,
  state: true,
  externalKey: true,
  answer: true,
  error: true,
  findings: true,
  pullRequest: true,
  owner: { select: { name: true } },
  project: { select: { name: true } },
} satisfies Prisma.TicketSelect;
type NoticeTicket = Prisma.TicketGetPayload<{ select: typeof ticketForNotice }>;

export function noticeOf(event: NoticeEvent, change: Change, ticket: NoticeTicket, origin: string): Notice {
  const { key, title, externalKey } = ticket;
  return {
    type: `ticket.${event}`,
    timestamp: change.at.toISOString(),
    data: {
      ticket: {
        key,
        project: ticket.project.name,
        title,
        state: change.to,
        owner: ticket.owner?.name ?? null,
        externalKey,
        url: `${origin}/tickets/${encodeURIComponent(key)}`,
        pullRequestUrl: (ticket.pullRequest as Ticket['pullRequest'])?.url ?? null,
      },
      detail: cutText(detailOf(change, ticket), DETAIL_CHARACTERS),
    },
  };
}

function detailOf({ to, note }: Change, { state, answer, error, findings }: NoticeTicket): string {
  // The ticket has moved on, and its fields tell of something else by now.
  if (state !== to) return note ?? '';
  if (error) return `${(error as unknown as Problem).message}\n${(error as unknown as Problem).nextStep}`;
  const waiting = (findings as Finding[]).map(({ detail }) => detail);
  if (waiting.length > 0) return ['This needs approval before it is pushed:', ...waiting].join('\n');
  return (to === 'in_review' ? [answer ?? note] : [note, answer]).filter(Boolean).join('\n');
}

export const testNotice = (by: string, at: Date): Notice => ({
  type: 'test',
  timestamp: at.toISOString(),
  data: { ticket: null, detail: `${by} sent this from Slipway to test the connection.` },
});
