import type { RouteRequest } from '@slipway/contract/api/routes';
import type { Context } from '../context.ts';
import { changeTicket } from '../tickets/change.ts';
import { overlapTopic, reconsiderOverlap } from '../tickets/relations.ts';

/** It may free the ticket itself, or others that waited for its former paths. */
export async function setPaths(
  context: Context,
  id: number,
  { paths, allowOverlap }: RouteRequest<'PATCH /tickets/:key/paths'>['body'],
): Promise<void> {
  const projectId = await changeTicket(context, id, async (change) => {
    if (paths) change.update({ paths: [...new Set(paths)] });
    if (allowOverlap !== undefined) change.update({ allowOverlap });
    reconsiderOverlap(change);
    return change.ticket.projectId;
  });
  context.signals.emit('wake', overlapTopic(projectId));
}
