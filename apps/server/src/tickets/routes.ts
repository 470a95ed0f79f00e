import type { Actor } from '@slipway/contract/api/people';
import type { ticketRoutes } from '@slipway/contract/api/tickets';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { accessTo } from '../projects/access.ts';
import { createStaleRefresher } from '../pulls/refresh.ts';
import { readTranscript } from '../transcripts/read.ts';
import { actOnTicket, approveFindings, replyToTicket } from './actions.ts';
import { fileTicket } from './file.ts';
import { listTickets, listTitles } from './list.ts';
import * as view from './view.ts';

export function ticketHandlers(context: Context): RouteHandlers<keyof typeof ticketRoutes> {
  const { db } = context;
  const refreshIfStale = createStaleRefresher(context);

  const act =
    (event: Parameters<typeof actOnTicket>[2]) =>
    ({ params, actor }: { params: { key: string }; actor: Actor }) =>
      view.ticketAfter(context, params.key, (id) => actOnTicket(context, id, event, actor.name));

  return {
    'POST /tickets': ({ body, actor }) => fileTicket(context, body, actor),
    'GET /tickets': ({ query }) => listTickets(context, query),
    'GET /ticket-titles': ({ query }) => listTitles(context, query),

    async 'GET /tickets/:key'({ params }) {
      const ticket = await view.findTicket(context, params.key);
      if (ticket.followed) refreshIfStale(ticket);
      return view.describeTicket(context, ticket);
    },

    async 'GET /tickets/:key/history'({ params }) {
      const where = { ticketId: await view.findTicketId(context, params.key) };
      const runs = await db.run.findMany({ where, orderBy: { createdAt: 'asc' }, include: view.runInclude });
      const changes = await db.stateChange.findMany({ where, orderBy: { id: 'asc' } });
      return {
        runs: runs.map(view.describeRun),
        changes: changes.map((change) => ({ ...change, at: change.at.toISOString() })),
      };
    },

    'GET /tickets/:key/transcript': async ({ params, query }) =>
      readTranscript(db, await view.findTicketId(context, params.key), query),

    async 'GET /tickets/:key/diff'({ params }) {
      const work = await locateWork(context, params.key);
      return (
        work?.runner.call('readDiff', work.ticket) ?? { base: null, head: null, files: [], patch: '', truncated: false }
      );
    },

    async 'GET /tickets/:key/bundle'({ params }) {
      const work = await locateWork(context, params.key);
      return work?.runner.call('readBundle', work.ticket) ?? { head: null, bundle: null };
    },

    'POST /tickets/:key/start': act('start'),
    'POST /tickets/:key/cancel': act('cancel'),
    'POST /tickets/:key/retry': act('retry'),
    'POST /tickets/:key/decline': act('decline'),
    'POST /tickets/:key/reply': ({ params, body, actor }) =>
      view.ticketAfter(context, params.key, (id) => replyToTicket(context, id, body.text, actor.name)),
    'POST /tickets/:key/approve': ({ params, body, actor }) =>
      view.ticketAfter(context, params.key, (id) => approveFindings(context, id, body, actor.name)),
  };
}

/** Handed-off work is in the clone of the ticket's runner. Undefined if the ticket has never run. */
async function locateWork(context: Context, key: string) {
  const select = { key: true, hasStarted: true, runnerId: true, project: { include: { secrets: true } } };
  const row = view.orUnknown(key, await context.db.ticket.findUnique({ where: view.whereKey(key), select }));
  if (!row.hasStarted || !row.runnerId) return undefined;
  const runner = context.fleet.require(row.runnerId);
  return { runner, ticket: { key: row.key, project: await accessTo(context, row.project, runner.id) } };
}
