import type { RouteRequest, RouteResponse } from '@slipway/contract/api/routes';
import { ticketStateSchema, type TicketFilter, type TicketList, type TicketState } from '@slipway/contract/api/tickets';
import { limits } from '@slipway/contract/limits';
import { Prisma, type TicketRow } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { invalidRequest } from '../http/errors.ts';
import { findProject } from '../projects/view.ts';
import { findRunner } from '../runners/control.ts';
import { readTickets } from './read-many.ts';

const BEYOND_ANY_ID = 2 ** 31 - 1;

/** Where a ticket stands in either order. */
interface Place {
  id: number;
  updatedAt: Date;
}

const TOP: Place = { id: BEYOND_ANY_ID, updatedAt: new Date('9999-01-01') };

const toCursor = ({ id, updatedAt }: Place, { order }: TicketList): string =>
  order === 'filed' ? `${id}` : `${id}.${updatedAt.getTime()}`;

function readCursor(cursor: string, { order }: TicketList): Place {
  const [, id, time = 0] = (order === 'filed' ? /^(\d{1,9})$/ : /^(\d{1,9})\.(\d{1,14})$/).exec(cursor) ?? [];
  if (!id) throw invalidRequest('cursor: Expected the nextCursor of the last page.');
  return { id: Number(id), updatedAt: new Date(Number(time)) };
}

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

/** Takes the nearest of each state, each from its index. */
async function findBeside(context: Context, list: TicketList, side: 'older' | 'newer', from: Place, limit: number) {
  const { states, conditions } = await toSql(context, list);
  const [beyond, within, direction] = (side === 'older' ? ['<', '>=', 'DESC'] : ['>', '<=', 'ASC']).map(Prisma.raw);
  // By id, `state =` may make the planner walk all tickets in search of a rare state. By time, a range of states makes
  // it sort all of a state.
  const [range, order] =
    list.order === 'filed'
      ? [
          Prisma.sql`state ${within} wanted AND (state, id) ${beyond} (wanted, ${from.id}::int)`,
          Prisma.sql`id ${direction}`,
        ]
      : [
          Prisma.sql`state = wanted AND ("updatedAt", id) ${beyond} (${from.updatedAt.toISOString()}::timestamp, ${from.id}::int)`,
          Prisma.sql`"updatedAt" ${direction}, id ${direction}`,
        ];
  return context.db.$queryRaw<Pick<TicketRow, keyof Place | 'key' | 'title' | 'state' | 'projectId'>[]>`
    SELECT nearest.* FROM ${states}, LATERAL (
      SELECT id, key, title, state, "projectId", "updatedAt" FROM "Ticket" WHERE ${range} ${conditions}
      ORDER BY state ${direction}, ${order} LIMIT ${limit}
    ) nearest
    ORDER BY ${order} LIMIT ${limit}`;
}

async function findPage(context: Context, { limit, cursor, ...list }: RouteRequest<'GET /ticket-titles'>['query']) {
  const found = await findBeside(context, list, 'older', cursor ? readCursor(cursor, list) : TOP, limit + 1);
  const last = found.length > limit && found[limit - 1];
  return { items: found.slice(0, limit), nextCursor: last ? toCursor(last, list) : null };
}

export async function listTickets(
  context: Context,
  query: RouteRequest<'GET /tickets'>['query'],
): Promise<RouteResponse<'GET /tickets'>> {
  const { items, nextCursor } = await findPage(context, query);
  const ids = items.map(({ id }) => id);
  const tickets = await readTickets(context, ids, { bodies: query.bodies === 'true' });
  return { items: tickets.filter(({ state }) => query.state?.includes(state) ?? true), nextCursor };
}

export async function listTitles(
  context: Context,
  query: RouteRequest<'GET /ticket-titles'>['query'],
): Promise<RouteResponse<'GET /ticket-titles'>> {
  const { items, nextCursor } = await findPage(context, query);
  const projects = await context.db.project.findMany({ select: { id: true, name: true } });
  const names = new Map(projects.map(({ id, name }) => [id, name]));
  return { items: items.map((item) => ({ ...item, project: names.get(item.projectId) ?? '' })), nextCursor };
}

export async function findNeighbours(context: Context, id: number, list: TicketList) {
  const place = await context.db.ticket.findUniqueOrThrow({ where: { id }, select: { id: true, updatedAt: true } });
  const keyOn = async (side: 'older' | 'newer') => (await findBeside(context, list, side, place, 1))[0]?.key ?? null;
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
