import type { boardRoutes } from '@slipway/contract/api/board';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { searchTranscript } from '../transcripts/search.ts';
import { assignTicket } from './assign.ts';
import { countTickets, findNeighbours } from './list.ts';
import { describeTicket, findTicket, findTicketId } from './view.ts';

export function boardHandlers(context: Context): RouteHandlers<keyof typeof boardRoutes> {
  return {
    'GET /ticket-counts': ({ query }) => countTickets(context, query),

    'GET /tickets/:key/neighbours': async ({ params, query }) =>
      findNeighbours(context, await findTicketId(context, params.key), query),

    async 'POST /tickets/:key/assign'({ params: { key }, body, actor }) {
      await assignTicket(context, await findTicketId(context, key), body.runner, actor.name);
      return describeTicket(context, await findTicket(context, key));
    },

    'GET /tickets/:key/transcript/matches': async ({ params, query }) =>
      searchTranscript(context.db, await findTicketId(context, params.key), query),
  };
}
