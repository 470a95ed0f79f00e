import type { Context } from '../context.ts';
import type { LockedTicket } from './change.ts';

export const overlapTopic = (projectId: number): string => `overlap:${projectId}:`;

/** Sets off what a ticket's change means for other tickets. */
export function signalRelations({ signals }: Context, before: LockedTicket, after: LockedTicket): void {
  if (after.waitTopic !== null && after.waitTopic !== before.waitTopic) signals.emit('wait');
  if (after.hasNews) signals.emit('news');
  if (after.state !== before.state || (before.liveRun && !after.liveRun))
    signals.emit('wake', overlapTopic(after.projectId));
  if (after.reviewedHead !== before.reviewedHead || after.followed !== before.followed) {
    signals.emit('forecast', after.projectId);
  }
}
