import { randomUUID } from 'node:crypto';
import { Prisma, type Database } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { ANY_RUNNER, blockerOf, decideDispatch, type Placement, type Slot, type WaitingTicket } from './decide.ts';

const RECONCILE_MS = 15_000;

export function startDispatcher(context: Context): void {
  const { signals, background } = context;
  signals.on('dispatch', () => background.coalesce('dispatch tickets', () => dispatch(context)));
  background.repeat('reconcile the queues', RECONCILE_MS, () => reconcile(context));
}

// This is on the way from a new ticket to its run, so it reads with one statement and writes with one.
async function dispatch({ db, fleet, queues, live, signals }: Context): Promise<void> {
  const runners = fleet.all().filter((runner) => !blockerOf(runner));
  if (runners.length === 0) return;
  const lanes = [ANY_RUNNER, ...runners.map(({ id }) => id)];
  const allSlots = runners.reduce((sum, { slots }) => sum + slots, 0);
  const { taken, waiting } = await readDemand(db, lanes, allSlots);

  const placements = decideDispatch(runners, taken, waiting);
  const runs = placements.length > 0 ? await createRuns(db, placements) : [];
  for (const runner of runners) {
    runner.busySlots = [...taken, ...runs].filter(({ runnerId }) => runnerId === runner.id).length;
  }
  for (const { runnerId, runId, folder } of runs) {
    fleet
      .find(runnerId)
      ?.call('expectRun', { runId, folder })
      .catch(() => {});
  }
  await Promise.all(runs.map(({ runnerId, runId }) => queues.ensureJob(runnerId, { runId, attempt: 1 })));
  for (const { key } of runs) live.publish({ type: 'ticket', key }, { type: 'runners' });
  // A ticket was cancelled in between, and its slot is still free.
  if (runs.length < placements.length) signals.emit('dispatch');
}

/** Reads only the front of each lane, so the cost does not grow with the number of tickets that wait. */
export async function readDemand(db: Database, lanes: string[], limit: number) {
  const [demand] = await db.$queryRaw<[{ taken: Slot[] | null; waiting: WaitingTicket[] | null }]>`
    SELECT
      (SELECT json_agg(run) FROM (SELECT "runnerId", slot FROM "Run" WHERE "liveSlot" BETWEEN 1 AND 256) run) AS taken,
      (SELECT json_agg(front) FROM unnest(${lanes}::text[]) AS lanes(name), LATERAL (
        SELECT id, priority, lane FROM "Ticket" WHERE lane = lanes.name ORDER BY priority, id LIMIT ${limit}
      ) front) AS waiting`;
  return { taken: demand.taken ?? [], waiting: demand.waiting ?? [] };
}

/**
 * Skips a ticket that has left its lane. The commit does not wait for the disk: if a crash undoes it, the ticket is
 * back in its lane, and no work starts before the claim, whose commit makes this one durable too.
 */
export function createRuns(db: Database, placements: Placement[]) {
  const rows = placements.map(
    ({ ticket, runnerId, slot }) =>
      Prisma.sql`(${randomUUID()}, ${ticket.id}::int, ${ticket.lane}, ${runnerId}, ${slot}::int)`,
  );
  return db.$queryRaw<{ runId: string; runnerId: string; key: string; folder: string }[]>`
    WITH placed AS (
      UPDATE "Ticket" ticket SET lane = NULL
      FROM (VALUES ${Prisma.join(rows)}) AS placement("runId", "ticketId", lane, "runnerId", slot)
      WHERE ticket.id = placement."ticketId" AND ticket.lane IS NOT DISTINCT FROM placement.lane
      RETURNING placement.*, ticket.key, ticket."projectId", ticket."nextReason", ticket."publishOnly"
    ), created AS (
      INSERT INTO "Run" (id, "ticketId", "liveTicketId", "runnerId", slot, "liveSlot", reason, "publishOnly", "createdAt")
      SELECT "runId", "ticketId", "ticketId", "runnerId", slot, slot, "nextReason", "publishOnly", ${new Date()}::timestamp
      FROM placed
    )
    SELECT "runId", "runnerId", key, (SELECT folder FROM "Project" WHERE id = "projectId"),
      set_config('synchronous_commit', 'off', true)
    FROM placed ORDER BY slot`;
}

/** Makes up for a crash between a run's commit and its job, and for a dispatch pass that failed. */
async function reconcile({ db, queues, signals }: Context): Promise<void> {
  const runs = await db.run.findMany({
    where: { liveSlot: { not: null } },
    select: { id: true, runnerId: true, attempt: true },
  });
  for (const { id, runnerId, attempt } of runs) await queues.ensureJob(runnerId, { runId: id, attempt });
  signals.emit('dispatch');
}
