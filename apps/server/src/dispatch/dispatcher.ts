import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '@slipway/contract/errors';
import type { Context } from '../context.ts';
import { candidatesOf } from '../runners/roster.ts';
import { decideDispatch, type Line, type Place } from './decide.ts';
import { isOpen } from './eligibility.ts';
import { AgentLookups } from './repository-agent.ts';
import { createRuns, MOST_PER_PASS, readDemand } from './statements.ts';

const RECONCILE_MS = 15_000;

export function startDispatcher(context: Context): void {
  const { signals, background } = context;
  const [served, agents] = [new Set<number>(), new AgentLookups(context)];
  signals.on('dispatch', () => background.coalesce('dispatch tickets', () => dispatch(context, served, agents)));
  background.repeat('reconcile the queues', RECONCILE_MS, () => reconcile(context));
}

/** PostgreSQL's codes for a unique violation and a deadlock: another server gave out the slot or the seat first. */
const lostRace = (error: unknown): boolean => /\b(23505|40P01)\b/.test(messageOf(error));

// This is on the way from a new ticket to its run, so it reads with one statement and writes with one.
async function dispatch(context: Context, served: Set<number>, agents: AgentLookups): Promise<void> {
  const { db, fleet, roster, queues, live, signals } = context;
  const runners = candidatesOf(context);
  if (!runners.some(isOpen)) return;
  const { taken, lines } = await readDemand(db, runners);

  const placements = decideDispatch({ runners, taken, lines, served: [...served], most: MOST_PER_PASS });
  const creating = placements.length > 0 ? createRuns(db, placements) : Promise.resolve([]);
  const runs = await creating.catch((error: unknown) => (lostRace(error) ? [] : Promise.reject(error)));
  for (const { runnerId, runId, folder } of runs) {
    fleet
      .find(runnerId)
      ?.call('expectRun', { runId, folder })
      .catch(() => {});
  }
  noteUse(context, [...taken, ...runs], lines);
  await Promise.all(runs.map(({ runnerId, runId }) => queues.ensureJob(runnerId, { runId, attempt: 1 })));

  for (const { projectId } of placements) {
    served.delete(projectId);
    served.add(projectId);
  }
  for (const { key } of runs) live.publish({ type: 'ticket', key }, { type: 'runners' });
  agents.checkFor(lines, runners);
  // A ticket was cancelled or a runner stopped in between, or another server was quicker.
  if (runs.length < placements.length) await roster.reload();
  if (runs.length < placements.length || runs.length === MOST_PER_PASS) signals.emit('dispatch');
}

function countBy<Key>(keys: readonly Key[]): Map<Key, number> {
  const counts = new Map<Key, number>();
  for (const key of keys) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

/** For waiting tickets to say why. */
function noteUse({ fleet, roster, cluster }: Context, live: readonly Place[], lines: readonly Line[]): void {
  const slots = countBy(live.map(({ runnerId }) => runnerId));
  for (const runner of fleet.all()) runner.busySlots = slots.get(runner.id) ?? 0;
  const seats = countBy(live.map(({ projectId }) => projectId));
  const full = lines.filter(({ projectId, limit }) => (seats.get(projectId) ?? 0) >= (limit ?? Infinity));
  const ids = [...new Set(full.map(({ projectId }) => projectId))];
  if (!isDeepStrictEqual(ids, roster.fullProjects)) cluster.broadcast('fullProjects', (roster.fullProjects = ids));
}

/** Makes up for a crash between a run's commit and its job, for a queue that was wiped, and for a pass that failed. */
async function reconcile({ db, roster, cluster, queues, signals }: Context): Promise<void> {
  const runs = await db.run.findMany({
    where: { liveSlot: { not: null }, state: 'queued' },
    select: { id: true, runnerId: true, attempt: true },
  });
  for (const { id, runnerId, attempt } of runs) await queues.ensureJob(runnerId, { runId: id, attempt });
  cluster.broadcast('fullProjects', [...roster.fullProjects]);
  signals.emit('dispatch');
}
