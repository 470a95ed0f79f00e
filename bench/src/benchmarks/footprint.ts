import { spawn } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { createRemote } from '@slipway/testkit/repositories';
import { startSlipway } from '@slipway/testkit/slipway';
import { median, millisecondsOf, repeat } from '../measure.ts';
import { timeScript } from '../plain-git.ts';
import { cpuOf, memoryOf, sumOverFamily } from '../process-usage.ts';
import type { Report } from '../report.ts';
import { untilQuiet } from '../start-probe.ts';

const IDLE_MS = 60_000;
const NODE = 'node -e 0';

/** What `slipway up` costs a laptop: its start, and its memory and CPU with a project and nothing to do. */
export async function run(report: Report): Promise<void> {
  const baseline = { name: NODE, value: median(await repeat(11, () => timeScript(NODE, '/'))) };
  await untilQuiet();
  const began = performance.now();
  let slipway = await startSlipway();
  report.figure({ name: 'First start of `slipway up`', unit: 'ms', value: performance.now() - began, baseline });
  const bareNode = spawn(process.execPath, ['-e', 'process.stdin.resume()']);
  try {
    await slipway.api('POST /projects', { body: { source: (await createRemote()).remote, name: 'shop' } });
    const body = { project: 'shop', title: 'Add a file', command: 'date > added' };
    await slipway.waitFor((await slipway.api('POST /tickets', { body })).key);
    const starts = await repeat(5, async () => {
      await slipway.stop();
      await untilQuiet();
      return millisecondsOf(async () => (slipway = await startSlipway({ home: slipway.home })));
    });
    report.figure({ name: 'A later start', unit: 'ms', value: median(starts), baseline });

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
      baseline: { name: 'an idle Node', value: await memoryOf(Number(bareNode.pid)) },
    });
    report.detail('Of that, server and database', `${Math.round(await memoryOf(slipway.pid))} MB`);
  } finally {
    bareNode.kill();
    await slipway.stop();
  }
}
