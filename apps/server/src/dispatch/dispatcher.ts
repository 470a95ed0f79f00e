import { isDeepStrictEqual } from 'node:util';
import { messageOf } from '@slipway/contract/errors';
import type { Context } from '../context.ts';
import { candidatesOf } from '../runners/roster.ts';
import { decideDispatch, type Line, type Place } from './decide.ts';
import { isOpen } from './eligibility.ts';
import { askGates, createGates, type Gate } from './gates.ts';
import { AgentLookups } from './repository-agent.ts';
import { createRuns, MOST_PER_PASS, readDemand } from './statements.ts';
import { setAside, Waker } from './waits.ts';

const RECONCILE_MS = 15_000;

/** What the leader keeps from one pass to the next. */
interface Memory {
  served: Set<number>;
  /** The lines that could not be placed although slots were free. */
  stuck: Set<string>;
  agents: AgentLookups;
  gates: readonly Gate[];
  waker: Waker;
}

export function startDispatcher(context: Context): void {
  const { signals, background } = context;
  const gates = createGates(context);
  const waker = new Waker(context, gates);
  const memory = {
    served: new Set<number>(),
    stuck: new Set<string>(),
    agents: new AgentLookups(context),
    gates,
    waker,
  };
  const pass = (): void =>
    background.coalesce('dispatch tickets', async () => {
      if (waker.hasWork) await waker.wake();
      await dispatch(context, memory);
      if (waker.hasWork) pass();
    });
  const wakeDue = async (): Promise<void> => {
    const next = (await waker.askForDue())?.getTime();
    if (waker.hasWork) pass();
    if (next !== undefined) background.alarm('end a wait', next, () => signals.emit('wait'));
  };

  signals.on('dispatch', pass);
  signals.on('wake', (prefix) => {
    waker.ask(prefix);
    if (waker.hasWork) pass();
  });
  signals.on('wait', () => {
    waker.noteWait();
    background.coalesce('set the time of the next wake-up', wakeDue);
  });
  background.repeat('end the waits that are due', RECONCILE_MS, wakeDue);
  background.repeat('reconcile the queues', RECONCILE_MS, () => reconcile(context));
}

/** PostgreSQL's codes for a unique violation and a deadlock: another server gave out the slot or the seat first. */
const lostRace = (error: unknown): boolean => /\b(23505|40P01)\b/.test(messageOf(error));

// This is on the way from a new ticket to its run, so it reads with one statement and writes with one.
async function dispatch(context: Context, memory: Memory): Promise<void> {
  const { served, stuck, agents, gates, waker } = memory;
  const { db, fleet, roster, queues, live, signals } = context;
  const runners = candidatesOf(context);
  if (!runners.some(isOpen)) return;
  const { taken, lines, fronts } = await readDemand(db, runners, stuck);

  const planned = decideDispatch({ runners, taken, lines, served: [...served], most: MOST_PER_PASS });
  const stuckLines = lines.filter(({ name }) => stuck.has(name));
  if (stuckLines.some(({ tickets }) => planned.some(({ ticketId }) => ticketId === tickets[0]?.id))) {
    // The tickets behind that one were not read, and may come before others that were.
    stuck.clear();
    return dispatch(context, memory);
  }
  memory.stuck = new Set((planned.length === 0 ? lines : stuckLines).map(({ name }) => name));
  const gated = planned.flatMap(({ ticketId }) => fronts.get(ticketId) ?? []);
  const verdicts = await askGates(gates, gated);
  const placements = planned.filter(({ ticketId }) => !verdicts.has(ticketId));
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
  if ((await setAside(context, verdicts)) > 0) {
    waker.noteWait();
    signals.emit('dispatch');
  }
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
