import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { homeWith, startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { addPlainWorktrees } from '../baselines/plain-git.ts';
import { median, percentile, repeat, timeScript, untilQuiet } from '../measure/time.ts';
import { megabytesOf } from '../measure/usage.ts';
import { startCachedRegistry } from '../real/cached-registry.ts';
import { timeStart, untilWarm, type Start } from '../real/starts.ts';
import { createWebProject, type WebProject } from '../real/web-project.ts';
import type { Report } from '../report.ts';

const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 20);
const FEW_ROUNDS = Math.min(ROUNDS, 3);
const SLOTS = 10;
const FIRST_STEPS = ['git status --porcelain', `node -e 'require("react-dom/server")'`];
const TEST_SUITE = 'node node_modules/jest/bin/jest.js --runInBand --no-cache --silent';
const BARE = 'git worktree add';
const INSTALLED = 'git worktree add, npm ci';

interface Bench {
  report: Report;
  project: WebProject;
  registry: string;
}

async function withRunner<Result>(
  { project, registry }: Bench,
  ownerSettings: object,
  slots: number,
  task: (slipway: Slipway) => Promise<Result>,
): Promise<Result> {
  const slipway = await startSlipway({
    home: await homeWith(ownerSettings),
    slots,
    env: { npm_config_registry: registry },
  });
  try {
    await slipway.api('POST /projects', { body: { source: project.remote, name: 'web' } });
    return await task(slipway);
  } finally {
    await slipway.stop();
  }
}

/** Starts on a warm runner whose target has just moved, taken in turn with bare worktrees. */
async function warmStarts(
  { project }: Bench,
  slipway: Slipway,
  spares: number,
  rounds: number,
): Promise<{ starts: Start[]; bare: number[] }> {
  const samples = await repeat(rounds, async () => {
    await untilWarm(slipway, spares);
    const bare = (await addPlainWorktrees(project.checkout)).ms;
    await project.moveTarget();
    await untilQuiet();
    return { bare, start: await timeStart(slipway, 'web', FIRST_STEPS) };
  });
  return { starts: samples.map(({ start }) => start), bare: samples.map(({ bare }) => bare) };
}

const timesAt = (starts: readonly Start[], index: number): number[] =>
  starts.map(({ times }) => times[index] ?? Number.NaN);

async function plainInstalls({ project, registry }: Bench) {
  const env = { HOME: await temporaryFolder(), npm_config_registry: registry };
  // The first round only fills npm's cache.
  const [, ...samples] = await repeat(FEW_ROUNDS + 1, async () => {
    await untilQuiet();
    const { ms, folder } = await addPlainWorktrees(project.checkout);
    const ready = ms + (await timeScript('npm ci --prefer-offline --no-audit --no-fund', folder, env));
    return {
      ready,
      folder,
      status: await timeScript(FIRST_STEPS[0] ?? '', folder),
      load: await timeScript(FIRST_STEPS[1] ?? '', folder),
    };
  });
  const folder = samples[0]?.folder ?? '';
  await untilQuiet();
  return {
    ready: median(samples.map(({ ready }) => ready)),
    status: median(samples.map(({ status }) => status)),
    load: median(samples.map(({ load }) => load)),
    suite: median(await repeat(FEW_ROUNDS, () => timeScript(TEST_SUITE, folder, env))),
    megabytes: await megabytesOf(folder),
  };
}

function describeSteps(starts: readonly Start[]): string {
  const steps = starts.flatMap(({ ticket }) => ticket.run?.start?.steps ?? []);
  const names = [...new Set(steps.map(({ name }) => name))];
  return names
    .map((name) => `${name} ${median(steps.filter((step) => step.name === name).map(({ ms }) => ms))}`)
    .join(', ');
}

async function sizesOf(slipway: Slipway, { ticket }: Start): Promise<{ ticket: number; layer: number }> {
  const repos = path.join(slipway.home, 'repos');
  const folderEnding = async (suffix: string): Promise<string> =>
    path.join(repos, (await readdir(repos)).find((name) => name.endsWith(suffix)) ?? '');
  return {
    ticket: await megabytesOf(path.join(await folderEnding('.tickets'), `slot-${ticket.run?.slot}`, ticket.key)),
    layer: await megabytesOf(await folderEnding('.layers')),
  };
}

