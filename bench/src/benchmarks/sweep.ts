import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Ticket } from '@slipway/contract/api/tickets';
import { git, temporaryFolder } from '@slipway/testkit/repositories';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { median, millisecondsOf, repeat, untilQuiet } from '../measure/time.ts';
import { LONG_MS, mergeTickets, sweepExactly } from '../real/merge-tickets.ts';
import { timeStart, untilWarm } from '../real/starts.ts';
import { createWebProject, TRACKED_FILES, type WebProject } from '../real/web-project.ts';
import type { Report } from '../report.ts';

const WORKTREES = Number(process.env.BENCH_WORKTREES ?? 200);
/** A second lot is swept while tickets start. */
const MORE_WORKTREES = Math.min(WORKTREES, 50);
const PLAIN_WORKTREES = Math.min(WORKTREES, 30);
const [PROJECT, SLOTS] = ['web', 2];

async function timePlainRemoval({ checkout }: WebProject): Promise<number> {
  const parent = await temporaryFolder();
  const folders = await repeat(PLAIN_WORKTREES, async (round) => {
    const folder = path.join(parent, `${round}`);
    await git(checkout, 'worktree', 'add', '--quiet', '--detach', folder);
    return folder;
  });
  // As after a day's work: an index as old as its files would have git read them all again.
  await sleep(1100);
  for (const folder of folders) await git(folder, 'status');
  await untilQuiet();
  const ms = await millisecondsOf(async () => {
    for (const folder of folders) {
      await git(folder, 'status');
      await git(checkout, 'worktree', 'remove', folder);
    }
  });
  return ms / folders.length;
}

async function merge(slipway: Slipway, { checkout }: WebProject, tickets: readonly Ticket[]): Promise<void> {
  await mergeTickets(slipway, checkout, tickets);
  await untilWarm(slipway, SLOTS);
}

const timeSweep = (slipway: Slipway, expected: number): Promise<number> =>
  millisecondsOf(() => sweepExactly(slipway, expected));

export async function run(report: Report): Promise<void> {
  const project = await createWebProject({ dependencies: false });
  const baseline = { name: 'git status, git worktree remove', value: await timePlainRemoval(project) };
  const slipway = await startSlipway({ slots: SLOTS });
  try {
    await slipway.api('POST /projects', { body: { source: project.remote, name: PROJECT } });
    const filed = await repeat(WORKTREES + MORE_WORKTREES, (round) =>
      slipway.api('POST /tickets', {
        body: { project: PROJECT, title: 'Add a file', command: `date > added-${round}` },
      }),
    );
    const tickets: Ticket[] = [];
    for (const { key } of filed) tickets.push(await slipway.waitFor(key, undefined, LONG_MS));
    await untilWarm(slipway, SLOTS);

    // The first also compacts the clone and asks of every branch whether it is merged.
    await timeSweep(slipway, 0);
    const sweepNothing = () => slipway.api('POST /sweeps', { body: { olderThan: '0s' } });
    const open = median(await repeat(5, () => millisecondsOf(sweepNothing))) / tickets.length;
    report.figure({ name: 'Sweep, per worktree of an open ticket', unit: 'ms', value: open, baseline, atMost: 0.05 });

    await merge(slipway, project, tickets.slice(0, WORKTREES));
    const value = (await timeSweep(slipway, WORKTREES)) / WORKTREES;
    const name = `Sweep of ${WORKTREES} merged worktrees of ${TRACKED_FILES} files, per worktree`;
    report.figure({ name, unit: 'ms', value, baseline, atMost: 5 });

    await merge(slipway, project, tickets.slice(WORKTREES));
    const start = async (): Promise<number> => {
      const [ms = Number.NaN] = (await timeStart(slipway, PROJECT)).times;
      await sleep(1500);
      return ms;
    };
    const calm = await repeat(9, start);
    const sweeping = { isOver: false };
    const sweep = timeSweep(slipway, MORE_WORKTREES).finally(() => (sweeping.isOver = true));
    const during: number[] = [];
    await sleep(500);
    do during.push(await start());
    while (!sweeping.isOver);
    await sweep;
    for (const [label, pick] of [
      ['Median', median],
      ['Slowest', (samples: number[]) => Math.max(...samples)],
    ] as const) {
      report.figure({
        name: `${label} of ${during.length} starts during a sweep`,
        unit: 'ms',
        value: pick(during),
        baseline: { name: `${label.toLowerCase()} of ${calm.length} with no sweep`, value: pick(calm) },
        atMost: 2,
      });
    }
  } finally {
    await slipway.stop();
  }
}
