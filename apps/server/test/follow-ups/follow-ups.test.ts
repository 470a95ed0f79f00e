import { startGitHubFake } from '@slipway/testkit/github-fake';
import { commitFiles, git } from '@slipway/testkit/repositories';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { connectRunner, outcomes, startTestServer } from '../harness.ts';

const token = 'token-for-the-github-fake';
let server;
let runner;
let github;

beforeAll(async () => {
  [server, github] = await Promise.all([startTestServer({ pollMs: 100 }), startGitHubFake({ token })]);
  runner = await connectRunner(server);
  github.permissions.set('ann', 'write').set('bob', 'read');
});
afterEach(() => expect(server.warnings).toEqual([]));
afterAll(async () => {
  await server.close();
  await github.close();
});

/** A ticket in review. `push` adds a commit to its branch, as a run or a person would. */
async function open(name: string, followUps = {}) {
  const repository = await github.createRepository(`acme/${name}`);
  await server.api('POST /projects', { body: { source: repository.cloneUrl, apiUrl: github.apiUrl, token } });
  await server.configure(name, { followUps });
  const key = await server.file(name);
  const { branch } = await server.ticket(key);
  let count = 0;
  const push = async () => {
    const head = await commitFiles(repository.checkout, { work: `${count++}` }, 'Work');
    await git(repository.checkout, 'push', 'origin', `HEAD:refs/heads/${branch}`);
    return head;
  };
  const finishWithPush = async (run) => {
    const head = await push();
    await run.finish(outcomes.pushed(head));
    await server.reaches(key, { state: 'in_review', head });
    return head;
  };
  const head = await finishWithPush(await runner.claimNext());
  const pull = github.pullRequests.at(-1);
  const fail = (commit, log = 'error: broken') => github.setCheck(commit, { name: 'test', conclusion: 'failure', log });
  /** Resolves once a whole poll has seen all that was done before. */
  const polled = async () => {
    for (const _ of [1, 2]) {
      pull.draft = !pull.draft;
      await server.reaches(key, { pullRequest: { draft: pull.draft } });
    }
  };
  const reasons = async () => (await server.history(key)).runs.map(({ reason }) => reason);
  return { key, head, pull, push, fail, polled, reasons, finishWithPush };
}

const fresh = ({ messages }) => messages.filter((message) => message.fresh);

test('automatic rounds are capped; a person then replies, or mends the branch', async () => {
  const { key, head, pull, push, fail, polled, reasons, finishWithPush } = await open('capped', { rounds: 1 });
  fail(head);
  fail(await finishWithPush(await runner.claimNext()));
  await server.reaches(key, {
    state: 'needs_input',
    waiting: { code: 'rounds-spent' },
    ci: { failed: [{ name: 'test' }] },
  });
  await polled();
  expect(pull.comments).toMatchObject([{ body: expect.stringContaining('limit of 1 automatic round') }]);
  expect(await reasons()).toEqual(['first', 'checks']);

  await server.act(key, 'reply', { text: 'Once more' });
  const replied = await runner.claimNext();
  expect(fresh(replied)).toMatchObject([{ text: expect.stringContaining('error: broken') }, { text: 'Once more' }]);
  fail(await finishWithPush(replied));
  fail(await finishWithPush(await runner.claimNext()));
  await server.reaches(key, { waiting: { code: 'rounds-spent' } });
  await push();
  await server.reaches(key, { state: 'in_review', waiting: null, ci: null });
  expect(await reasons()).toEqual(['first', 'checks', 'reply', 'checks']);
  await github.decline(pull.number);
});

test('failed CI that the agent leaves alone asks a person, until the job passes, and shows no part of a secret', async () => {
  const { key, head, pull, fail, polled, reasons } = await open('flaky');
  const value = 'correct horse "battery" staple';
  const params = { name: 'flaky', secret: 'PHRASE' };
  await server.api('PUT /projects/:name/secrets/:secret', { params, body: { value, scope: 'setup' } });
  // The line is cut where the secret stands.
  fail(head, `error: ${'.'.repeat(370)} ${value} ${'.'.repeat(100)}`);
  const run = await runner.claimNext();
  expect(fresh(run)[0].text).toContain('... [masked] […]');
  await run.finish(outcomes.unchanged);
  await polled();
  expect(await server.ticket(key)).toMatchObject({ state: 'needs_input', waiting: { code: 'ci-unmended' } });
  github.setCheck(head, { name: 'test', conclusion: 'success' });
  await server.reaches(key, { state: 'in_review', ci: { state: 'passed' } });
  expect(await reasons()).toEqual(['first', 'checks']);
  await github.decline(pull.number);
});

