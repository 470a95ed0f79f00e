import type { Runner } from '@slipway/contract/api/runners';
import type { Phase } from '@slipway/contract/events';
import type { StorageReport } from '@slipway/contract/retention';
import type { Diagnosis, StartReport } from '@slipway/contract/work';
import type { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { offerOf } from './roster.ts';
import { summarizeStarts } from './starts.ts';

/** Leaves out `local` under `slipway serve`, and a removed runner with nothing on its disk. */
export const listRunners = (context: Context): Promise<Runner[]> =>
  describeRunners(context, {
    NOT: [
      { id: context.localRunnerId, seenAt: null },
      { mode: 'removed', worktrees: { none: {} } },
    ],
  });

export async function describeRunner(context: Context, id: string): Promise<Runner> {
  const [runner] = await describeRunners(context, { id });
  if (!runner) throw new Error(`The runner ${id} is gone.`);
  return runner;
}

async function describeRunners({ db, fleet }: Context, where: Prisma.RunnerWhereInput): Promise<Runner[]> {
  const runners = await db.runner.findMany({
    where,
    orderBy: { name: 'asc' },
    include: {
      owner: { select: { name: true } },
      _count: { select: { worktrees: { where: { isArchive: false } } } },
      runs: {
        where: { liveSlot: { not: null } },
        select: { slot: true, phase: true, ticket: { select: { key: true, title: true } } },
      },
    },
  });
  const recent = await db.$queryRaw<{ id: string; starts: StartReport[] | null }[]>`
    SELECT runner.id, (SELECT json_agg(start) FROM (
      SELECT start FROM "Run" WHERE "runnerId" = runner.id AND "freshAt" IS NOT NULL ORDER BY "freshAt" DESC LIMIT 100
    ) fresh) AS starts
    FROM unnest(${runners.map(({ id }) => id)}::text[]) AS runner(id)`;
  const startsById = new Map(recent.map(({ id, starts }) => [id, starts]));

  return runners.map((runner) => {
    const { id, name, mode, version, platform, runs } = runner;
    // A run keeps its slot when the runner comes back with fewer.
    const length = Math.max(runner.slots, ...runs.map(({ slot }) => slot));
    const slots = Array.from({ length }, (_, index) => {
      const run = runs.find(({ slot }) => slot === index + 1);
      return { number: index + 1, ticket: run ? { ...run.ticket, phase: run.phase as Phase | null } : null };
    });
    return {
      ...offerOf(runner),
      name,
      owner: runner.owner?.name ?? null,
      mode,
      online: mode !== 'removed' && fleet.find(id) !== undefined,
      seenAt: runner.seenAt?.toISOString() ?? null,
      version,
      platform,
      diskFreeBytes: (runner.storage as StorageReport | null)?.use.free ?? null,
      worktrees: runner._count.worktrees,
      diagnoses: runner.diagnoses as Diagnosis[],
      slots,
      starts: summarizeStarts(startsById.get(id) ?? []),
    };
  });
}
