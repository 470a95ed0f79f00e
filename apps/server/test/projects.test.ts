import { SlipwayError } from '@slipway/contract/errors';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { commitFiles, git } from '@slipway/testkit/repositories';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { connectRunner, outcomes, startTestServer } from './harness.ts';

const token = 'ghp_projects';
const env = {};
let server, runner, github, repository;
/** While it is set, GitHub answers nothing after the request that opens a pull request. */
let stall;
const beforeAnswer = () => (github.requests.at(-1)?.operation === 'pulls/create' ? stall : undefined);
const add = (body) => server.api('POST /projects', { body });
const accessTo = async (name) => (await runner.call('listProjects')).find((project) => project.name === name);

beforeAll(async () => {
  [server, github] = await Promise.all([
    startTestServer({ env, pollMs: 600_000 }),
    startGitHubFake({ token, beforeAnswer }),
  ]);
  repository = await github.createRepository('acme/site');
  await expect(add({ source: '/srv/shop' })).rejects.toMatchObject({ code: 'runner-offline' });
  runner = await connectRunner(server);
});
afterAll(async () => {
  await server.close();
  await github.close();
  expect(server.warnings).toEqual([]);
});

describe('adding a project', () => {
  test('names and key prefixes are made unique, and a given name that is taken is refused', async () => {
    const added = [await add({ source: '/a/slipway.git' }), await add({ source: 'git@git.test:b/slipway' })];
    expect(added).toMatchObject([{ name: 'slipway', codeHost: 'git', target: 'main' }, { name: 'slipway-2' }]);
    expect(await server.file('slipway', { backlog: true })).toBe('SLIP-1');
    expect(await server.file('slipway-2', { backlog: true })).toBe('SLIP2-1');
    await expect(add({ source: '/c', name: 'slipway' })).rejects.toMatchObject({ code: 'name-taken' });
    expect((await add({ source: '/a/Мой сайт/.git' })).name).toBe('moy-sayt');
    await expect(server.file('slipway', { base: 'local' })).rejects.toMatchObject({ code: 'no-checkout' });
  });

  test('reuse gives one project for each remote and target, also to concurrent calls', async () => {
    const source = 'https://git.test/acme/blog';
    const added = await Promise.all(Array.from({ length: 5 }, () => add({ source, reuse: true })));
    expect(new Set(added.map(({ name }) => name))).toEqual(new Set(['blog']));
    expect((await add({ source: `${source}.git`, target: 'main', reuse: true })).name).toBe('blog');
    expect((await add({ source, target: 'next', reuse: true })).name).toBe('blog-2');
  });

  test('a credential in the URL becomes the token, and tokens and secrets go only to the runner', async () => {
    const project = await add({ source: 'https://me:hunter22@git.test/acme/vault.git' });
    expect(project).toMatchObject({ remote: 'https://me@git.test/acme/vault.git', hasToken: true });
    const params = { name: 'vault', secret: 'NPM_TOKEN' };
    const told = runner.received('projectsChanged').length;
    const changed = await server.api('PUT /projects/:name/secrets/:secret', {
      params,
      body: { value: 'sesame', scope: 'setup' },
    });
    expect(JSON.stringify(changed)).not.toMatch(/hunter22|sesame/);
    expect(await accessTo('vault')).toMatchObject({
      credential: { token: 'hunter22', source: 'project' },
      secrets: [{ name: 'NPM_TOKEN', value: 'sesame', scope: 'setup' }],
    });
    expect(runner.received('projectsChanged').length).toBeGreaterThan(told);

    await server.api('DELETE /projects/:name/secrets/:secret', { params });
    const settings = { checks: 'npm test', branch: 'bot/{key}' };
    await server.api('PATCH /projects/:name', { params, body: { token: null, settings } });
    expect(await accessTo('vault')).toMatchObject({
      credential: null,
      secrets: [],
      settings: { checks: ['npm test'] },
    });
    expect((await server.ticket(await server.file('vault', { backlog: true }))).branch).toBe('bot/VAUL-1');
  });

  test('a remote that cannot be read, or a missing or bad token, is named and nothing is stored', async () => {
    const before = await server.api('GET /projects');
    const hosted = { source: repository.cloneUrl, apiUrl: github.apiUrl };
    await expect(add(hosted)).rejects.toMatchObject({ code: 'missing-token' });
    await expect(add({ ...hosted, token: 'wrong' })).rejects.toMatchObject({ code: 'bad-token' });

    const { inspectRemote } = runner.script;
    const problem = { code: 'target-missing', message: 'No such branch.', nextStep: 'Name another.' };
    runner.script.inspectRemote = () => Promise.reject(new SlipwayError(problem));
    await expect(add({ source: '/srv/other' })).rejects.toMatchObject(problem);
    const retarget = server.api('PATCH /projects/:name', { params: { name: 'blog' }, body: { target: 'gone' } });
    await expect(retarget).rejects.toMatchObject(problem);
    runner.script.inspectRemote = inspectRemote;
    expect(await server.api('GET /projects')).toEqual(before);
  });
});

