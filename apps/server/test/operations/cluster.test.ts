import { createHmac, randomBytes } from 'node:crypto';
import { json } from 'node:stream/consumers';
import { setTimeout as sleep } from 'node:timers/promises';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { serveOnLoopback } from '@slipway/testkit/loopback';
import { commitFiles, git } from '@slipway/testkit/repositories';
import { runSql } from '@slipway/testkit/services';
import { pino } from 'pino';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { createRuns } from '../../src/dispatch/statements.ts';
import { withProject } from '../../src/intake/connections.ts';
import { fileIssue } from '../../src/intake/follow.ts';
import { Overtaken } from '../../src/intake/retries.ts';
import { connectRunner, outcomes, startTestServer, testServices, withStore } from '../harness.ts';
import { addPerson, openBrowser } from '../people.ts';

// Two servers on real PostgreSQL and Redis. The first one leads, until a test takes that from it.
const METRICS_TOKEN = 'metrics-metrics-metrics';
const SECRET = 'a-secret-for-runs-only';
let services, env, leader, follower;
const logged = [];

/** Each has a token of its own for GitHub, by which its requests are known. */
async function start(own = {}) {
  const token = `ghp_${randomBytes(8).toString('hex')}`;
  const logger = pino({ level: 'info' }, { write: (line) => void logged.push(JSON.parse(line)) });
  return {
    ...(await startTestServer({ env: { ...env, GITHUB_TOKEN: token, ...own }, logger, pollMs: 200 })),
    token,
  };
}
const scrape = ({ url }, token = METRICS_TOKEN) =>
  fetch(`${url}/metrics`, { headers: { authorization: `Bearer ${token}` } });
const metricsOf = async (server) => (await scrape(server)).text();
const leads = async (server) => (await metricsOf(server)).includes('\nslipway_leader 1');
const readiness = async ({ url }) => (await fetch(`${url}/readyz`)).status;
const isOnline = async ({ api }) => (await api('GET /runners')).some(({ online }) => online);

async function connect(server, hello) {
  const runner = await connectRunner(server, hello);
  onTestFinished(() => runner.close());
  for (const each of [leader, follower]) await expect.poll(() => isOnline(each)).toBe(true);
  return runner;
}

beforeAll(async () => {
  services = await testServices();
  env = { ...services.env, SLIPWAY_METRICS_TOKEN: METRICS_TOKEN, SLIPWAY_NOTIFY_PRIVATE_HOSTS: '127.0.0.1' };
  // Both migrate the same empty database at once.
  [leader, follower] = await Promise.all([start(), start()]);
  if (await leads(follower)) [leader, follower] = [follower, leader];
  const runner = await connectRunner(leader);
  await leader.api('POST /projects', { body: { source: 'https://git.example.test/shop.git', codeHost: 'git' } });
  await runner.close();
});
afterAll(() => Promise.all([leader.close(), follower.close()]));

test('exactly one server leads', async () => {
  expect([await leads(leader), await leads(follower)]).toEqual([true, false]);
});

test('a ticket, a call and a live update all cross to the other server, and what Redis holds is sealed', async () => {
  const runner = await connect(follower);
  const stream = await fetch(`${leader.url}/api/v1/live`, {
    headers: { authorization: `Bearer ${leader.adminToken}`, accept: 'text/event-stream' },
  });
  const reader = stream.body.pipeThrough(new TextDecoderStream()).getReader();
  const key = await follower.file('shop');
  const run = await runner.claim(key);
  for (let heard = ''; !heard.includes(key);) heard += (await reader.read()).value;
  await reader.cancel();

  await leader.act(key, 'reply', { text: 'Mind the tax.' });
  await expect.poll(() => runner.received('steerRun')).toMatchObject([{ text: 'Mind the tax.' }]);
  await run.finish(outcomes.pushed());

  // Too long to be published, so it waits in a key, where it can be looked at.
  const patch = SECRET.repeat(50_000);
  runner.script.readDiff = () => ({ base: null, head: null, files: [], patch, truncated: false });
  expect((await leader.api('GET /tickets/:key/diff', { params: { key } })).patch === patch).toBe(true);
  const stored = await services.redis.command('GET', await services.redis.command('KEYS', '*:message:*'));
  expect(stored.length).toBeGreaterThan(patch.length);
  expect(stored.includes(SECRET) || Buffer.from(stored, 'base64').includes(SECRET)).toBe(false);

  expect(logged).toContainEqual(expect.objectContaining({ ticket: key, run: run.lease.runId, to: 'in_review' }));
  await leader.act(key, 'decline');
});

