import { readFile, stat } from 'node:fs/promises';
import path from 'node:path';
import { startGitServer } from '@slipway/testkit/git-server';
import { startRelay } from '@slipway/testkit/relay';
import { git } from '@slipway/testkit/repositories';
import { joinRunner } from '@slipway/testkit/runner';
import { startSlipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { agentOutput, changedFiles, createHolds, expectRefusal } from '../cli/support.ts';

let server, relay, host, repository, holds, laptop, desktop;
let afterPush = async () => {};

const file = async (command, fields = {}) =>
  (await server.api('POST /tickets', { body: { project: 'shop', title: 'Work', command, ...fields } })).key;
const setMode = (name, mode) => server.api('PUT /runners/:name/mode', { params: { name }, body: { mode } });
const runsOf = async (key) => (await server.api('GET /tickets/:key/history', { params: { key } })).runs;
const prints = (key, text) => expect.poll(() => agentOutput(server, key)).toContain(text);
const isOnline = async (name) => (await server.api('GET /runners')).find((runner) => runner.name === name).online;

/** Has the laptop start the ticket, without tying it there. */
async function startOnLaptop(command) {
  await setMode('desktop', 'paused');
  const key = await file(command);
  await server.waitFor(key, ({ state }) => state !== 'queued');
  return key;
}

beforeAll(async () => {
  [server, host, holds] = await Promise.all([
    startSlipway({ slots: 0, env: { SLIPWAY_GRACE_SECONDS: '3' } }),
    startGitServer({ afterPush: () => afterPush() }),
    createHolds(),
  ]);
  [relay, repository] = await Promise.all([startRelay(server.url), host.createRepository('shop')]);
  const { env } = holds;
  [laptop, desktop] = await Promise.all([
    joinRunner(server, { name: 'laptop', env, url: relay.url, settings: { labels: 'portable', spares: 0 } }),
    joinRunner(server, { name: 'desktop', env, settings: { spares: 0 } }),
  ]);
  await server.api('POST /projects', { body: { source: repository.cloneUrl } });
});
afterAll(async () => {
  await Promise.all([laptop?.stop(), desktop?.stop()]);
  await Promise.all([server.stop(), relay.close(), host.close()]);
});

test('a runner that has joined says what it is, and keeps its credential private', async () => {
  expect((await server.json('runner', 'list')).find(({ name }) => name === 'laptop')).toMatchObject({
    ...{ owner: 'admin', online: true, mode: 'active', platform: `linux-${process.arch}`, sandbox: 'bubblewrap' },
    ...{ agents: ['acp', 'command'], labels: ['portable'], version: expect.stringMatching(/^\d/) },
  });
  expect((await stat(path.join(laptop.home, 'runner/credential.json'))).mode & 0o077).toBe(0);
  expect(await server.json('runner', 'invite')).toMatchObject({ url: server.url, token: expect.any(String) });
});

test('a runner that is cut off goes on, and its transcript and result arrive once', async () => {
  const key = await startOnLaptop('echo before; hold cut; echo after; echo done > cut.txt');
  await prints(key, 'holding cut');
  relay.cut();
  await server.waitFor(key, ({ waiting }) => waiting?.code === 'runner-offline');
  await holds.release('cut');
  const [{ id }] = await runsOf(key);
  const journal = path.join(laptop.home, `runner/journal/${id}@1/events.jsonl`);
  await expect.poll(() => readFile(journal, 'utf8')).toContain('"push"');
  relay.mend();

  const ticket = await server.waitFor(key);
  expect(ticket).toMatchObject({ state: 'in_review', run: { id, attempt: 1, agent: 'command' } });
  expect(await agentOutput(server, key)).toEqual(['before', 'holding cut', 'after']);
  expect(await changedFiles(repository.bare, ticket.branch)).toEqual(['cut.txt']);
});

test('a frozen runner loses its ticket after the grace period, cannot publish, and keeps its work', async () => {
  const key = await startOnLaptop('hold frozen; mktemp -p . work.XXXXXX');
  await prints(key, 'holding frozen');
  laptop.freeze();
  await holds.release('frozen');
  await setMode('desktop', 'active');
  const ticket = await server.waitFor(key);
  expect(ticket).toMatchObject({ state: 'in_review', run: { runner: 'desktop', attempt: 1, reason: 'first' } });

  laptop.thaw();
  const made = async () => (await agentOutput(server, key)).filter((text) => text.startsWith('./work.'));
  await expect.poll(made).toHaveLength(2);
  const loss = () => server.api('GET /worktrees/:key/loss', { params: { key: `${key}@laptop` } }).catch(() => null);
  const kinds = async () => (await loss())?.holds.map(({ kind }) => kind).join();
  await expect.poll(kinds).toMatch(/untracked-files|unpushed-commits/);
  expect(await git(repository.bare, 'rev-parse', ticket.branch)).toBe(ticket.head);
  expect(await changedFiles(repository.bare, ticket.branch)).toEqual([(await made())[0].slice(2)]);
  expect(await server.waitFor(key)).toMatchObject({ state: 'in_review', head: ticket.head });
});

test('a push that the server never heard of is carried on by the successor', async () => {
  await expect.poll(() => isOnline('laptop')).toBe(true);
  const pushed = new Promise((resolve) => (afterPush = async () => resolve(relay.cut())));
  const key = await startOnLaptop('echo same > late.txt');
  await pushed;
  afterPush = async () => {};
  await setMode('desktop', 'active');
  const ticket = await server.waitFor(key);
  relay.mend();
  expect(ticket).toMatchObject({ state: 'in_review', run: { runner: 'desktop' } });
  expect(await git(repository.bare, 'rev-parse', ticket.branch)).toBe(ticket.head);
  expect(await changedFiles(repository.bare, ticket.branch)).toEqual(['late.txt']);
});

test('its owner drains it from the machine, and the ticket goes on elsewhere with its files', async () => {
  await expect.poll(() => isOnline('laptop')).toBe(true);
  const key = await startOnLaptop('[ -e half.txt ] || { echo 1 > half.txt; hold drain; exit 1; }; echo 2 > whole.txt');
  await prints(key, 'holding drain');
  await setMode('desktop', 'active');
  expect(await laptop.json('runner', 'drain')).toMatchObject({ name: 'laptop', mode: 'draining' });
  const ticket = await server.waitFor(key);
  expect(ticket).toMatchObject({ state: 'in_review', run: { runner: 'desktop' } });
  expect(await changedFiles(repository.bare, ticket.branch)).toEqual(['half.txt', 'whole.txt']);
});

test('a removed runner stops and says why, and its worktrees stay listed', async () => {
  await server.json('runner', 'remove', 'laptop');
  expect(await laptop.ended()).toMatchObject({ exitCode: 78, stderr: expect.stringContaining('was removed') });
  expectRefusal(await laptop.cli('runner', 'resume', '--json'), /was removed/);
  const worktrees = await server.api('GET /worktrees', { query: {} });
  expect(worktrees.filter(({ runner }) => runner === 'laptop')).toHaveLength(4);
});

test('`runner install` writes a unit that systemd accepts, with no secret in it, and keeps what runs need', async () => {
  const env = {
    ANTHROPIC_API_KEY: 'sk-not-a-real-key',
    OPENAI_API_KEY: 'another',
    PIP_INDEX_URL: 'https://pip.example.com/simple',
    CARGO_HOME: '/opt/cargo',
    RUSTUP_HOME: '/opt/rustup',
  };
  const { file: unit } = JSON.parse(
    (await desktop.cliWith({ env }, 'runner', 'install', '--no-start', '--json')).stdout,
  );
  expect(await desktop.exec('systemd-analyze', ['verify', unit])).toMatchObject({ exitCode: 0, stderr: '' });
  expect(await readFile(unit, 'utf8')).toMatch(/^Delegate=yes$/m);
  expect(await readFile(unit, 'utf8')).not.toContain(env.ANTHROPIC_API_KEY);
  expect(JSON.parse(await readFile(path.join(desktop.home, 'runner/environment.json'), 'utf8'))).toEqual(env);
});
