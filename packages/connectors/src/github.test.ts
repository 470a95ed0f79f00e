import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { inspect } from 'node:util';
import { SlipwayError } from '@slipway/contract/errors';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { sendJson, serveOnLoopback } from '@slipway/testkit/loopback';
import { commitFiles, git, temporaryFolder } from '@slipway/testkit/repositories';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectHost } from './connect.ts';
import { readAppKey } from './github-app-key.ts';
import { findGitHubToken, receivingHost } from './github-token.ts';
import { RetryLaterError } from './retry-later.ts';

const token = 'ghp_fakeTokenForTests';
let github;
let repository;
let branches = 0;
let commits = 0;
beforeAll(async () => {
  github = await startGitHubFake({ token });
  repository = await github.createRepository('acme/shop');
  await git(repository.checkout, 'switch', '--detach');
  await commitFiles(repository.checkout, { 'work.txt': 'work' }, 'Work');
});
afterEach(() => {
  Object.assign(repository, { access: 'write', drafts: 'supported', archived: false });
  vi.useRealTimers();
  vi.unstubAllEnvs();
});
afterAll(() => github.close());

const connect = ({ token: credential = token, ...options } = {}) =>
  connectHost({ kind: 'github', remote: repository.cloneUrl, apiUrl: null, credential, ...options }).host;
const pullsOf = ({ branch }) => github.pullRequests.filter((pull) => pull.branch === branch);

async function pushWork(branch = `slipway/work-${++branches}`) {
  await commitFiles(repository.checkout, { [`${branch}.txt`]: `Version ${++commits}` }, 'More work');
  await git(repository.checkout, 'push', 'origin', `HEAD:refs/heads/${branch}`);
  return { branch, target: 'main', title: 'Add a cart', body: 'First summary' };
}

async function failureOf(promise) {
  const error = await promise.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(SlipwayError);
  expect(error.nextStep).not.toBe('');
  expect(inspect(error, { depth: 10 })).not.toContain(token);
  return error;
}