test('both share sessions, revocations and the count of failed sign-ins', async () => {
  const { browser } = await addPerson(leader, 'mel');
  const stream = await fetch(`${follower.url}/api/v1/live`, { headers: browser.headers() });
  expect(stream.status).toBe(200);
  await leader.api('PATCH /people/:name', { params: { name: 'mel' }, body: { disabled: true } });
  expect(await stream.text()).toContain('ready');

  const guess = (server) => openBrowser(server).api('POST /session', { body: { code: 'guess' } });
  const tries = await Promise.allSettled(
    Array.from({ length: 24 }, (_, index) => guess(index % 2 ? leader : follower)),
  );
  expect(tries.filter(({ reason }) => reason.code === 'rate-limited')).toHaveLength(4);
});

test("a runner's newer connection, to another server, ends its older one", async () => {
  const older = await connect(leader);
  const newer = await connect(follower);
  await older.closed;
  const key = await leader.file('shop');
  await (await newer.claimNext()).finish(outcomes.unchanged);
  await leader.reaches(key, { state: 'needs_input' });
  await newer.close();
  await expect.poll(() => isOnline(leader)).toBe(false);
});

test('tickets filed on both servers at once each run once, never two in a slot', async () => {
  const runner = await connect(follower, { slots: 3 });
  const filing = Promise.all(Array.from({ length: 24 }, (_, index) => [leader, follower][index % 2].file('shop')));
  const [busy, ran] = [new Set(), []];
  const work = async () => {
    for (let count = 0; count < 6; count++) {
      const run = await runner.claimNext();
      expect(busy).not.toContain(run.slot);
      expect(run.slot).toBeLessThanOrEqual(3);
      busy.add(run.slot);
      ran.push(run.ticket.key);
      await sleep(5);
      busy.delete(run.slot);
      await run.finish(outcomes.unchanged);
    }
  };
  await Promise.all([work(), work(), work(), work()]);
  expect(new Set(ran)).toEqual(new Set(await filing));
});

test('when two servers both believe that they lead, the database gives a slot to only one', async () => {
  await expect.poll(() => isOnline(leader)).toBe(false);
  const keys = await Promise.all(Array.from({ length: 6 }, () => leader.file('shop')));
  const race = async ({ db }) => {
    const { id: runnerId } = await db.runner.findFirstOrThrow();
    const tickets = await db.ticket.findMany({ where: { key: { in: keys } } });
    const place = (ticket, slot, seat) =>
      createRuns(db, [{ ...ticket, ticketId: ticket.id, runnerId, slot, seat }]).catch(() => []);
    const forOneSlot = await Promise.all(tickets.map((ticket, index) => place(ticket, 1, index + 1)));
    expect(forOneSlot.flat()).toHaveLength(1);
    const loser = tickets.find(({ key }) => key !== forOneSlot.flat()[0].key);
    expect((await Promise.all([2, 3, 4, 5].map((slot) => place(loser, slot, 10 + slot)))).flat()).toHaveLength(1);
  };
  await withStore(leader.home, race, env);
  for (const key of keys) await leader.act(key, 'cancel');
});

