import type { DiskPoint } from '@slipway/contract/api/fleet';
import type { RouteRequest } from '@slipway/contract/api/routes';
import { diskUseSchema, type DiskUse } from '@slipway/contract/retention';
import type { Context } from '../context.ts';
import { findRunner } from '../runners/control.ts';

const DAY_MS = 86_400_000;
const PARTS = diskUseSchema.keyof().options;

interface Sample {
  runnerId: string;
  at: Date;
  use: DiskUse;
}

export async function readDiskHistory(
  context: Context,
  { runner, days }: RouteRequest<'GET /storage/history'>['query'],
): Promise<DiskPoint[]> {
  const whose =
    runner === undefined
      ? ({ runner: { mode: { not: 'removed' } } } as const)
      : { runnerId: (await findRunner(context, runner)).id };
  const samples = await context.db.diskSample.findMany({
    where: { ...whose, at: { gte: new Date(Date.now() - days * DAY_MS) } },
    orderBy: { at: 'asc' },
  });
  return sumSamples(samples as Sample[]);
}

/** A runner that is switched off reports nothing and still has its files, so its last sample stands. */
export function sumSamples(oldestFirst: readonly Sample[]): DiskPoint[] {
  const latest = new Map<string, DiskUse>();
  return oldestFirst.flatMap(({ runnerId, at, use }, index) => {
    latest.set(runnerId, use);
    if (oldestFirst[index + 1]?.at.getTime() === at.getTime()) return [];
    const sums = PARTS.map((part) => [part, [...latest.values()].reduce((sum, one) => sum + one[part], 0)]);
    return [{ ...(Object.fromEntries(sums) as DiskUse), at: at.toISOString() }];
  });
}
