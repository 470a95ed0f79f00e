import type { Browser } from '@playwright/test';
import type { Diff } from '@slipway/contract/work';
import { startFleetRig } from '../simulated/fleet-rig.ts';
import { connectSimulatedRunner, type SimulatedRun } from '../simulated/runner.ts';

export type Site = Awaited<ReturnType<typeof openSite>>;

const SLOTS = 16;

/** A server on PostgreSQL, a simulated runner, and a signed-in page. */
export async function openSite(browser: Browser) {
  const rig = await startFleetRig();
  const { server } = rig;
  const runs = new Map<string, SimulatedRun>();
  const diffs = new Map<string, Diff>();
  const [token = ''] = await rig.addRunners(1);
  const runner = await connectSimulatedRunner(
    {
      url: server.url,
      token,
      slots: SLOTS,
      handlers: { readDiff: ({ key }) => diffs.get(key) as Diff, findMerged: () => [] },
    },
    (run) => void runs.set(run.assignment.ticket.key, run),
  );
  const page = await browser.newPage({ baseURL: server.url, viewport: { width: 1440, height: 900 } });
  await page.goto(server.signInLink);
  await page.getByRole('navigation', { name: 'Main' }).waitFor();

  const file = async (fields: object = {}): Promise<string> =>
    (await rig.file({ title: 'Round tax for each line, not for the whole order', command: undefined, ...fields })).key;
  return {
    rig,
    page,
    diffs,
    file,
    startRun: async (): Promise<SimulatedRun & { key: string }> => {
      const key = await file();
      await server.waitFor(key, () => runs.has(key));
      return { ...(runs.get(key) as SimulatedRun), key };
    },
    async close(): Promise<void> {
      await page.close();
      runner.close();
      await rig.close();
    },
  };
}