test('a pull request is opened once, and polled by one server', async () => {
  const github = await startGitHubFake({ token: leader.token });
  github.grants.set(follower.token, github.grants.get(leader.token));
  onTestFinished(() => github.close());
  const repository = await github.createRepository('acme/till');
  const runner = await connect(follower);
  await leader.api('POST /projects', { body: { source: repository.cloneUrl, apiUrl: github.apiUrl } });
  const key = await follower.file('till');
  const run = await runner.claimNext();
  const head = await commitFiles(repository.checkout, { a: 'a' }, 'Fix it');
  await git(repository.checkout, 'push', repository.bare, `HEAD:refs/heads/${(await leader.ticket(key)).branch}`);
  await run.finish(outcomes.pushed(head));
  await follower.reaches(key, { state: 'in_review' });
  const count = (operation, { token }) =>
    github.requests.filter((one) => one.operation === operation && one.headers.authorization.endsWith(token)).length;
  await expect.poll(() => count('graphql', leader)).toBeGreaterThan(3);
  expect([count('pulls/create', leader), count('pulls/create', follower), count('graphql', follower)]).toEqual([
    1, 0, 0,
  ]);
  await follower.act(key, 'decline');
  await follower.reaches(key, { pullRequest: { state: 'closed' } });
  for (const { token } of [leader, follower]) expect(JSON.stringify(logged)).not.toContain(token);
});

test('an issue gets one ticket, though its webhook reaches both servers and a former leader goes on with it', async () => {
  const runner = await connect(follower);
  const params = { name: 'shop', kind: 'generic' };
  const { secret, webhookUrl } = await follower.api('PUT /projects/:name/trackers/:kind', { params, body: {} });
  const body = JSON.stringify({ key: 'OPS-1', title: 'Disk is full', updatedAt: '2024-01-01T10:00:00Z' });
  const headers = { 'x-slipway-signature': `sha256=${createHmac('sha256', secret).update(body).digest('hex')}` };
  const post = ({ url }) => fetch(url + new URL(webhookUrl).pathname, { method: 'POST', body, headers });
  expect((await post(follower)).status).toBe(200);
  await Promise.all([post(leader), post(follower)]);
  const run = await runner.claimNext();
  await expect
    .poll(() => follower.api('GET /projects/:name/trackers/:kind/deliveries', { params }))
    .toMatchObject({ items: [{ outcome: 'started', copies: 3, ticket: run.ticket.key }] });

  const fileAgain = async ({ db }) => {
    const row = await db.tracker.findFirstOrThrow({ include: withProject });
    const { snapshot } = await db.trackedIssue.findFirstOrThrow();
    await expect(fileIssue({ context: { db }, row }, snapshot, 'ann', null)).rejects.toThrow(Overtaken);
    expect(await db.ticket.count({ where: { title: 'Disk is full' } })).toBe(1);
  };
  await withStore(leader.home, fileAgain, env);
  await run.finish(outcomes.unchanged);
});

test('metrics need their token, and count tickets, waits, starts and sweeps', async () => {
  expect((await scrape(leader, leader.adminToken)).status).toBe(401);
  const runner = await connect(follower);
  await leader.file('shop');
  const run = await runner.claimNext();
  const steps = [{ name: 'fetch', ms: 250 }];
  await runner.call('updateRun', { ...run.lease, start: { worktree: 'new', layer: 'hit', method: 'copy', steps } });
  const sweep = { trigger: 'schedule', dryRun: false, startedAt: new Date().toISOString(), ms: 1, bytesFreed: 7 };
  await runner.call('reportSweep', {
    ...sweep,
    removed: [{ ticket: 'A-1', bytes: 7 }],
    kept: [],
    unmanaged: [],
    warnings: [],
  });

  const text = await metricsOf(follower);
  expect(text.split('\n')).toEqual(
    expect.arrayContaining([
      'slipway_tickets{state="running"} 1',
      'slipway_slots{state="busy"} 1',
      'slipway_slots{state="free"} 1',
      'slipway_start_seconds_sum{worktree="new"} 0.25',
      'slipway_layer_attachments_total{method="copy"} 1',
      'slipway_swept_bytes_total 7',
    ]),
  );
  expect(text).toMatch(/^slipway_queue_wait_seconds_count [1-9]/m);
  await run.finish(outcomes.unchanged);
});