describe('ensurePullRequest', () => {
  test('opens one draft, and writes nothing when repeated', async () => {
    const draft = await pushWork();
    const pull = await connect().ensurePullRequest(draft);
    const head = await git(repository.bare, 'rev-parse', draft.branch);
    expect(pull).toEqual({ number: pull.number, url: pullsOf(draft)[0].url, draft: true, state: 'open', head });
    const seen = github.requests.length;
    expect(await connect().ensurePullRequest(draft)).toEqual(pull);
    expect(github.requests.slice(seen).map(({ method }) => method)).toEqual(['GET', 'GET']);
  });

  test('calls at the same time share one pull request', async () => {
    const draft = await pushWork();
    const pulls = await Promise.all([1, 2, 3].map(() => connect().ensurePullRequest(draft)));
    expect(pulls.map(({ number }) => number)).toEqual(Array(3).fill(pullsOf(draft)[0].number));
    expect(pullsOf(draft)).toHaveLength(1);
  });

  test.each([
    ['lose-reply', 'open', async () => {}],
    ['cut-reply', 'open', async () => {}],
    ['lose-reply', 'closed', (number) => github.decline(number)],
    ['lose-reply', 'merged', (number) => github.merge(number)],
    ['lose-reply', 'closed', (_, branch) => git(repository.bare, 'branch', '-D', branch)],
  ])('after %s there is no second one, when the first is %s', async (kind, state, act) => {
    const draft = await pushWork();
    const host = connect();
    github.inject({ kind, operation: 'pulls/create' });
    expect(await failureOf(host.ensurePullRequest(draft))).toBeInstanceOf(RetryLaterError);
    await act(pullsOf(draft)[0].number, draft.branch);
    expect(await host.ensurePullRequest(draft)).toMatchObject({ state });
    expect(pullsOf(draft)).toHaveLength(1);
  });

  test('a list that lags is waited for', async () => {
    const draft = await pushWork();
    const pull = await connect().ensurePullRequest(draft);
    github.inject({ kind: 'stale-list', operation: 'pulls/list', times: 3 });
    expect(await failureOf(connect().ensurePullRequest(draft))).toBeInstanceOf(RetryLaterError);
    expect(await connect().ensurePullRequest(draft)).toEqual(pull);
  });

  test('new work after a decline gets a new pull request', async () => {
    const draft = await pushWork();
    await github.decline((await connect().ensurePullRequest(draft)).number);
    await connect().ensurePullRequest(await pushWork(draft.branch));
    expect(pullsOf(draft).map(({ state }) => state)).toEqual(['closed', 'open']);
  });

  test("an update keeps a person's title, notes, target and readiness", async () => {
    const draft = await pushWork();
    const host = connect();
    await host.ensurePullRequest(draft);
    await host.ensurePullRequest({ ...draft, title: 'Add a basket' });
    const [pull] = pullsOf(draft);
    expect(pull.title).toBe('Add a basket');
    const body = `Above\n\n${pull.body}\n\nBelow`.replaceAll('\n', '\r\n');
    Object.assign(pull, { title: 'feat: basket', body, target: 'release', draft: false });
    expect(await host.ensurePullRequest({ ...draft, body: 'Second $& summary' })).toMatchObject({ draft: false });
    expect(pullsOf(draft)).toMatchObject([{ title: 'feat: basket', target: 'release' }]);
    expect(pull.body.replace(/<!--.*?-->\s*/g, '')).toBe('Above\n\nSecond $& summary\n\nBelow');
  });

  test("long text is cut to GitHub's limits, between characters", async () => {
    const draft = await pushWork();
    await connect().ensurePullRequest({ ...draft, title: '👩‍👩‍👧'.repeat(100), body: '字😀'.repeat(100_000) });
    const [{ title, body }] = pullsOf(draft);
    expect(title).toBe(`${'👩‍👩‍👧'.repeat(31)}…`);
    expect(body.length).toBeGreaterThan(65_000);
    expect(body).not.toMatch(/\p{Cs}/u);
  });

  test.each([
    ['drafts-unsupported', { drafts: 'refused' }, {}, 0],
    ['drafts-unsupported', { drafts: 'ignored' }, {}, 1],
    ['token-not-allowed', { access: 'read' }, {}, 0],
    ['repository-archived', { archived: true }, {}, 0],
    ['target-missing', {}, { target: 'gone' }, 0],
    ['branch-missing', {}, { branch: 'gone' }, 0],
    ['no-changes', {}, { branch: 'main' }, 0],
  ])('fails for good with %s given %j %j', async (code, settings, fields, opened) => {
    const draft = { ...(await pushWork()), ...fields };
    Object.assign(repository, settings);
    expect(await failureOf(connect().ensurePullRequest(draft))).toMatchObject({ code, name: 'SlipwayError' });
    expect(pullsOf(draft)).toHaveLength(opened);
  });
});

test('reading is conditional, sees a merge, and closing leaves a merge alone', async () => {
  const host = connect();
  const pull = await host.ensurePullRequest(await pushWork());
  expect([await host.readPullRequest(pull.number), await host.readPullRequest(pull.number)]).toEqual([pull, pull]);
  expect(github.requests.slice(-2).map(({ status }) => status)).toEqual([200, 304]);
  await github.merge(pull.number);
  expect(await host.readPullRequest(pull.number)).toMatchObject({ state: 'merged', head: pull.head });
  expect(await host.ensureClosed(pull.number)).toMatchObject({ state: 'merged' });
  expect(github.requests.at(-1).method).toBe('GET');
  const other = await host.ensurePullRequest(await pushWork());
  expect(await host.ensureClosed(other.number)).toMatchObject({ state: 'closed' });
  expect(github.pullRequests.at(-1).state).toBe('closed');
});

test.each(['refused', 'ignored'])(
  'where drafts are %s, a project may take an ordinary pull request',
  async (drafts) => {
    repository.drafts = drafts;
    const draft = { ...(await pushWork()), drafts: 'preferred' };
    expect(await connect().ensurePullRequest(draft)).toMatchObject({ draft: false, state: 'open' });
    expect(pullsOf(draft)).toHaveLength(1);
  },
);

