import type { RouteRequest, RouteResponse } from '@slipway/contract/api/routes';
import { ticketStateSchema } from '@slipway/contract/api/tickets';
import { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { invalidRequest } from '../http/errors.ts';
import { findProject } from '../projects/view.ts';
import { describeTicket, ticketInclude } from './view.ts';

const BEYOND_ANY_ID = 2 ** 31 - 1;

export async function listTickets(
  context: Context,
  { limit, cursor, project, state: states = ticketStateSchema.options }: RouteRequest<'GET /tickets'>['query'],
): Promise<RouteResponse<'GET /tickets'>> {
  const { db } = context;
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw invalidRequest('cursor: Expected the nextCursor of the last page.');
  const before = cursor ? Number(cursor) : BEYOND_ANY_ID;
  const inProject = project ? Prisma.sql`AND "projectId" = ${(await findProject(context, project)).id}` : Prisma.empty;

  // Takes the newest of each state. With `state =`, the planner may walk all tickets by id in search of a rare state.
  const found = await db.$queryRaw<{ id: number }[]>`
    SELECT id FROM unnest(${[...new Set(states)]}::text[]::"TicketState"[]) AS states(wanted), LATERAL (
      SELECT id FROM "Ticket" WHERE state >= wanted AND (state, id) < (wanted, ${before}::int) ${inProject}
      ORDER BY state DESC, id DESC LIMIT ${limit + 1}
    ) newest
    ORDER BY id DESC LIMIT ${limit + 1}`;
  const ids = found.slice(0, limit).map(({ id }) => id);
  const rows = await db.ticket.findMany({
    where: { id: { in: ids } },
    orderBy: { id: 'desc' },
    include: ticketInclude,
  });
  return {
    items: rows.filter(({ state }) => states.includes(state)).map((row) => describeTicket(context, row)),
    nextCursor: found.length > limit ? String(ids.at(-1)) : null,
  };
}