test('a job that was lost with Redis is delivered all the same, and readiness follows Redis', async () => {
  const runner = await connect(follower);
  const key = await leader.file('shop');
  await expect.poll(() => services.redis.command('KEYS', '*:run-*')).not.toBe('');
  await services.redis.stop();
  await expect.poll(() => readiness(follower)).toBe(503);
  expect((await fetch(`${follower.url}/healthz`)).status).toBe(200);
  const filedMeanwhile = await follower.file('shop');
  await services.redis.start();

  const runs = [await runner.claimNext(), await runner.claimNext()];
  expect(new Set(runs.map(({ ticket }) => ticket.key))).toEqual(new Set([key, filedMeanwhile]));
  await services.redis.wipe();
  for (const run of runs) await run.finish(outcomes.unchanged);
  await expect.poll(() => readiness(follower)).toBe(200);
});

test('a run outlives a restart of PostgreSQL, in which its runner is told to repeat its calls', async () => {
  const runner = await connect(follower);
  const key = await leader.file('shop');
  const run = await runner.claimNext();
  await services.postgres.stop();
  expect(await readiness(leader)).toBe(503);
  await expect(leader.ticket(key)).rejects.toMatchObject({ code: 'database-stopped' });
  const events = [{ at: 1, event: { type: 'notice', level: 'warning', text: 'Still here.' } }];
  await Promise.all(
    [run.finish(outcomes.unchanged), runner.call('appendEvents', { ...run.lease, from: 0, events })].map((call) =>
      expect(call).rejects.toMatchObject({ code: 'disconnected' }),
    ),
  );
  await services.postgres.start();

  await run.finish(outcomes.unchanged);
  expect(await leader.ticket(key)).toMatchObject({ state: 'needs_input', run: { attempt: 1 } });
  await expect.poll(async () => Number(await leads(leader)) + Number(await leads(follower))).toBe(1);
  if (await leads(follower)) [leader, follower] = [follower, leader];
});

test('a stopping server finishes its requests and is not ready, and the other takes the lead without repeating a notification', async () => {
  const runner = await connect(follower);
  // It answers none until it has two, so the first is still being sent when the lead changes.
  const [notified, responses] = [[], []];
  const receiver = await serveOnLoopback(async (request, response) => {
    notified.push((await json(request)).data.ticket.key);
    if (responses.push(response) > 1) for (const one of responses) one.end();
  });
  onTestFinished(() => receiver.close());
  await follower.api('POST /destinations', { body: { name: 'team', kind: 'webhook', url: receiver.url } });
  const key = await leader.file('shop');
  await (await runner.claimNext()).finish(outcomes.pushed());
  await expect.poll(() => notified).toEqual([key]);
  let answer;
  runner.script.readDiff = () => new Promise((resolve) => (answer = resolve));
  const reading = leader.api('GET /tickets/:key/diff', { params: { key } });
  await expect.poll(() => answer).toBeDefined();

  const closing = leader.close();
  await expect.poll(() => readiness(leader)).toBe(503);
  answer({ base: null, head: null, files: [], patch: 'late', truncated: false });
  expect(await reading).toMatchObject({ patch: 'late' });
  await closing;

  const next = await follower.file('shop');
  await (await runner.claimNext()).finish(outcomes.failed());
  expect(await leads(follower)).toBe(true);
  await expect.poll(() => notified).toEqual([key, next]);
});

test('a wrong key, half a configuration and a database of some other program are refused', async () => {
  const foreign = await services.postgres.createDatabase();
  await runSql(foreign, 'CREATE TABLE customers (id int)');
  const withPassword = new URL('no_such_database', env.DATABASE_URL.replace('slipway@', 'slipway:hunter2@')).href;
  const refusals = [
    [{ SLIPWAY_KEY: randomBytes(32).toString('hex') }, 'wrong-key'],
    [{ SLIPWAY_KEY: '' }, 'wrong-key'],
    [{ SLIPWAY_KEY: 'short' }, 'key-damaged'],
    [{ REDIS_URL: '' }, 'invalid-service-url'],
    [{ DATABASE_URL: 'hunter2' }, 'invalid-service-url'],
    [{ DATABASE_URL: withPassword }, 'database-unusable'],
    [{ DATABASE_URL: foreign }, 'database-foreign'],
  ];
  for (const [own, code] of refusals) {
    const error = await start(own).catch((refusal) => refusal);
    expect(error).toMatchObject({ code });
    expect(error.message + error.nextStep).not.toContain('hunter2');
  }
  expect(await runSql(foreign, `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`)).toBe('customers');
});
