import { setTimeout as sleep } from 'node:timers/promises';
import { median, millisecondsOf, percentile, repeat } from '../measure/time.ts';
import type { Report } from '../report.ts';
import { PROJECT, startFleetRig, type FleetRig } from '../simulated/fleet-rig.ts';
import { connectSimulatedRunner, createRunQueue, type SimulatedRun } from '../simulated/runner.ts';

/** Below 1, it only shows that the benchmark works. The figures' names give the sizes that were used. */
const SCALE = Number(process.env.BENCH_SCALE ?? 1);
const scaled = (count: number): number => Math.ceil(count * SCALE);
const shown = (count: number): string => count.toLocaleString('en');

const [RUNNERS, SLOTS] = [scaled(200), 4];
const [FEW_WAITING, MANY_WAITING, DISPATCHES] = [scaled(100), scaled(10_000), scaled(200)];
const [FEW_TICKETS, MANY_TICKETS, LIST_ROUNDS] = [scaled(1000), scaled(100_000), scaled(75)];
const [RUNS, WARM_RUNS] = [scaled(10_000), scaled(1000)];

const WAITING = 'lane IS NOT NULL';
const DONE = `state = 'needs_input'`;

/** Each call resolves to the claimed run that has held its slot longest, and waits if there is none. */
type NextRun = () => Promise<SimulatedRun>;

/** Each baseline is measured after the large case, so that a server that is still warming up cannot flatter a ratio. */
export async function run(report: Report): Promise<void> {
  const rig = await startFleetRig();
  const { add, next } = createRunQueue();
  const runners: { close(): void }[] = [];
  try {
    for (const token of await rig.addRunners(RUNNERS)) {
      const address = { url: rig.server.url, token, slots: SLOTS };
      runners.push(await connectSimulatedRunner(address, add));
    }
    report.detail('Fleet', `${RUNNERS} runners of ${SLOTS} slots on the real protocol. Their work is simulated`);

    await rig.file();
    await (await next()).finish();
    await rig.copyTickets(DONE, MANY_TICKETS - 1);
    const longList = await measureList(rig);
    await rig.trimTickets(DONE, FEW_TICKETS);
    report.figure({
      name: `Ticket list, p95 with ${shown(MANY_TICKETS)} tickets`,
      unit: 'ms',
      value: longList,
      baseline: { name: `${shown(FEW_TICKETS)} tickets`, value: await measureList(rig) },
      atMost: 2,
    });

    const held = await fillSlots(rig, next);
    await measureDispatch(rig, next, held, FEW_WAITING);
    const many = await measureDispatch(rig, next, held, MANY_WAITING);
    await rig.trimTickets(WAITING, FEW_WAITING);
    const few = await measureDispatch(rig, next, held, FEW_WAITING);
    const baseline = `${shown(FEW_WAITING)} waiting`;
    for (const [name, key] of [
      ['Dispatch, from a freed slot to its next claim', 'ms'],
      ['CPU of server and PostgreSQL for a ticket', 'cpu'],
    ] as const) {
      const figure = { name: `${name}, ${shown(MANY_WAITING)} waiting`, value: many[key] };
      report.figure({ ...figure, unit: 'ms', baseline: { name: baseline, value: few[key] }, atMost: 2 });
    }

    held.forEach(add);
    await measureRuns(rig, next, report);
  } finally {
    for (const runner of runners) runner.close();
    await rig.close();
  }
}

async function fillSlots(rig: FleetRig, next: NextRun): Promise<SimulatedRun[]> {
  await repeat(RUNNERS, () => Promise.all(Array.from({ length: SLOTS }, () => rig.file())));
  return repeat(RUNNERS * SLOTS, next);
}

async function keepWaiting(rig: FleetRig, count: number): Promise<void> {
  if ((await rig.count(WAITING)) === 0) await rig.file();
  await rig.copyTickets(WAITING, count - (await rig.count(WAITING)));
}

/** With every slot busy, one is freed at a time, so that no pass shares its cost among tickets. */
async function measureDispatch(rig: FleetRig, next: NextRun, held: SimulatedRun[], waiting: number) {
  await keepWaiting(rig, waiting);
  const before = await rig.cpu();
  const times = await repeat(DISPATCHES, async () => {
    const ms = await millisecondsOf(() => Promise.all([held.shift()?.finish(), next().then((one) => held.push(one))]));
    await rig.file();
    return ms;
  });
  const after = await rig.cpu();
  return { ms: median(times), cpu: (after.server + after.database - before.server - before.database) / DISPATCHES };
}

/** Runs end as soon as they start, so the server sets the pace. Memory is read with every slot busy. */
async function measureRuns(rig: FleetRig, next: NextRun, report: Report): Promise<void> {
  await keepWaiting(rig, WARM_RUNS + RUNS + 1);
  const finishAll = async (count: number): Promise<void> => {
    const ending = await repeat(count, async () => {
      const one = await next();
      return { ended: one.work().then(() => one.finish()) };
    });
    await Promise.all(ending.map(({ ended }) => ended));
  };
  const settledMemory = async () => {
    while ((await rig.count(`state = 'running'`)) < RUNNERS * SLOTS) await sleep(200);
    return rig.memory();
  };

  await finishAll(WARM_RUNS);
  const [warm, before] = [await settledMemory(), await rig.cpu()];
  const ms = await millisecondsOf(() => finishAll(RUNS));
  const [after, last] = [await rig.cpu(), await settledMemory()];

  const baseline = (value: number) => ({ name: 'before them', value });
  const runs = `${shown(RUNS)} runs`;
  report.figure({
    name: `Server's heap after ${runs}`,
    unit: 'MB',
    value: last.heap,
    baseline: baseline(warm.heap),
    atMost: 1.1,
  });
  report.figure({
    name: `Server's resident memory after ${runs}`,
    unit: 'MB',
    value: last.resident,
    baseline: baseline(warm.resident),
    atMost: 1.25,
  });
  const perRun = (key: 'server' | 'database'): string => `${((after[key] - before[key]) / RUNS).toFixed(1)} ms`;
  report.detail('Runs a second, with all on this machine', ((1000 * RUNS) / ms).toFixed(0));
  report.detail('CPU for a run', `${perRun('server')} in the server, ${perRun('database')} in PostgreSQL`);
}

/** Pages of 50: the newest, a project's, a state's, and one from among the oldest. */
async function measureList({ server }: FleetRig): Promise<number> {
  const queries = [
    {},
    { project: PROJECT },
    { state: 'needs_input' as const },
    { cursor: String(Math.ceil(FEW_TICKETS / 2)) },
  ];
  const round = () =>
    repeat(queries.length, (index) =>
      millisecondsOf(() => server.api('GET /tickets', { query: { limit: 50, ...queries[index] } })),
    );
  await repeat(3 * LIST_ROUNDS, round);
  return percentile((await repeat(LIST_ROUNDS, round)).flat(), 0.95);
}
