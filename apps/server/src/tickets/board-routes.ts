import type { boardRoutes } from '@slipway/contract/api/board';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { searchTranscript } from '../transcripts/search.ts';
import { assignTicket } from './assign.ts';
import { countTickets, findNeighbours } from './list.ts';
import { findTicketId, ticketAfter } from './view.ts';

export function boardHandlers(context: Context): RouteHandlers<keyof typeof boardRoutes> {
  return {
    'GET /ticket-counts': ({ query }) => countTickets(context, query),

    'GET /tickets/:key/neighbours': async ({ params, query }) =>
      findNeighbours(context, await findTicketId(context, params.key), query),

    'POST /tickets/:key/assign': ({ params, body, actor }) =>
      ticketAfter(context, params.key, (id) => assignTicket(context, id, body.runner, actor.name)),

    'GET /tickets/:key/transcript/matches': async ({ params, query }) =>
      searchTranscript(context.db, await findTicketId(context, params.key), query),
  };
}
