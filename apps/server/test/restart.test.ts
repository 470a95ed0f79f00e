import { fork } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readdir, readFile, rm, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { openStore } from '@slipway/store/store';
import { findProgram } from '@slipway/system/programs';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { commitFiles, git, temporaryFolder } from '@slipway/testkit/repositories';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { issueToken } from '../src/auth/tokens.ts';
import { clientOf, connectRunner, HEAD, outcomes, startTestServer } from './harness.ts';

// These tests build on one home, in order, and each starts its database more than once.
vi.setConfig({ testTimeout: 300_000 });

const token = 'ghp_restartRestart';
let home;
beforeAll(async () => void (home = await temporaryFolder()));

function spawnServer(env = process.env) {
  const child = fork(path.join(import.meta.dirname, 'serve.ts'), [home], { execArgv: ['--import', 'tsx'], env });
  const exited = once(child, 'exit');
  const kill = async () => {
    child.kill('SIGKILL');
    await exited;
  };
  onTestFinished(kill);
  return { ready: once(child, 'message').then(([server]) => ({ ...server, ...clientOf(server) })), exited, kill };
}

async function start(options = {}) {
  const server = await startTestServer({ home, ...options });
  onTestFinished(() => server.close());
  return server;
}

async function withDatabase(work) {
  const store = await openStore(path.join(home, 'server'), { onMaintenanceError: expect.unreachable });
  return work(store).finally(() => store.close());
}

test('a kill while the database is first made is survived', async () => {
  // This tar kills the server, and goes on to leave a part of the database.
  const programs = await temporaryFolder();
  const tar = `#!/bin/sh
kill -9 $PPID
exec ${findProgram('tar')} --exclude=global "$@"
`;
  await writeFile(path.join(programs, 'tar'), tar, { mode: 0o755 });
  const { exited } = spawnServer({ ...process.env, PATH: `${programs}:${process.env.PATH}` });
  expect(await exited).toEqual([null, 'SIGKILL']);
  const database = path.join(home, 'server/database');
  await expect.poll(() => existsSync(path.join(database, 'base')), { interval: 2 }).toBe(true);
  expect(existsSync(`${database}.unfinished`)).toBe(true);
  expect(await (await start()).api('GET /projects')).toEqual([]);
});

test('a home or a port that is in use is refused, and no database is made', async () => {
  const server = await start();
  const port = Number(new URL(server.url).port);
  await expect(startTestServer({ home, port })).rejects.toMatchObject({ code: 'home-in-use' });
  const other = await temporaryFolder();
  await expect(startTestServer({ home: other, port })).rejects.toMatchObject({ code: 'port-in-use' });
  expect(await readdir(path.join(other, 'server'))).toEqual(['lock']);
});

test('after kill -9 every ticket goes on, to exactly one pull request', async () => {
  const github = await startGitHubFake({ token });
  onTestFinished(() => github.close());
  const repository = await github.createRepository('acme/shop');
  const { ready, kill } = spawnServer();
  const first = await ready;
  let runner = await connectRunner(first);
  await first.api('POST /projects', { body: { source: repository.cloneUrl, apiUrl: github.apiUrl, token } });

  const publishing = await first.file('shop');
  const head = await commitFiles(repository.checkout, { a: 'a' }, 'Fix it');
  await git(repository.checkout, 'push', repository.bare, `HEAD:refs/heads/${(await first.ticket(publishing)).branch}`);
  github.inject({ kind: 'hang', operation: 'pulls/create' });
  await (await runner.claimNext()).finish(outcomes.pushed(head));
  await expect.poll(() => github.requests.at(-1).operation).toBe('pulls/create');
  const running = await first.file('shop');
  const { lease } = await runner.claimNext();
  const [assigned, waiting] = [await first.file('shop'), await first.file('shop')];
  await kill();

  const server = await start();
  expect(server.adminToken).toBe(first.adminToken);
  await server.reaches(publishing, { state: 'in_review' });
  expect(github.pullRequests).toHaveLength(1);

  runner = await connectRunner(server, { leases: [lease] });
  await runner.call('finishRun', { ...lease, outcome: outcomes.unchanged });
  expect(await server.ticket(running)).toMatchObject({ state: 'needs_input', run: { attempt: 1 } });
  for (const key of [assigned, waiting]) {
    await (await runner.claim(key)).finish(outcomes.unchanged);
  }
  await server.act(publishing, 'decline');
  await server.reaches(publishing, { pullRequest: { state: 'closed' } });
});

test("a lost job is added again, and a runner cannot touch another's run", async () => {
  let server = await start();
  await connectRunner(server);
  const key = await server.file('shop');
  const { run } = await server.reaches(key, { run: { state: 'queued' } });
  const lease = { runId: run.id, attempt: 1 };
  await server.close();

  const otherToken = await withDatabase(async ({ db }) => {
    expect(await db.$executeRaw`DELETE FROM bullmq.job`).toBeGreaterThan(0);
    const { id } = await db.runner.create({ data: { name: 'other' } });
    return issueToken(db, { kind: 'runner', subject: id });
  });

  server = await start();
  const other = await connectRunner({ url: server.url, localRunnerToken: otherToken }, { leases: [lease] });
  expect((await other.call('moveToActive', { token: 'other-token' }))[0]).toBeNull();
  expect(await other.call('claimRun', lease)).toBeNull();
  const own = await (await connectRunner(server)).claimNext();
  expect(own.lease).toEqual(lease);

  expect(await other.call('heartbeat', { leases: [lease] })).toEqual(['lost']);
  await other.call('updateRun', { ...lease, pushedHead: HEAD });
  await other.call('finishRun', { ...lease, outcome: outcomes.pushed() });
  await expect(other.call('appendEvents', { ...lease, from: 0, events: [] })).rejects.toMatchObject({
    code: 'unknown-run',
  });
  expect(await server.ticket(key)).toMatchObject({ state: 'running', head: null });
  await own.finish(outcomes.unchanged);
});

test("no token is in the database's files, and without the key file a ticket says why it cannot run", async () => {
  let server = await start();
  await server.close();
  const folder = path.join(home, 'server');
  const found = new Set();
  for (const name of await readdir(folder, { recursive: true })) {
    if (!(await stat(path.join(folder, name))).isFile()) continue;
    const bytes = await readFile(path.join(folder, name));
    for (const text of ['Fix the cart', token, server.adminToken, server.localRunnerToken]) {
      if (bytes.includes(text)) found.add(text);
    }
  }
  expect([...found]).toEqual(['Fix the cart']);
  expect((await stat(path.join(folder, 'key'))).mode & 0o777).toBe(0o600);

  const { adminToken } = server;
  await rm(path.join(folder, 'key'));
  const refusal = await start().catch((error) => error);
  expect(refusal).toMatchObject({ code: 'wrong-key' });
  expect(existsSync(path.join(folder, 'key'))).toBe(false);
  server = await start({ env: { SLIPWAY_LOST_KEY: /SLIPWAY_LOST_KEY=(\w+)/.exec(refusal.nextStep)[1] } });
  await expect(clientOf({ url: server.url, adminToken }).api('GET /session')).rejects.toMatchObject({
    code: 'unauthorized',
  });
  const runner = await connectRunner(server);
  const key = await server.file('shop');
  expect(await runner.call('claimRun', (await runner.takeJob()).lease)).toBeNull();
  expect(await server.ticket(key)).toMatchObject({ state: 'failed', error: { code: 'secret-unreadable' } });
});
