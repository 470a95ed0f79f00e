import type { Ticket } from '@slipway/contract/api/tickets';
import type { RunRow, TicketRow } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { relationsInclude } from '../dependencies/view.ts';
import { ticketForNeed } from '../dispatch/needs.ts';
import { ALL_BUT_BODY, describeTicket } from './view.ts';

const byId = <Row extends { id: unknown }>(rows: Row[]) =>
  new Map<Row['id'] | null, Row>(rows.map((row) => [row.id, row]));
const among = <Id>(ids: (Id | null)[]) => ({ id: { in: [...new Set(ids)].filter((id) => id !== null) } });

/**
 * In the order of the ids, without those that are gone. With `include`, Prisma takes half as long again, and reads all
 * of the tickets' runs to take the latest of each.
 */
export async function readTickets(context: Context, ids: number[], { bodies }: { bodies: boolean }): Promise<Ticket[]> {
  const { db } = context;
  const rows = await db.$queryRaw<(TicketRow & { isRelated: boolean })[]>`
    SELECT ${ALL_BUT_BODY}, CASE WHEN ${bodies} THEN body ELSE '' END AS body,
      "waitTopic" IS NOT NULL OR (SELECT true FROM "Blocker" WHERE "ticketId" = wanted LIMIT 1) AS "isRelated"
    FROM unnest(${ids}::int[]) WITH ORDINALITY AS list(wanted, place), LATERAL (SELECT * FROM "Ticket" WHERE id = wanted LIMIT 1) ticket
    ORDER BY place`;
  const runs = await db.$queryRaw<(RunRow & { name: string })[]>`
    SELECT latest.*, (SELECT name FROM "Runner" WHERE id = latest."runnerId") FROM unnest(${ids}::int[]) AS wanted, LATERAL (
      SELECT * FROM "Run" WHERE "ticketId" = wanted ORDER BY "createdAt" DESC LIMIT 1
    ) latest`;
  const runsById = new Map(runs.map((run) => [run.ticketId, [{ ...run, runner: { name: run.name } }]]));
  const projects = byId(
    await db.project.findMany({ where: among(rows.map((row) => row.projectId)), ...ticketForNeed.project }),
  );
  const owners = byId(
    await db.person.findMany({ where: among(rows.map((row) => row.ownerId)), ...ticketForNeed.owner }),
  );
  const related = rows.filter((row) => row.isRelated).map((row) => row.id);
  const relations = byId(
    related.length > 0
      ? await db.ticket.findMany({ where: among(related), select: { id: true, ...relationsInclude } })
      : [],
  );
  return rows.flatMap((row) => {
    const [project, owner = null] = [projects.get(row.projectId), owners.get(row.ownerId)];
    const beside = { ...relations.get(row.id), owner, runs: runsById.get(row.id) ?? [] };
    return project ? describeTicket(context, Object.assign(row, beside, { project })) : [];
  });
}