async function measureWarm(
  bench: Bench,
  slipway: Slipway,
  plain: Awaited<ReturnType<typeof plainInstalls>>,
): Promise<number> {
  const { report, project } = bench;
  const { starts, bare } = await warmStarts(bench, slipway, SLOTS, ROUNDS);
  const [start, bareMedian] = [median(timesAt(starts, 0)), median(bare)];
  const figure = (name: string, value: number, baseline: string, against: number, goal = {}): void =>
    report.figure({ name, unit: 'ms', value, baseline: { name: baseline, value: against }, ...goal });
  figure('Start, median', start, BARE, bareMedian, { atMost: 1, aim: 0.5 });
  figure('Start, p95', percentile(timesAt(starts, 0), 0.95), BARE, percentile(bare, 0.95));
  figure('Start, against an install', start, INSTALLED, plain.ready, { atMost: 1 / 80, aim: 1 / 160 });
  report.detail("The runner's steps, median ms", describeSteps(starts));
  const hits = starts.filter(
    ({ ticket }) => ticket.run?.start?.worktree === 'spare' && ticket.run.start.layer === 'hit',
  );
  report.detail(
    'Spare and layer hit',
    `${hits.length} of ${starts.length}, by ${starts[0]?.ticket.run?.start?.method}`,
  );
  figure('Through the first `git status`', median(timesAt(starts, 1)), `${BARE}, status`, bareMedian + plain.status);
  figure(
    'Through the first import',
    median(timesAt(starts, 2)),
    `${INSTALLED}, status, import`,
    plain.ready + plain.status + plain.load,
  );

  const bursts = await repeat(FEW_ROUNDS, async () => {
    await untilWarm(slipway, SLOTS);
    const { ms } = await addPlainWorktrees(project.checkout, SLOTS);
    await project.moveTarget();
    await untilQuiet();
    // Agents work for a while; ones that ended at once would have the others start beside their hand-offs.
    const burst = await Promise.all(Array.from({ length: SLOTS }, () => timeStart(slipway, 'web', ['sleep 2'])));
    return { ms, last: Math.max(...timesAt(burst, 0)) };
  });
  const tenBare = median(bursts.map(({ ms }) => ms));
  figure('Ten at once, until the last starts', median(bursts.map(({ last }) => last)), `ten ${BARE} at once`, tenBare, {
    atMost: 1,
    aim: 0.5,
  });

  await untilWarm(slipway, SLOTS);
  const suite = await timeStart(slipway, 'web', ['sleep 5', ...Array<string>(FEW_ROUNDS).fill(TEST_SUITE)]);
  const suiteTimes = suite.times.slice(2).map((time, index) => time - (suite.times[index + 1] ?? 0));
  figure('A Jest suite in the sandbox', median(suiteTimes), 'in a plain folder', plain.suite);

  const sizes = await sizesOf(slipway, suite);
  const baseline = { name: INSTALLED, value: plain.megabytes };
  report.figure({ name: 'Disk per ticket', unit: 'MB', value: sizes.ticket, baseline, atMost: 1 / 10, aim: 1 / 15 });
  report.figure({ name: 'The layer, once for all tickets', unit: 'MB', value: sizes.layer, baseline });
  return start;
}

async function measureCold(bench: Bench, plainReady: number): Promise<void> {
  const figure = (name: string, starts: Start[]): void =>
    bench.report.figure({
      name,
      unit: 'ms',
      value: median(timesAt(starts, 0)),
      baseline: { name: INSTALLED, value: plainReady },
    });
  await withRunner(bench, { spares: 0 }, 1, async (slipway) => {
    figure('Cold: no clone, layer or npm cache', [await timeStart(slipway, 'web')]);
    figure('Cold: no spare', (await warmStarts(bench, slipway, 0, FEW_ROUNDS)).starts);
  });
  await withRunner(bench, { spares: 0, layerMethods: ['copy'] }, 1, async (slipway) => {
    await timeStart(slipway, 'web');
    figure('Cold: copy only, no spare', (await warmStarts(bench, slipway, 0, FEW_ROUNDS)).starts);
  });
}

/** From a spare, whatever the first ticket had to wait for. */
async function medianStart(bench: Bench, ownerSettings: object, rounds: number): Promise<number> {
  return withRunner(bench, ownerSettings, 2, async (slipway) => {
    await timeStart(slipway, 'web');
    return median(timesAt((await warmStarts(bench, slipway, 2, rounds)).starts, 0));
  });
}

export async function run(report: Report): Promise<void> {
  const registry = await startCachedRegistry();
  try {
    const bench = { report, project: await createWebProject(), registry: registry.url };
    const plain = await plainInstalls(bench);
    const start = await withRunner(bench, {}, SLOTS, async (slipway) => {
      await timeStart(slipway, 'web');
      return measureWarm(bench, slipway, plain);
    });
    const baseline = { name: 'the start above', value: start };
    const large = await medianStart(
      { ...bench, project: await createWebProject({ scale: 10 }) },
      {},
      Math.min(ROUNDS, 7),
    );
    report.figure({ name: 'Start with ten times the files', unit: 'ms', value: large, baseline, atMost: 3, aim: 1.5 });
    report.figure({
      name: 'Copy only, from a spare',
      unit: 'ms',
      value: await medianStart(bench, { layerMethods: ['copy'] }, FEW_ROUNDS),
      baseline,
    });
    await measureCold(bench, plain.ready);
  } finally {
    registry.close();
  }
}
