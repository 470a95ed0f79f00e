import { randomUUID } from 'node:crypto';
import type { ProjectSettings } from '@slipway/contract/settings';
import { Prisma, type Database } from '@slipway/store/database';
import { ANY_RUNNER, type Line, type Place, type Placement, type WaitingTicket } from './decide.ts';
import { isOpen, type Candidate } from './eligibility.ts';
import type { GatedTicket } from './gates.ts';
import { needOf, type NeedFacts } from './needs.ts';

/** How many tickets one pass places. Another follows at once. */
export const MOST_PER_PASS = 32;

/** What a GatedTicket takes from a row of "Ticket". */
export const GATED_COLUMNS = Prisma.sql`id, key, "projectId", "ownerId", "reviewedHead" IS NOT NULL AS "hasPushed",
  "publishOnly", "costUsd", paths || "plannedPaths" AS paths, "allowOverlap", "campaignName",
  (SELECT "budgetUsd" FROM "Person" WHERE id = "ownerId") AS "ownerBudgetUsd"`;

interface DemandRow {
  taken: Place[] | null;
  lines: (NeedFacts & { name: string; tickets: (WaitingTicket & Omit<GatedTicket, 'settings'>)[] })[] | null;
}

/**
 * Hops along the index from each line to the next, and reads no more of one than there are free slots. So the cost does
 * not grow with the number of tickets that wait, and those that cannot be placed hide no others. Of the lines that
 * are named in `stuck` it reads only the first ticket.
 */
export async function readDemand(
  db: Database,
  runners: readonly Candidate[],
  stuck: ReadonlySet<string>,
): Promise<{ taken: Place[]; lines: (Line & { name: string })[]; fronts: Map<number, GatedTicket> }> {
  const [demand] = await db.$queryRaw<[DemandRow]>`
    WITH RECURSIVE taken AS (
      SELECT "runnerId", slot, "liveProjectId" AS "projectId", "liveSeat" AS seat
      FROM "Run" WHERE "liveSlot" BETWEEN 1 AND 256
    ), room AS (
      SELECT "runnerId", slots, slots - coalesce(busy, 0) AS free
      FROM unnest(${runners.map(({ id }) => id)}::text[], ${runners.map((one) => (isOpen(one) ? one.slots : 0))}::int[])
        AS runner("runnerId", slots)
      LEFT JOIN (SELECT "runnerId", count(*) AS busy FROM taken GROUP BY 1) used USING ("runnerId")
    ), pass AS (
      SELECT least(coalesce(sum(free), 0), ${MOST_PER_PASS}::int)::int AS size FROM room WHERE free > 0
    ), lanes AS (
      -- A runner that is full keeps its tickets. One that is not open may have let go of them.
      SELECT "runnerId" AS name FROM room WHERE free > 0 OR slots = 0 UNION ALL SELECT ${ANY_RUNNER}::text
    ), line AS (
      SELECT first.* FROM lanes, LATERAL (
        SELECT lane, needs, "projectId", "ownerId" FROM "Ticket" WHERE lane = lanes.name ORDER BY needs LIMIT 1
      ) first WHERE (SELECT size FROM pass) > 0
      UNION ALL
      SELECT next.* FROM line, LATERAL (
        SELECT lane, needs, "projectId", "ownerId" FROM "Ticket"
        WHERE lane = line.lane AND needs > line.needs ORDER BY needs LIMIT 1
      ) next
    )
    SELECT (SELECT json_agg(taken) FROM taken) AS taken, (SELECT json_agg(json_build_object(
      'name', lane || needs,
      'needs', needs,
      'runnerId', nullif(lane, ${ANY_RUNNER}::text),
      'owner', (SELECT json_build_object('id', id, 'name', name) FROM "Person" WHERE id = line."ownerId"),
      'project', (SELECT to_json(project) FROM (
        SELECT id, name, settings, "runnerId", "repositoryAgent", "stepAgents" FROM "Project" WHERE id = line."projectId"
      ) project),
      'tickets', (SELECT json_agg(front) FROM (
        SELECT priority, ${GATED_COLUMNS} FROM "Ticket" WHERE lane = line.lane AND needs = line.needs
        ORDER BY priority, id LIMIT CASE
          WHEN line.lane || line.needs IN (SELECT unnest(${[...stuck]}::text[])) THEN 1 ELSE (SELECT size FROM pass)
        END
      ) front)
    )) FROM line) AS lines`;
  const lines = (demand.lines ?? []).map((line) => ({
    name: line.name,
    projectId: line.project.id,
    limit: (line.project.settings as ProjectSettings).concurrency ?? null,
    need: needOf(line),
    tickets: line.tickets,
  }));
  const fronts = (demand.lines ?? []).flatMap(({ project, tickets }) =>
    tickets.map((ticket) => [ticket.id, { ...ticket, settings: project.settings as ProjectSettings }] as const),
  );
  return { taken: demand.taken ?? [], lines, fronts: new Map(fronts) };
}

export type CreatedRun = Place & { runId: string; key: string; folder: string };

/**
 * Skips a ticket that has left its lane, and a runner that has just been stopped. The commit does not wait for the disk:
 * if a crash undoes it, the ticket is back in its lane, and no work starts before the claim, whose commit makes this one
 * durable too.
 */
export function createRuns(db: Database, placements: readonly Placement[]): Promise<CreatedRun[]> {
  const column = <Name extends keyof Placement>(name: Name) => placements.map((placement) => placement[name]);
  return db.$queryRaw<CreatedRun[]>`
    WITH placed AS (
      UPDATE "Ticket" ticket SET lane = NULL
      FROM unnest(
        ${placements.map(() => randomUUID())}::text[], ${column('ticketId')}::int[], ${column('lane')}::text[],
        ${column('runnerId')}::text[], ${column('slot')}::int[], ${column('seat')}::int[]
      ) AS placement("runId", "ticketId", lane, "runnerId", slot, seat)
      WHERE ticket.id = ANY(${column('ticketId')}::int[]) AND ticket.id = placement."ticketId"
        AND ticket.lane IS NOT DISTINCT FROM placement.lane
        AND (SELECT mode FROM "Runner" WHERE id = placement."runnerId") = 'active'
      RETURNING placement.*, ticket.key, ticket."projectId", ticket."nextReason", ticket."publishOnly"
    ), created AS (
      INSERT INTO "Run" (
        id, "ticketId", "liveTicketId", "runnerId", slot, "liveSlot", "liveProjectId", "liveSeat", reason, "publishOnly",
        "createdAt"
      )
      SELECT "runId", "ticketId", "ticketId", "runnerId", slot, slot, "projectId", seat, "nextReason", "publishOnly",
        ${new Date()}::timestamp
      FROM placed
    )
    SELECT "runId", "runnerId", slot, "projectId", seat, key, (SELECT folder FROM "Project" WHERE id = "projectId"),
      set_config('synchronous_commit', 'off', true)
    FROM placed ORDER BY slot`;
}
