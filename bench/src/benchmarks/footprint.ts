import { spawn, type ChildProcess } from 'node:child_process';
import { once } from 'node:events';
import { cp } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRemote, temporaryFolder } from '@slipway/testkit/repositories';
import { CHECKOUT, startSlipway } from '@slipway/testkit/slipway';
import { median, millisecondsOf, repeat, untilQuiet } from '../measure/time.ts';
import { cpuOf, memoryOf, sumOverFamily } from '../measure/usage.ts';
import type { Report } from '../report.ts';

const IDLE_MS = 60_000;
const FLOOR = 'a bare PGlite';

/** With the settings that make Slipway's own small, and nothing else in the process. */
const BARE_PGLITE = `
  import { PGlite } from '@electric-sql/pglite';
  const startParams = [...PGlite.defaultStartParams, '-c', 'shared_buffers=16MB'];
  const database = await PGlite.create(process.argv[1], { startParams });
  await database.query('SELECT * FROM "Ticket"');
  console.log('ready');
  process.stdin.resume().on('end', () => database.close());`;

async function startBarePglite(folder: string): Promise<ChildProcess> {
  const flags = ['--wasm-tiering-budget=1000000000', '--wasm-lazy-validation', '--input-type=module'];
  const child = spawn(process.execPath, [...flags, '-e', BARE_PGLITE, folder], {
    cwd: path.join(CHECKOUT, 'packages/store'),
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  await once(child.stdout, 'readable');
  if (!child.stdout.read()) throw new Error('The bare PGlite did not start.');
  return child;
}

async function stopBarePglite(child: ChildProcess | undefined): Promise<void> {
  if (child?.exitCode !== null) return;
  child.stdin?.end();
  await once(child, 'exit');
}

/**
 * What `slipway up` costs a laptop: its start, and its memory and CPU with a project and nothing to do. The floor is
 * PGlite alone on a copy of the same database.
 */
export async function run(report: Report): Promise<void> {
  await untilQuiet();
  const began = performance.now();
  let slipway = await startSlipway();
  const firstStart = performance.now() - began;
  let bare: ChildProcess | undefined;
  try {
    await slipway.api('POST /projects', { body: { source: (await createRemote()).remote, name: 'shop' } });
    const body = { project: 'shop', title: 'Add a file', command: 'date > added' };
    await slipway.waitFor((await slipway.api('POST /tickets', { body })).key);
    await slipway.stop();
    const copy = path.join(await temporaryFolder(), 'database');
    await cp(path.join(slipway.home, 'server/database'), copy, { recursive: true });

    const starts = await repeat(5, async () => {
      await Promise.all([slipway.stop(), stopBarePglite(bare)]);
      await untilQuiet();
      const floor = await millisecondsOf(async () => (bare = await startBarePglite(copy)));
      await untilQuiet();
      return { floor, own: await millisecondsOf(async () => (slipway = await startSlipway({ home: slipway.home }))) };
    });
    const baseline = { name: FLOOR, value: median(starts.map(({ floor }) => floor)) };
    report.figure({ name: 'First start of `slipway up`', unit: 'ms', value: firstStart, baseline });
    report.figure({ name: 'A later start', unit: 'ms', value: median(starts.map(({ own }) => own)), baseline });

    await sleep(IDLE_MS / 2);
    const before = await sumOverFamily(slipway.pid, cpuOf);
    await sleep(IDLE_MS);
    const cpu = (await sumOverFamily(slipway.pid, cpuOf)) - before;
    report.figure({
      name: 'Idle CPU in a minute',
      unit: 'ms',
      value: cpu,
      baseline: { name: 'one core', value: IDLE_MS },
    });
    report.figure({
      name: 'Idle memory of server, database, runner and spares',
      unit: 'MB',
      value: await sumOverFamily(slipway.pid, memoryOf),
      baseline: { name: FLOOR, value: await memoryOf(Number(bare?.pid)) },
    });
    report.detail('Of that, server and database', `${Math.round(await memoryOf(slipway.pid))} MB`);
  } finally {
    await Promise.all([slipway.stop(), stopBarePglite(bare)]);
  }
}
