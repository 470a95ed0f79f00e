import type { SlotRun, SlotUse } from '@slipway/contract/api/fleet';
import { MOST_SLOT_RUNS, SLOT_USE_PERIODS } from '@slipway/contract/slot-use';
import type { Context } from '../context.ts';
import { findRunner } from './control.ts';

const HOUR_MS = 3_600_000;

/** The database does the sums, so the reply's size does not grow with the number of runs. */
export async function readSlotUse({ db }: Context, hours: number): Promise<SlotUse> {
  const to = new Date();
  const from = new Date(to.getTime() - hours * HOUR_MS);
  const periodSeconds = (hours * 3600) / SLOT_USE_PERIODS;
  const rows = await db.$queryRaw<{ name: string; period: number; busy: number }[]>`
    WITH span AS (
      SELECT "runnerId",
        greatest(0, extract(epoch FROM "startedAt" - ${from}::timestamp)::float8 / ${periodSeconds}::float8) AS began,
        least(${SLOT_USE_PERIODS}::float8,
          extract(epoch FROM "endedAt" - ${from}::timestamp)::float8 / ${periodSeconds}::float8) AS ended
      FROM "Run" WHERE ("endedAt" > ${from}::timestamp OR "endedAt" IS NULL) AND "startedAt" IS NOT NULL
    )
    SELECT name, period, sum(least(ended, period + 1) - greatest(began, period)) AS busy
    FROM span JOIN "Runner" ON "Runner".id = "runnerId", generate_series(floor(began)::int, ceil(ended)::int - 1) AS period
    GROUP BY name, period ORDER BY name`;

  const busyByName = new Map<string, number[]>();
  for (const { name, period, busy } of rows) {
    const periods = busyByName.get(name) ?? Array.from({ length: SLOT_USE_PERIODS }, () => 0);
    // Rounded up, so that a run of a moment still shows.
    periods[period] = Math.ceil(busy * 1000 - 1e-6) / 1000;
    busyByName.set(name, periods);
  }
  const runners = [...busyByName].map(([name, busy]) => ({ name, busy }));
  return { from: from.toISOString(), to: to.toISOString(), runners };
}

export async function listSlotRuns(context: Context, name: string, hours: number): Promise<SlotRun[]> {
  const { id: runnerId } = await findRunner(context, name);
  const from = new Date(Date.now() - hours * HOUR_MS);
  const runs = await context.db.run.findMany({
    where: { runnerId, startedAt: { not: null }, OR: [{ endedAt: null }, { endedAt: { gt: from } }] },
    orderBy: { startedAt: 'desc' },
    take: MOST_SLOT_RUNS,
    select: {
      slot: true,
      reason: true,
      startedAt: true,
      endedAt: true,
      ticket: { select: { key: true, title: true } },
    },
  });
  return runs.map(({ slot, reason, startedAt, endedAt, ticket }) => ({
    ticket: ticket.key,
    title: ticket.title,
    slot,
    reason,
    startedAt: (startedAt ?? from).toISOString(),
    endedAt: endedAt?.toISOString() ?? null,
  }));
}
