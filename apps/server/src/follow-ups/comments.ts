import type { RouteRequest } from '@slipway/contract/api/routes';
import type { Comment } from '@slipway/contract/api/steps';
import type { CommentPlace } from '@slipway/contract/steps';
import type { Context } from '../context.ts';
import { catchUp } from '../tickets/actions.ts';
import { changeTicket } from '../tickets/change.ts';
import { addFollowUps, type FollowUp } from './messages.ts';

const STATES = { undelivered: 'waiting', delivered: 'working', answered: 'answered' } as const;

export async function listComments({ db }: Context, ticketId: number): Promise<Comment[]> {
  const rows = await db.message.findMany({ where: { ticketId, reason: 'review' }, orderBy: { id: 'asc' } });
  return rows.map(({ id, text, state, answer, place }) => ({
    ...(place as CommentPlace),
    id,
    text,
    answer,
    state: STATES[state],
  }));
}

/** Comments that are made during a run wait for the next. */
export async function reviewInSlipway(
  context: Context,
  ticketId: number,
  { comments, text }: RouteRequest<'POST /tickets/:key/comments'>['body'],
  author: string,
): Promise<void> {
  const all = [...(text ? [{ text, path: null, line: null, side: 'new' } as const] : []), ...comments];
  const followUps = all.map(({ text, ...place }): FollowUp => ({
    reason: 'review',
    text,
    cause: null,
    place: { ...place, author, url: null },
  }));
  await catchUp(context, ticketId);
  const update = await changeTicket(context, ticketId, async (change) => {
    await change.apply('comment', { actor: author, note: 'Reviewed' });
    return { key: change.ticket.key, total: await addFollowUps(change, followUps) };
  });
  context.live.publish({ type: 'transcript', ...update });
}