describe('pull requests', () => {
  const pullsOf = (branch) => github.pullRequests.filter((pull) => pull.branch === branch);

  async function push(key, run) {
    const { branch } = await server.ticket(key);
    const head = await commitFiles(repository.checkout, { [key]: run.lease.runId }, 'Fix it');
    await git(repository.checkout, 'push', repository.bare, `HEAD:refs/heads/${branch}`);
    await run.finish(outcomes.pushed(head));
    return branch;
  }
  async function fileAndPush() {
    const key = await server.file('site');
    return { key, branch: await push(key, await runner.claimNext()) };
  }
  const inReview = (key) => server.reaches(key, { state: 'in_review', pullRequest: { state: 'open', draft: true } });

  test("the server's own token serves a project that has none", async () => {
    env.GITHUB_TOKEN = token;
    expect(await add({ source: repository.cloneUrl, apiUrl: github.apiUrl })).toMatchObject({
      codeHost: 'github',
      hasToken: false,
    });
    expect((await accessTo('site')).credential).toEqual({ token, source: 'server' });
    expect((await accessTo('blog')).credential).toBeNull();
  });

  test('a lost reply and a second run give one draft, and a reply after its merge starts nothing', async () => {
    let goOn;
    stall = new Promise((resolve) => (goOn = resolve));
    github.inject({ kind: 'lose-reply', operation: 'pulls/create' });
    const { key, branch } = await fileAndPush();
    await server
      .reaches(key, {
        state: 'running',
        run: { state: 'ended' },
        waiting: { code: 'code-host-unavailable' },
      })
      .finally(goOn);
    const { pullRequest } = await inReview(key);

    await server.act(key, 'reply', { text: 'More' });
    await push(key, await runner.claimNext());
    await inReview(key);
    expect(pullsOf(branch)).toMatchObject([{ title: 'Fix the cart', body: expect.stringContaining('Done.') }]);

    await github.merge(pullRequest.number);
    await expect(server.act(key, 'reply', { text: 'Yet more' })).rejects.toThrow('merged');
  });

  test('a merge during a run opens no second pull request', async () => {
    const { key, branch } = await fileAndPush();
    const { pullRequest } = await inReview(key);
    await server.act(key, 'reply', { text: 'More' });
    const run = await runner.claimNext();
    await github.merge(pullRequest.number);
    await push(key, run);
    await server.reaches(key, { state: 'merged', run: { state: 'ended' } });
    expect(pullsOf(branch)).toHaveLength(1);
  });

  test('a refusal fails the ticket, and a retry redoes only the pull request', async () => {
    github.inject({ kind: 'outage', status: 401, operation: 'pulls/create' });
    const { key } = await fileAndPush();
    await server.reaches(key, { state: 'failed', error: { code: 'bad-token' } });
    await server.act(key, 'retry');
    await inReview(key);
    expect((await server.history(key)).runs).toHaveLength(1);
  });

  test('declining a ticket closes its pull request, and closing one declines its ticket', async () => {
    const [here, there] = [await fileAndPush(), await fileAndPush()];
    await inReview(here.key);
    expect((await server.act(here.key, 'decline')).state).toBe('declined');
    await server.reaches(here.key, { pullRequest: { state: 'closed' } });
    expect(pullsOf(here.branch)).toMatchObject([{ state: 'closed' }]);

    const list = () => server.api('GET /tickets', { query: { state: 'in_review', limit: 1 } });
    await expect.poll(list).toMatchObject({ items: [{ key: there.key }] });
    await github.decline(pullsOf(there.branch)[0].number);
    await server.reaches(there.key, { state: 'declined' });
  });
});
