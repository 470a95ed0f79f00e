import type { Runner, runnerRoutes } from '@slipway/contract/api/runners';
import type { Phase } from '@slipway/contract/events';
import type { Diagnosis, StartReport } from '@slipway/contract/work';
import type { RunnerRow } from '@slipway/store/database';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { summarizeStarts } from './starts.ts';

export function runnerHandlers(context: Context): RouteHandlers<keyof typeof runnerRoutes> {
  return {
    async 'GET /runners'() {
      const runners = await context.db.runner.findMany({ orderBy: { name: 'asc' } });
      return Promise.all(runners.map((runner) => describeRunner(context, runner)));
    },
  };
}

async function describeRunner({ db, fleet }: Context, runner: RunnerRow): Promise<Runner> {
  const { id: runnerId, name, version, platform } = runner;
  const online = fleet.find(runnerId) !== undefined;
  const liveRuns = await db.run.findMany({
    where: { runnerId, liveSlot: { not: null } },
    select: { slot: true, phase: true, ticket: { select: { key: true, title: true } } },
  });
  const freshRuns = await db.run.findMany({
    where: { runnerId, freshAt: { not: null } },
    orderBy: { freshAt: 'desc' },
    take: 100,
    select: { start: true },
  });
  // A run keeps its slot when the runner comes back with fewer.
  const length = Math.max(runner.slots, ...liveRuns.map(({ slot }) => slot));
  const slots = Array.from({ length }, (_, index) => {
    const run = liveRuns.find(({ slot }) => slot === index + 1);
    return { number: index + 1, ticket: run ? { ...run.ticket, phase: run.phase as Phase | null } : null };
  });
  const starts = summarizeStarts(freshRuns.map(({ start }) => start as StartReport));
  return { name, online, version, platform, diagnoses: runner.diagnoses as Diagnosis[], slots, starts };
}
