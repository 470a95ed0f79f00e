import { temporaryFolder } from '@slipway/testkit/repositories';
import { homeWith, startSlipway } from '@slipway/testkit/slipway';
import { addPlainWorktrees } from '../baselines/plain-git.ts';
import { median, repeat, timeScript, untilQuiet } from '../measure/time.ts';
import { startCachedRegistry } from '../real/cached-registry.ts';
import { timeStart } from '../real/starts.ts';
import { createWebProject } from '../real/web-project.ts';
import type { Report } from '../report.ts';

const ROUNDS = 3;
const INSTALL = 'npm ci --no-audit --no-fund';

/** Every round has an empty npm cache, so that every package crosses the proxy. */
export async function run(report: Report): Promise<void> {
  const registry = await startCachedRegistry();
  const project = await createWebProject();
  await project.push({ '.slipway.yml': 'setup: false\n' });
  const env = { npm_config_registry: registry.url };
  const slipway = await startSlipway({ home: await homeWith({ spares: 0 }), slots: 1, env });
  try {
    await slipway.api('POST /projects', { body: { source: project.remote, name: 'web' } });
    const rounds = await repeat(ROUNDS, async () => {
      const { folder } = await addPlainWorktrees(project.checkout);
      await untilQuiet();
      const outside = await timeScript(INSTALL, folder, { ...env, HOME: await temporaryFolder() });
      await untilQuiet();
      const [began = 0, ended = 0] = (await timeStart(slipway, 'web', [INSTALL])).times;
      return { outside, inside: ended - began };
    });
    report.figure({
      name: '`npm ci` in the sandbox, through the proxy',
      unit: 'ms',
      value: median(rounds.map(({ inside }) => inside)),
      baseline: { name: 'outside', value: median(rounds.map(({ outside }) => outside)) },
      atMost: 1.2,
    });
  } finally {
    await slipway.stop();
    registry.close();
  }
}