test('comments are gathered, survive a failed run, and are answered once', async () => {
  const { key, pull, polled, reasons, finishWithPush } = await open('reviewed');
  const on = (line: number, body: string) => ({ path: 'work', line, body });
  github.review(pull.number, { author: 'bob', body: 'Mine', comments: [on(1, 'From a reader')] });
  github.review(pull.number, { author: 'ann', body: 'Overall', comments: [on(2, 'Why?\0'), on(3, 'And this?')] });
  const failing = await runner.claimNext();
  const asked = [{ text: 'Overall' }, { text: 'Why?', place: { path: 'work', line: 2 } }, { text: 'And this?' }];
  expect(fresh(failing)).toMatchObject(asked);
  await failing.finish(outcomes.failed());
  await server.act(key, 'retry');
  const answering = await runner.claimNext();
  expect(fresh(answering)).toMatchObject(asked);

  github.reply(pull.number, pull.threads[2], { author: 'ann', body: 'Meanwhile' });
  await polled();
  await answering.finish({
    ...outcomes.unchanged,
    replies: [{ id: fresh(answering)[1].id, text: 'Because, @ann. Fixes #9' }],
  });
  const next = await runner.claimNext();
  expect(fresh(next)).toMatchObject([{ text: 'Meanwhile' }]);
  const head = await finishWithPush(next);
  await polled();
  const said = (comments) => comments.map(({ body }) => body.replace(/\s*<!--.*-->\s*/, ''));
  const nothing = '\n\nNothing was changed.';
  expect([...pull.threads.map(({ comments }) => said(comments.slice(1))), said(pull.comments)]).toEqual([
    [],
    [`> Because, @\u200Bann. F\u200Bixes #9${nothing}`],
    ['Meanwhile', `> Done.${nothing}`, `> Done.\n\nPushed ${head}.`],
    [`> Done.${nothing}`],
  ]);
  expect(await reasons()).toEqual(['first', 'review', 'retry', 'review']);
  await github.decline(pull.number);
});

test('nothing starts that is switched off, or after a merge', async () => {
  const { key, head, pull, fail, polled, reasons } = await open('merged', { ci: false });
  fail(head);
  await polled();
  expect(await server.ticket(key)).toMatchObject({ state: 'in_review', ci: { state: 'failed' } });
  github.setCheck(head, { name: 'test', conclusion: null });
  await server.reaches(key, { ci: { state: 'pending' } });

  await github.merge(pull.number);
  github.review(pull.number, { author: 'ann', body: 'Too late' });
  await expect(server.act(key, 'comments', { text: 'Also too late' })).rejects.toMatchObject({ code: 'wrong-state' });
  expect([(await server.ticket(key)).state, await reasons()]).toEqual(['merged', ['first']]);
  expect((await server.ticket(key)).ci).toBeNull();
});

test("a campaign's own pull request says that it starts no run, and the campaign shows its failed CI", async () => {
  const { checkout, cloneUrl } = await github.createRepository('acme/drive');
  await server.api('POST /projects', { body: { source: cloneUrl, apiUrl: github.apiUrl, token } });
  const { name, branch } = await server.api('POST /campaigns', { body: { project: 'drive', title: 'Drive' } });
  const key = await server.file('drive', { campaign: name });
  await git(checkout, 'push', 'origin', `HEAD:refs/heads/${branch}`);
  const work = await commitFiles(checkout, { work: '' }, 'Work');
  await git(checkout, 'push', 'origin', `HEAD:refs/heads/${(await server.ticket(key)).branch}`);
  await (await runner.claimNext()).finish(outcomes.pushed(work));
  const { pullRequest } = await server.reaches(key, { state: 'in_review' });
  runner.script.inspectCampaign = () => ({ head: work, behind: 0, conflict: null, isMerged: false });
  await github.merge(pullRequest.number);

  const read = () => server.api('GET /campaigns/:name', { params: { name } });
  await expect.poll(read).toMatchObject({ pullRequest: { state: 'open' }, error: null });
  expect(github.pullRequests.at(-1).body).toContain('start no run');
  const head = (await git(checkout, 'ls-remote', 'origin', branch)).slice(0, 40);
  github.setCheck(head, { name: 'test', conclusion: 'failure' });
  await expect.poll(read).toMatchObject({ error: { code: 'campaign-ci-failed' } });
  github.setCheck(head, { name: 'test', conclusion: 'success' });
  await expect.poll(read).toMatchObject({ error: null });
});

test('a token that may not ask who can push holds up only comments, until there is a list', async () => {
  const { key, head, pull, fail, polled, finishWithPush } = await open('untold');
  github.inject({ kind: 'outage', status: 403, operation: 'repos/get-collaborator-permission-level', times: Infinity });
  github.review(pull.number, { author: 'ann', body: 'Rename it' });
  const { pullRequest } = await server.reaches(key, { waiting: { code: 'token-not-allowed' } });
  fail(head);
  await server.reaches(key, { state: 'queued' });
  const mending = await runner.claimNext();
  expect(fresh(mending)).toMatchObject([{ reason: 'checks' }]);
  expect(pullRequest.staleSince).toBeUndefined();
  await finishWithPush(mending);

  const trust = (...trusted) => server.configure('untold', { trusted });
  await trust('bob');
  await polled();
  await server.reaches(key, { state: 'in_review', waiting: null });
  await trust('bob', 'ann');
  expect(fresh(await runner.claimNext())).toMatchObject([{ text: 'Rename it' }]);
});
