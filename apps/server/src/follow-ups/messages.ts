import type { RunEvent } from '@slipway/contract/events';
import type { CommentPlace } from '@slipway/contract/steps';
import type { TicketChange } from '../tickets/change.ts';
import { appendToTranscript } from '../transcripts/append.ts';

/** Something about a ticket's pushed work that a run is to deal with. It is kept as one of the ticket's messages. */
export interface FollowUp {
  reason: 'review' | 'checks' | 'conflict';
  text: string;
  /** Names its cause, which is followed up once. Null for what a person did in Slipway. */
  cause: string | null;
  /** `thread` is where the code host takes the answer. */
  place?: CommentPlace & { thread?: string };
}

export const ciCause = (head: string): string => `ci:${head}`;
export const conflictCause = (head: string): string => `conflict:${head}`;

function eventFor({ reason, text, place }: FollowUp): RunEvent {
  // Without the logs: they may hold a secret that only a runner knows.
  if (reason !== 'review' || !place) return { type: 'notice', level: 'warning', text: text.replace(/\n[^]*/, '') };
  const about = place.path ? ` on ${place.path}${place.line ? `:${place.line}` : ''}` : '';
  return { type: 'message', role: 'person', text: `${place.author}${about}:\n\n${text}` };
}

/** Resolves to the transcript's new length. */
export async function addFollowUps({ tx, ticket }: TicketChange, followUps: readonly FollowUp[]): Promise<number> {
  // PostgreSQL takes no NUL in a text.
  const data = followUps.map((one) => ({ ...one, text: one.text.replaceAll('\0', ''), ticketId: ticket.id }));
  await tx.message.createMany({ data });
  ticket._count.messages += data.length;
  const at = Date.now();
  return appendToTranscript(
    tx,
    ticket.id,
    followUps.map((one) => ({ at, event: eventFor(one) })),
  );
}
