import { setTimeout as sleep } from 'node:timers/promises';
import { median, millisecondsOf, repeat } from '../measure/time.ts';
import type { Report } from '../report.ts';
import { startFleetRig } from '../simulated/fleet-rig.ts';
import { connectSimulatedRunner, createRunQueue } from '../simulated/runner.ts';

const [FEW, MANY, DISPATCHES] = [100, 10_000, 60];
const BLOCKED = 'blocking IS NOT NULL';
const OVERLAPPING = '"waitTopic" IS NOT NULL';

/** Dispatch while urgent tickets wait for a blocker, and as many again wait their turn at one file. */
export async function run(report: Report): Promise<void> {
  const rig = await startFleetRig();
  const { file } = rig;
  const { add, next } = createRunQueue();
  const [token = ''] = await rig.addRunners(1);
  const runner = await connectSimulatedRunner({ url: rig.server.url, token, slots: 4 }, add);

  try {
    const { key } = await file({ backlog: true });
    await file({ blockedBy: [key], priority: 'urgent' });
    await file({ paths: ['CHANGELOG.md'] });
    let holder = await next();
    await file({ paths: ['CHANGELOG.md'] });
    while ((await rig.count(OVERLAPPING)) === 0) await sleep(50);

    const measure = async (count: number) => {
      for (const where of [BLOCKED, OVERLAPPING]) await rig.copyTickets(where, count - (await rig.count(where)));
      const before = await rig.cpu();
      const times = await repeat(DISPATCHES, async () => {
        const filing = performance.now();
        const [one] = await Promise.all([next(), file()]);
        const free = performance.now() - filing;
        await one.finish();
        const turn = await millisecondsOf(() =>
          Promise.all([holder.finish(), next().then((other) => (holder = other))]),
        );
        return { free, turn };
      });
      const after = await rig.cpu();
      return {
        free: median(times.map(({ free }) => free)),
        turn: median(times.map(({ turn }) => turn)),
        cpu: (after.server + after.database - before.server - before.database) / (2 * DISPATCHES),
      };
    };
    await measure(FEW);
    const many = await measure(MANY);
    // The baseline comes last, so that a server that is still warming up cannot flatter a ratio.
    for (const where of [BLOCKED, OVERLAPPING]) await rig.trimTickets(where, FEW);
    const few = await measure(FEW);
    for (const [name, figure] of [
      ['From filing a free ticket to its claim', 'free'],
      ["From a run's end to the claim of the next at its file", 'turn'],
      ['CPU of server and PostgreSQL for a ticket', 'cpu'],
    ] as const) {
      report.figure({
        name: `${name}, with 10,000 blocked and 10,000 overlapping`,
        unit: 'ms',
        value: many[figure],
        baseline: { name: `${FEW} of each`, value: few[figure] },
        atMost: 2,
      });
    }
  } finally {
    runner.close();
    await rig.close();
  }
}
