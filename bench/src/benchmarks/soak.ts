import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { DAY_MS } from '@slipway/contract/retention';
import { createRemote } from '@slipway/testkit/repositories';
import { createShiftedClock } from '@slipway/testkit/shifted-clock';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { median, millisecondsOf, repeat } from '../measure/time.ts';
import { familyOf, megabytesOf, memoryOf, mountsOf, openFilesOf, sum, sumOverFamily } from '../measure/usage.ts';
import { LONG_MS, mergeTickets, sweepExactly } from '../real/merge-tickets.ts';
import type { Figure, Report } from '../report.ts';

const RUNS = Number(process.env.BENCH_RUNS ?? 2000);
const LOTS = 20;
const LOT = Math.ceil(RUNS / LOTS);
/** Just over the time for which an archive is kept. */
const DAYS_PER_LOT = 31;
const HISTORY_DAYS = 100;
const SETTINGS = 'setup: mkdir -p node_modules && seq 10000 > node_modules/numbers\n';

export const parts = ['default', 'history'];

async function weigh({ pid, home }: Slipway, remote: string) {
  const repos = path.join(home, 'repos');
  const sizeOf = async (suffix: string): Promise<number> => {
    const names = (await readdir(repos)).filter((name) => name.endsWith(suffix));
    return sum(await Promise.all(names.map((name) => megabytesOf(path.join(repos, name)))));
  };
  const apart = {
    database: await megabytesOf(path.join(home, 'server/database/base')),
    clone: await sizeOf('.git'),
    logs: await megabytesOf(path.join(home, 'logs')),
  };
  return {
    ...apart,
    remote: await megabytesOf(remote),
    archives: await sizeOf('.removed'),
    disk: (await megabytesOf(home)) - sum(Object.values(apart)),
    memory: await sumOverFamily(pid, memoryOf),
    files: await sumOverFamily(pid, openFilesOf),
    mounts: await sumOverFamily(pid, mountsOf),
    processes: (await familyOf(pid)).length,
  };
}

async function runLot(slipway: Slipway, checkout: string): Promise<void> {
  const filed = await repeat(LOT, (index) =>
    slipway.api('POST /tickets', {
      body: { project: 'shop', title: 'Note the time', command: `seq 200; date +%N > note-${index}` },
    }),
  );
  const tickets = [];
  for (const { key } of filed) {
    const ticket = await slipway.waitFor(key, undefined, LONG_MS);
    if (ticket.state !== 'in_review') throw new Error(`${key} is ${ticket.state}: ${ticket.error?.message}`);
    tickets.push(ticket);
  }
  await mergeTickets(slipway, checkout, tickets);
  await sweepExactly(slipway, LOT);
}

/**
 * Real runs on the embedded store, each pushed, merged and swept. A month passes before each lot, so that what is kept
 * for a time also goes. Compares the last quarter with the second.
 */
async function soak(report: Report, boundsHistory: boolean): Promise<void> {
  const { remote, checkout } = await createRemote({ '.gitignore': 'node_modules\n', '.slipway.yml': SETTINGS });
  const clock = await createShiftedClock();
  const history: Record<string, string> = boundsHistory ? { SLIPWAY_HISTORY_DAYS: String(HISTORY_DAYS) } : {};
  const slipway = await startSlipway({ env: { ...clock.env, ...history } });
  report.detail(`${LOT * LOTS} runs`, boundsHistory ? `history kept for ${HISTORY_DAYS} days` : 'default settings');
  try {
    await slipway.api('POST /projects', { body: { source: remote, name: 'shop' } });
    const samples = await repeat(LOTS, async () => {
      await clock.skip(DAYS_PER_LOT * DAY_MS);
      const ms = (await millisecondsOf(() => runLot(slipway, checkout))) / LOT;
      // Lets the runner make its spares again.
      await sleep(3000);
      return { ms, ...(await weigh(slipway, remote)) };
    });
    type Key = keyof (typeof samples)[number];
    const inQuarter = (quarter: number, key: Key): number =>
      median(samples.slice(((quarter - 1) * LOTS) / 4, (quarter * LOTS) / 4).map((sample) => sample[key]));

    const levels: [Key, string, Figure['unit']][] = [
      ['memory', 'Memory', 'MB'],
      ['files', 'Open files', ''],
      ['mounts', 'Mounts, summed over processes', ''],
      ['processes', 'Processes', ''],
      ['disk', 'Disk, less the database, the clone and the logs', 'MB'],
      ['archives', 'Of that, archives', 'MB'],
      ['database', 'Database', 'MB'],
      ['ms', 'Time for a ticket, from filed to swept', 'ms'],
    ];
    for (const [key, name, unit] of levels) {
      const baseline = { name: 'second quarter', value: inQuarter(2, key) };
      // The database starts out large, so the usual bound would pass steady growth.
      const atMost = key === 'database' ? 1.05 : 1.25;
      report.figure({ name: `${name}, last quarter`, unit, value: inQuarter(4, key), baseline, atMost });
    }
    for (const key of ['database', 'logs', 'clone', 'remote'] as const) {
      const kilobytes = (1000 * (inQuarter(4, key) - inQuarter(2, key))) / ((LOT * LOTS) / 2);
      report.detail(`Growth of the ${key}`, `${kilobytes.toFixed(1)} kB a ticket`);
    }
    report.detail('Database after each lot, MB', samples.map(({ database }) => database.toFixed(1)).join(' '));
  } finally {
    await slipway.stop();
  }
}

export async function run(report: Report, chosen: readonly string[]): Promise<void> {
  for (const part of chosen) await soak(report, part === 'history');
}
