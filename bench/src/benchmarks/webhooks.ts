import { randomBytes, randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { Agent, request } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import type { Client } from '@slipway/contract/client';
import { createRemote, temporaryFolder } from '@slipway/testkit/repositories';
import { startServices } from '@slipway/testkit/services';
import { startSlipway } from '@slipway/testkit/slipway';
import { signatureOf } from '@slipway/testkit/webhooks';
import { execa } from 'execa';
import { median, settleDisk } from '../measure/time.ts';
import type { Report } from '../report.ts';

const ROUNDS = 3;
const ROUND_MS = 1500;
const KILLS = 3;
const PROJECT = 'shop';
const SECRET = randomBytes(16).toString('hex');

type Env = Record<string, string>;
type Webhook = { body: string; headers: Record<string, string> };

const sign = (header: string, body: string): Record<string, string> => ({
  'content-type': 'application/json',
  [header]: signatureOf(SECRET, body),
});

// As large as GitHub's own, which is mostly addresses. Like most that a repository sends, it starts no ticket.
const addresses = Object.fromEntries(
  Array.from({ length: 120 }, (_, n) => [`url_${n}`, `https://github.example/acme/shop/${randomUUID()}`]),
);
const issue = {
  number: 1,
  title: 'Fix it',
  state: 'open',
  labels: [{ name: 'bug' }],
  updated_at: new Date().toISOString(),
};
const GITHUB_BODY = JSON.stringify({ action: 'labeled', issue, repository: { full_name: 'acme/shop', ...addresses } });
const GITHUB_HEADERS = { ...sign('x-hub-signature-256', GITHUB_BODY), 'x-github-event': 'issues' };
const githubWebhook = (): Webhook => ({
  body: GITHUB_BODY,
  headers: { ...GITHUB_HEADERS, 'x-github-delivery': randomUUID() },
});

function genericWebhook(key: string): Webhook {
  const body = JSON.stringify({ key, title: 'Fix it', updatedAt: new Date().toISOString() });
  return { body, headers: sign('x-slipway-signature', body) };
}

const post = (url: string, agent: Agent, { body, headers }: Webhook): Promise<void> =>
  new Promise((resolve, reject) => {
    request(url, { method: 'POST', agent, headers }, (response) => {
      response.resume().on('error', reject);
      response.on('end', () =>
        response.statusCode === 200 ? resolve() : reject(new Error(`Status ${response.statusCode}`)),
      );
    })
      .on('error', reject)
      .end(body);
  });

async function ratePerSecond(url: string, senders: number): Promise<number> {
  await settleDisk();
  const agent = new Agent({ keepAlive: true });
  const startedAt = performance.now();
  let count = 0;
  const send = async (): Promise<void> => {
    for (; performance.now() - startedAt < ROUND_MS; count++) await post(url, agent, githubWebhook());
  };
  await Promise.all(Array.from({ length: senders }, send));
  const rate = (count / (performance.now() - startedAt)) * 1000;
  agent.destroy();
  return rate;
}

async function untilHandled(api: Client, kind: 'github' | 'generic'): Promise<void> {
  const input = { params: { name: PROJECT, kind }, query: { limit: 1 } };
  while ((await api('GET /projects/:name/trackers/:kind/deliveries', input)).items[0]?.outcome === 'waiting')
    await sleep(50);
}

async function startBare(env: Env) {
  const file = fileURLToPath(new URL('../baselines/bare-webhook-server.ts', import.meta.url));
  const child = execa(process.execPath, ['--import', 'tsx', file], {
    env: { ...env, SLIPWAY_HOME: await temporaryFolder() },
    stderr: 'inherit',
  });
  const [line] = (await Promise.race([once(child.stdout, 'data'), child])) as [Buffer];
  return { url: line.toString().trim(), stop: () => (child.kill(), child) };
}

async function compareRates(report: Report, store: string, api: Client, bareEnv: Env): Promise<void> {
  const bare = await startBare(bareEnv);
  // Nothing here makes Slipway ask that address.
  const body = { secret: SECRET, url: bare.url, token: 'unused', scope: 'acme/shop', pollSeconds: 0 };
  const { webhookUrl } = await api('PUT /projects/:name/trackers/:kind', {
    params: { name: PROJECT, kind: 'github' },
    body,
  });
  for (const senders of [1, 16]) {
    const rates: [number[], number[]] = [[], []];
    // The first round warms both up.
    for (let round = 0; round <= ROUNDS; round++) {
      rates[0].push(await ratePerSecond(webhookUrl, senders));
      await untilHandled(api, 'github');
      rates[1].push(await ratePerSecond(bare.url, senders));
    }
    report.figure({
      name: `Webhooks of ${Math.round(GITHUB_BODY.length / 1000)} kB acknowledged, ${senders} at a time, ${store}`,
      unit: '/s',
      value: median(rates[0].slice(1)),
      baseline: { name: 'a bare route with one insert', value: median(rates[1].slice(1)) },
      atLeast: 0.5,
    });
  }
  await bare.stop();
}

/** Resolves to the keys that were acknowledged before the server was killed, with more on their way. */
async function sendUntilKilled(url: string, kill: () => Promise<unknown>): Promise<string[]> {
  const agent = new Agent({ keepAlive: true });
  const acknowledged: string[] = [];
  const enough = 60 + Math.floor(Math.random() * 40);
  let killing: Promise<unknown> | undefined;
  const send = async (): Promise<never> => {
    for (;;) {
      const key = randomUUID();
      await post(url, agent, genericWebhook(key));
      if (acknowledged.push(key) >= enough) killing ??= kill();
    }
  };
  const ends = await Promise.allSettled(Array.from({ length: 16 }, send));
  if (!killing) throw new Error('The webhooks failed before the kill.', { cause: ends[0] });
  await killing;
  return acknowledged;
}

async function measure(report: Report, store: string, env: Env, bareEnv: Env): Promise<void> {
  let slipway = await startSlipway({ slots: 0, env });
  await slipway.api('POST /projects', { body: { source: (await createRemote()).remote, name: PROJECT } });
  await compareRates(report, store, slipway.api, bareEnv);

  const params = { name: PROJECT, kind: 'generic' } as const;
  const { pathname } = new URL(
    (await slipway.api('PUT /projects/:name/trackers/:kind', { params, body: { secret: SECRET } })).webhookUrl,
  );
  const acknowledged: string[] = [];
  for (let kill = 0; kill < KILLS; kill++) {
    acknowledged.push(...(await sendUntilKilled(slipway.url + pathname, slipway.kill)));
    slipway = await startSlipway({ slots: 0, env, home: slipway.home });
  }
  await untilHandled(slipway.api, 'generic');
  const { items } = await slipway.api('GET /tickets', { query: { limit: 1000, state: ['queued'] } });
  const hasOneTicket = (key: string): boolean => items.filter(({ externalKey }) => externalKey === key).length === 1;
  report.figure({
    name: `Webhooks that became one queued ticket, across ${KILLS} times kill -9, ${store}`,
    unit: '',
    value: acknowledged.filter(hasOneTicket).length,
    baseline: { name: 'acknowledged', value: acknowledged.length },
    atLeast: 1,
  });
  await slipway.stop();
}

export async function run(report: Report): Promise<void> {
  await measure(report, 'embedded', {}, {});
  const services = await startServices();
  const bareEnv = { ...services.env, DATABASE_URL: await services.postgres.createDatabase() };
  await measure(report, 'PostgreSQL', services.env, bareEnv).finally(() => services.close());
}
