import type { Context } from '../context.ts';
import { reviewLimitTopic } from '../usage/review-limit.ts';
import type { LockedTicket, TicketChange } from './change.ts';

export const overlapTopic = (projectId: number): string => `overlap:${projectId}:`;

/** Sets off what a ticket's change means for other tickets. */
export function signalRelations({ signals }: Context, before: LockedTicket, after: LockedTicket): void {
  const hasMoved = after.state !== before.state && after.state !== 'queued';
  if (after.waitTopic !== null && after.waitTopic !== before.waitTopic) signals.emit('wait');
  if (after.hasNews) signals.emit('news');
  if (after.state !== before.state || (before.liveRun && !after.liveRun)) {
    signals.emit('wake', overlapTopic(after.projectId));
    signals.emit('wake', reviewLimitTopic(after.projectId));
  }
  if (after.reviewedHead !== before.reviewedHead || ((before.followed || after.followed) && hasMoved)) {
    signals.emit('forecast', after.projectId);
  }
}

/** Puts a ticket that waits for an overlap before the gates again. */
export function reconsiderOverlap({ ticket, update }: TicketChange): void {
  if (ticket.waitTopic?.startsWith(overlapTopic(ticket.projectId))) update({ waitTopic: null });
}
