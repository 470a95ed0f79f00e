import type { DiskPoint } from '@slipway/contract/api/fleet';
import type { RouteRequest } from '@slipway/contract/api/routes';
import { DAY_MS, UNDO_MS, type DiskUse } from '@slipway/contract/retention';
import type { Context } from '../context.ts';
import { findRunner } from '../runners/control.ts';

const HOUR_MS = 3_600_000;

/** Follows the write of the runner's `storage`. */
export async function recordDiskUse({ db }: Context, runnerId: string, use: DiskUse): Promise<void> {
  const at = new Date(Math.floor(Date.now() / HOUR_MS) * HOUR_MS);
  const hour = { runnerId, at };
  await db.diskSample.upsert({ where: { runnerId_at: hour }, create: { ...hour, use }, update: { use } });
  // A runner that is switched off reports nothing and still has its files, so its last report stands.
  await db.$executeRaw`
    INSERT INTO "DiskTotal" (at, use)
    SELECT ${at}::timestamp, jsonb_object_agg(key, bytes) FROM (
      SELECT key, sum(value::float8) AS bytes FROM "Runner", jsonb_each(storage -> 'use')
      WHERE mode <> 'removed' GROUP BY key
    ) parts HAVING count(*) > 0
    ON CONFLICT (at) DO UPDATE SET use = excluded.use`;

  const expired = { lt: new Date(Date.now() - UNDO_MS) };
  await db.diskSample.deleteMany({ where: { runnerId, at: expired } });
  await db.diskTotal.deleteMany({ where: { at: expired } });
}

export async function readDiskHistory(
  context: Context,
  { runner, days }: RouteRequest<'GET /storage/history'>['query'],
): Promise<DiskPoint[]> {
  const { diskSample, diskTotal } = context.db;
  const [where, orderBy] = [{ at: { gte: new Date(Date.now() - days * DAY_MS) } }, { at: 'asc' } as const];
  const samples =
    runner === undefined
      ? await diskTotal.findMany({ where, orderBy })
      : await diskSample.findMany({ where: { ...where, runnerId: (await findRunner(context, runner)).id }, orderBy });
  return samples.map(({ at, use }) => ({ ...(use as DiskUse), at: at.toISOString() }));
}
