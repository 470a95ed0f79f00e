import { setTimeout as sleep } from 'node:timers/promises';
import { startServe } from '@slipway/testkit/serve';
import { joinMachine } from '../busy-team/machines.ts';
import { BODY } from '../busy-team/sample-work.ts';
import { stories } from '../busy-team/stories.ts';
import type { SimulatedRun } from '../simulated/runner.ts';
import { deliver, SECRET } from './webhook.ts';

export const PROJECT = 'shop';
export const TRACKER = { name: PROJECT, kind: 'generic' } as const;
export const SERVER_ENV = { SLIPWAY_NOTIFY_PRIVATE_HOSTS: '127.0.0.1', SLIPWAY_REQUESTS_PER_MINUTE: '1000000' };
export const storyTools = { number: 1, push: () => Promise.resolve('c'.repeat(40)) };

/** Makes a home with one row of each kind, through the API and the runner protocol. `receiver` takes notifications. */
export async function createModels(receiver: string): Promise<string> {
  const server = await startServe({ env: SERVER_ENV });
  const { api, url } = server;
  const runs = new Map<string, SimulatedRun>();
  const mergedKeys = new Set<string>();
  const onRun = (run: SimulatedRun): void => void runs.set(run.assignment.ticket.key, run);
  const machine = await joinMachine({ url, api, name: 'build-01', mergedKeys, onRun });
  try {
    await api('POST /projects', { body: { source: `${receiver}/acme/shop.git`, name: PROJECT, codeHost: 'git' } });
    await api('POST /campaigns', { body: { project: PROJECT, title: 'Checkout', body: BODY } });
    await api('POST /destinations', { body: { name: 'status', kind: 'webhook', url: receiver } });
    await api('POST /destinations/:name/test', { params: { name: 'status' } });
    await api('POST /invitations', { body: { email: 'new@example.com' } });
    await api('POST /tokens', { body: { name: 'Release script' } });

    const file = async (fields: object = {}): Promise<string> =>
      (await api('POST /tickets', { body: { project: PROJECT, title: 'A model', body: BODY, ...fields } })).key;
    for (const name of ['merged', 'review', 'failed', 'question'] as const) {
      const key = await file();
      await server.waitFor(key, () => runs.has(key));
      await stories[name](runs.get(key) as SimulatedRun, storyTools);
      if (name === 'merged') mergedKeys.add(key);
    }
    await api('POST /sweeps', { body: { dryRun: true } });
    await file({ backlog: true });
    await file({ runnerLabels: ['windows'] });
    await machine.reportDisk([]);

    const { webhookUrl } = await api('PUT /projects/:name/trackers/:kind', {
      params: TRACKER,
      body: { secret: SECRET },
    });
    await deliver(webhookUrl, { key: 'OPS-0', body: BODY });
    while (runs.size < 5) await sleep(20);
    await stories.question([...runs.values()].at(-1) as SimulatedRun, storyTools);
    return server.home;
  } finally {
    machine.close();
    await server.stop();
  }
}
