import { createRemote } from '@slipway/testkit/repositories';
import { startSlipway } from '@slipway/testkit/slipway';
import { median, repeat, timeScript, untilQuiet } from '../measure/time.ts';
import type { Report } from '../report.ts';

const ROUNDS = 15;
const TICKETS = 1000;
const NODE = 'node -e 0';

/** Commands that only call the API, each taken in turn with a bare Node, on a server with a backlog. */
export async function run(report: Report): Promise<void> {
  const slipway = await startSlipway();
  try {
    await slipway.api('POST /projects', { body: { source: (await createRemote()).remote, name: 'shop' } });
    const body = { project: 'shop', title: 'Count', command: 'seq 1000 | tee numbers' };
    await repeat(TICKETS, () => slipway.api('POST /tickets', { body: { ...body, backlog: true } }));
    const { key } = await slipway.waitFor((await slipway.api('POST /tickets', { body })).key);
    const commands = [
      `ticket show ${key}`,
      'ticket list',
      'ticket list --json',
      'ticket add Later --project shop --backlog',
      `ticket logs ${key}`,
      `ticket diff ${key}`,
      'project list',
      'runner list',
      'worktree list',
    ];
    const time = (script: string) => timeScript(`${script} >/dev/null`, '/', { SLIPWAY_HOME: slipway.home });
    for (const command of commands) {
      await untilQuiet();
      const rounds = await repeat(ROUNDS, async () => ({
        bare: await time(NODE),
        ms: await time(`node ${slipway.bin} ${command}`),
      }));
      report.figure({
        name: `\`slipway ${command}\``,
        unit: 'ms',
        value: median(rounds.map(({ ms }) => ms)),
        baseline: { name: NODE, value: median(rounds.map(({ bare }) => bare)) },
        atMost: 3,
      });
    }
  } finally {
    await slipway.stop();
  }
}