test('a token that may not read check runs gets the failed jobs from Actions, and resolved threads are told', async () => {
  const { permissions } = github.grants.get(token);
  const { number, head } = await connect().ensurePullRequest(await pushWork());
  permissions.checks = undefined;
  onTestFinished(() => void (permissions.checks = 'read'));
  github.setCheck(head, { name: 'test', conclusion: 'failure', log: 'Expected 2' });
  github.setCheck(head, { name: 'other', conclusion: 'cancelled', log: '' });
  expect((await connect().readCi(head)).failures).toMatchObject([{ name: 'test', log: 'Expected 2' }]);

  const comments = Array.from({ length: 101 }, (_, index) => ({ path: 'a', line: index + 1, body: 'Why?' }));
  github.review(number, { author: 'ann', comments });
  github.pullRequests[number - 1].threads[100].resolved = true;
  const { threads } = await connect().readFeedback(number);
  expect([threads.length, threads.filter(({ isResolved }) => isResolved)]).toMatchObject([101, [{ line: 101 }]]);
});

describe('as an App', () => {
  let app;
  beforeAll(() => void (app = github.installApp(['acme/shop', 'acme/blog'])));
  const asApp = (fields = {}, remote = repository.cloneUrl) =>
    connectHost({ kind: 'github', remote, apiUrl: null, credential: { ...app, ...fields } });

  test('a push token reaches one repository and only its contents, and tokens are renewed before they end', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const connection = asApp();
    const first = await connection.app.token('push');
    expect(github.grants.get(first.token)).toMatchObject({ repositories: ['shop'], expiresAt: first.expiresAt });
    expect(github.grants.get(first.token).permissions).toEqual({ contents: 'write' });
    expect(await connection.app.token('push')).toEqual(first);
    await connection.host.checkAccess();
    vi.advanceTimersByTime(61 * 60_000);
    await expect(connect({ token: first.token }).checkAccess()).rejects.toMatchObject({ code: 'bad-token' });
    expect((await connection.app.token('push')).token).not.toBe(first.token);
    await connection.host.checkAccess();
  });

  test('a wrong id, a missing installation and a missing permission are each named', async () => {
    expect(await failureOf(asApp({ id: '1' }).host.checkAccess())).toMatchObject({ code: 'bad-app-key' });
    const elsewhere = asApp({}, `${github.url}/acme/other.git`);
    expect(await failureOf(elsewhere.host.checkAccess())).toMatchObject({ code: 'app-not-installed' });
    const connection = asApp();
    const failed = async () => (await connection.test('main')).flatMap(({ problem }) => problem?.nextStep ?? []);
    app.permissions.contents = 'read';
    expect(await failed()).toEqual([expect.stringContaining('Contents: write')]);
    app.permissions.contents = 'write';
    expect(await failed()).toEqual([]);
  });

  test('its key is read however it was pasted', () => {
    const pem = app.privateKey;
    const pasted = ['\r\n', '\\n', ' ', '\n    '].map((end) => `\uFEFF"${pem.replaceAll('\n', end)}"`);
    expect(new Set([pem, readAppKey(pem), ...pasted].map(readAppKey)).size).toBe(1);
    for (const text of ['', pem.slice(0, 900), token]) expect(() => readAppKey(text)).toThrow('RSA key in PEM form');
  });
});

