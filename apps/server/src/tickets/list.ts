import type { RouteRequest, RouteResponse } from '@slipway/contract/api/routes';
import { ticketStateSchema, type TicketFilter, type TicketState } from '@slipway/contract/api/tickets';
import { limits } from '@slipway/contract/limits';
import { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { invalidRequest } from '../http/errors.ts';
import { findProject } from '../projects/view.ts';
import { findRunner } from '../runners/control.ts';
import { describeTicket, ticketInclude } from './view.ts';

const BEYOND_ANY_ID = 2 ** 31 - 1;

/** The states as rows of `wanted`, and the other conditions as a chain of `AND`. */
async function toSql(context: Context, filter: TicketFilter): Promise<{ states: Prisma.Sql; conditions: Prisma.Sql }> {
  const { project, runner, owner, priority, campaign, q = '', state = ticketStateSchema.options } = filter;
  const words = q.match(/[^\s\0]+/g) ?? [];
  const conditions = [
    project && Prisma.sql`AND "projectId" = ${(await findProject(context, project)).id}`,
    runner && Prisma.sql`AND "runnerId" = ${(await findRunner(context, runner)).id}`,
    owner && Prisma.sql`AND "ownerId" = (SELECT id FROM "Person" WHERE name = ${owner})`,
    priority && Prisma.sql`AND priority = ${priority}::"Priority"`,
    campaign && Prisma.sql`AND "campaignName" = ${campaign}`,
    ...words.map(
      (word) => Prisma.sql`AND strpos(lower(concat_ws(' ', key, "externalKey", title)), lower(${word})) > 0`,
    ),
  ].filter((condition) => typeof condition === 'object');
  return {
    states: Prisma.sql`unnest(${[...new Set(state)]}::text[]::"TicketState"[]) AS states(wanted)`,
    conditions: Prisma.join([Prisma.empty, ...conditions], ' '),
  };
}

// Takes the nearest of each state. With `state =`, the planner may walk all tickets by id in search of a rare state.
async function findBeside(context: Context, filter: TicketFilter, side: 'older' | 'newer', id: number, limit: number) {
  const { states, conditions } = await toSql(context, filter);
  const [beyond, within, order] = (side === 'older' ? ['<', '>=', 'DESC'] : ['>', '<=', 'ASC']).map(Prisma.raw);
  return context.db.$queryRaw<{ id: number; key: string }[]>`
    SELECT id, key FROM ${states}, LATERAL (
      SELECT id, key FROM "Ticket" WHERE state ${within} wanted AND (state, id) ${beyond} (wanted, ${id}::int) ${conditions}
      ORDER BY state ${order}, id ${order} LIMIT ${limit}
    ) nearest
    ORDER BY id ${order} LIMIT ${limit}`;
}

export async function listTickets(
  context: Context,
  { limit, cursor, bodies, ...filter }: RouteRequest<'GET /tickets'>['query'],
): Promise<RouteResponse<'GET /tickets'>> {
  if (cursor && !/^\d{1,9}$/.test(cursor)) throw invalidRequest('cursor: Expected the nextCursor of the last page.');
  const found = await findBeside(context, filter, 'older', cursor ? Number(cursor) : BEYOND_ANY_ID, limit + 1);
  const ids = found.slice(0, limit).map(({ id }) => id);
  const rows = await context.db.ticket.findMany({
    where: { id: { in: ids } },
    orderBy: { id: 'desc' },
    omit: { body: bodies === 'false' },
    include: ticketInclude,
  });
  return {
    items: rows
      .filter(({ state }) => filter.state?.includes(state) ?? true)
      .map((row) => describeTicket(context, { ...row, body: row.body ?? '' })),
    nextCursor: found.length > limit ? String(ids.at(-1)) : null,
  };
}

export async function findNeighbours(context: Context, id: number, filter: TicketFilter) {
  const keyOn = async (side: 'older' | 'newer') => (await findBeside(context, filter, side, id, 1))[0]?.key ?? null;
  return { previous: await keyOn('newer'), next: await keyOn('older') };
}

/** Counting stops at a limit, so that its cost does not grow with the tickets. */
export async function countTickets(
  context: Context,
  filter: TicketFilter,
): Promise<RouteResponse<'GET /ticket-counts'>> {
  const { states, conditions } = await toSql(context, filter);
  const rows = await context.db.$queryRaw<{ state: TicketState; count: number }[]>`
    SELECT wanted::text AS state, (SELECT count(*)::int FROM (
      SELECT FROM "Ticket" WHERE state >= wanted AND (state, id) < (wanted, ${BEYOND_ANY_ID}::int) ${conditions}
      ORDER BY state DESC, id DESC LIMIT ${limits.countedTickets}
    ) counted) AS count
    FROM ${states}`;
  return Object.fromEntries(rows.map(({ state, count }) => [state, count]));
}
