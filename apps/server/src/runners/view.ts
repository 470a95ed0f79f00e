import type { Runner } from '@slipway/contract/api/runners';
import { UNKNOWN_PEOPLE } from '@slipway/contract/diagnoses';
import type { Phase } from '@slipway/contract/events';
import type { StorageReport } from '@slipway/contract/retention';
import type { Diagnosis } from '@slipway/contract/work';
import type { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { offerOf } from './roster.ts';
import type { StartSummaries } from './starts.ts';

/** Leaves out `local` under `slipway serve`, and a removed runner with nothing on its disk. */
export const listRunners = (context: Context, starts: StartSummaries): Promise<Runner[]> =>
  describeRunners(context, starts, {
    NOT: [
      { id: context.localRunnerId, seenAt: null },
      { mode: 'removed', worktrees: { none: {} } },
    ],
  });

export async function describeRunner(context: Context, starts: StartSummaries, id: string): Promise<Runner> {
  const [runner] = await describeRunners(context, starts, { id });
  if (!runner) throw new Error(`The runner ${id} is gone.`);
  return runner;
}

/** Only the server knows who there is, and a name may be given before its person has joined. */
function diagnosePeople(named: readonly string[], known: ReadonlySet<string>): Diagnosis[] {
  const unknown = named.filter((name) => !known.has(name)).map((name) => JSON.stringify(name));
  if (unknown.length === 0) return [];
  const detail = `\`people\` in its runner.yml names ${unknown.join(', ')}, and nobody here is called that.`;
  const nextStep =
    'Write `people: everyone`, `people: owner` or a list of names from `slipway people list`, and restart it.';
  return [{ name: UNKNOWN_PEOPLE, status: 'missing', essential: false, detail, nextStep }];
}

async function describeRunners(
  { db, fleet }: Context,
  starts: StartSummaries,
  where: Prisma.RunnerWhereInput,
): Promise<Runner[]> {
  const include = { owner: { select: { name: true } } };
  const runners = await db.runner.findMany({ where, orderBy: { name: 'asc' }, include });
  const ids = runners.map(({ id }) => id);
  const startsOf = await starts.read(ids);
  const counts = await db.$queryRaw<{ id: string; count: number }[]>`
    SELECT id, (SELECT count(*)::int FROM "Worktree" WHERE "runnerId" = id AND NOT "isArchive") AS count
    FROM unnest(${ids}::text[]) AS id`;
  const worktrees = new Map(counts.map(({ id, count }) => [id, count]));
  // With bounds on the slot, the planner takes the index of live runs, and not that of all runs of a runner.
  const live = await db.$queryRaw<
    { runnerId: string; slot: number; phase: Phase | null; key: string; title: string }[]
  >`
    SELECT run."runnerId", slot, phase, key, title FROM "Run" run JOIN "Ticket" ticket ON ticket.id = "ticketId"
    WHERE "liveSlot" BETWEEN 1 AND 256`;
  const named = runners.flatMap((runner) => offerOf(runner).people ?? []);
  const found =
    named.length > 0 ? await db.person.findMany({ where: { name: { in: named } }, select: { name: true } }) : [];
  const people = new Set(found.map(({ name }) => name));

  return runners.map((runner) => {
    const { id, name, mode, version, platform } = runner;
    const runs = live.filter(({ runnerId }) => runnerId === id);
    // A run keeps its slot when the runner comes back with fewer.
    const length = Math.max(runner.slots, ...runs.map(({ slot }) => slot));
    const slots = Array.from({ length }, (_, index) => {
      const run = runs.find(({ slot }) => slot === index + 1);
      return { number: index + 1, ticket: run ? { key: run.key, title: run.title, phase: run.phase } : null };
    });
    const offer = offerOf(runner);
    return {
      ...offer,
      name,
      owner: runner.owner?.name ?? null,
      mode,
      online: mode !== 'removed' && fleet.find(id) !== undefined,
      seenAt: runner.seenAt?.toISOString() ?? null,
      version,
      platform,
      diskFreeBytes: (runner.storage as StorageReport | null)?.use.free ?? null,
      worktrees: worktrees.get(id) ?? 0,
      diagnoses: [...(runner.diagnoses as Diagnosis[]), ...diagnosePeople(offer.people ?? [], people)],
      slots,
      starts: startsOf(id),
    };
  });
}