describe('failures', () => {
  test('checkAccess names what is wrong with the token', async () => {
    await connect({ token: `${token}\n`, apiUrl: `${github.apiUrl}/` }).checkAccess();
    for (const wrong of ['', `${token}x`, `${token}\nsecond line`]) {
      expect(await failureOf(connect({ token: wrong }).checkAccess())).toMatchObject({ code: 'bad-token' });
    }
    repository.access = 'none';
    expect((await failureOf(connect().checkAccess())).message).toContain('does not show acme/shop');
  });

  test.each([
    [{ kind: 'rate-limit', seconds: 600 }, 600],
    [{ kind: 'secondary-rate-limit', seconds: 30 }, 30],
    [{ kind: 'secondary-rate-limit' }, 60],
  ])('%j keeps every request back for %i s', async (fault, seconds) => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const host = connect();
    github.inject(fault);
    const error = await failureOf(host.checkAccess());
    expect((error.retryAt - Date.now()) / 1000).toBeCloseTo(seconds, -1);
    const seen = github.requests.length;
    expect(await failureOf(host.readPullRequest(1))).toMatchObject({ code: 'rate-limited' });
    expect(github.requests).toHaveLength(seen);
    vi.setSystemTime(error.retryAt);
    await host.checkAccess();
  });

  test('an outage is waited out for longer each time', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    const host = connect();
    github.inject({ kind: 'outage', times: 3 });
    for (const wait of [1000, 2000, 4000])
      expect((await failureOf(host.checkAccess())).retryAt - Date.now()).toBe(wait);
    await host.checkAccess();
  });

  test('a request that hangs times out', async () => {
    onTestFinished(github.inject({ kind: 'hang' }));
    const error = await failureOf(connect({ timeoutMs: 100 }).checkAccess());
    expect(error).toMatchObject({ name: 'RetryLaterError', message: expect.stringContaining('timeout') });
  });

  test.each([
    ['unexpected-reply', 200, '<html>', {}],
    ['code-host-refused', 400, { message: `Bad header: token ${token}` }, {}],
    ['token-not-allowed', 403, { message: 'SAML' }, { 'x-github-sso': 'required' }],
  ])('%s from a server that answers %i', async (code, status, body, headers) => {
    const server = await serveOnLoopback(async (_, response) => sendJson(response, status, body, headers));
    onTestFinished(server.close);
    expect(await failureOf(connect({ apiUrl: server.url }).checkAccess())).toMatchObject({ code });
  });

  test('HTTPS_PROXY is used', async () => {
    const tunnels = [];
    const proxy = createServer().on('connect', ({ url }, socket) => {
      tunnels.push(url);
      socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void proxy.close());
    vi.stubEnv('https_proxy', `http://127.0.0.1:${proxy.address().port}`).stubEnv('no_proxy', '');
    await failureOf(connect({ apiUrl: github.apiUrl.replace('http:', 'https:') }).checkAccess());
    expect(tunnels).toEqual([new URL(github.url).host]);
  });
});

test.each(['/srv/acme/shop.git', 'https://github.com/acme', 'https://github.com/acme/shop/pull/1', 'git@host:../..'])(
  '%s is no GitHub repository',
  (remote) => expect(() => connect({ remote })).toThrow('does not name a GitHub repository'),
);

test('a token that is meant for the host comes first', async () => {
  const PATH = await temporaryFolder();
  const find = (env, host = 'github.com') => findGitHubToken(host, { PATH, ...env });
  expect(await find({})).toBeUndefined();
  await writeFile(`${PATH}/gh`, '#!/bin/sh\necho "$GITHUB_TOKEN$GH_TOKEN$*"; exit ${STATUS:-0}\n', { mode: 0o755 });
  const cloud = { GITHUB_TOKEN: 'a\n', GH_TOKEN: 'b' };
  expect(await find({ ...cloud, GH_ENTERPRISE_TOKEN: 'e' })).toBe('a');
  expect(await find(cloud, 'acme.ghe.com')).toBe('a');
  expect(await find({ ...cloud, GH_ENTERPRISE_TOKEN: 'e' }, 'code.example.com')).toBe('e');
  expect(await find({ ...cloud, GITHUB_ENTERPRISE_TOKEN: 'f' }, 'code.example.com')).toBe('f');
  expect(await find(cloud, 'code.example.com')).toBe('auth token --hostname code.example.com');
  expect(await find({ ...cloud, STATUS: '1' }, 'code.example.com')).toBe('a');
  expect(await find({ GITHUB_TOKEN: '', GH_TOKEN: 'b' })).toBe('b');
  expect(await find({})).toBe('auth token --hostname github.com');
  expect(await find({ STATUS: '1' })).toBeUndefined();
});

test.each([
  ['git@github.com:acme/shop.git', null, 'github.com'],
  ['git@work-alias:acme/shop.git', 'https://api.github.com', 'github.com'],
  ['https://acme.ghe.com/acme/shop', null, 'acme.ghe.com'],
  ['https://github.com/acme/shop', 'https://api.example.com', 'api.example.com'],
  ['https://code.example.com:8443/acme/shop', null, 'code.example.com:8443'],
  ['/srv/shop.git', null, undefined],
])('the token for %s with the API %s is that of %s', (remote, apiUrl, host) => {
  expect(receivingHost(remote, apiUrl)).toBe(host);
});
