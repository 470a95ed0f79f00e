// The contract of every adapter: against the fakes of GitHub and GitLab, and against a real Gitea.
import { startGitea } from '@slipway/testkit/gitea';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { startGitLabFake } from '@slipway/testkit/gitlab-fake';
import { serveOnLoopback } from '@slipway/testkit/loopback';
import { commitFiles, git } from '@slipway/testkit/repositories';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { connectHost } from './connect.ts';

const token = 'token-for-tests';
const files = { 'shared.txt': 'one\n' };

/** A stage is a host with one repository, where ann may write and eve may only read. */
async function fakeStage(fake, name, weaken) {
  const repository = await fake.createRepository(name, files);
  fake.permissions.set('ann', 'write').set('eve', 'read');
  const pull = (number) => fake.pullRequests[number - 1];
  return {
    ...fake,
    ...repository,
    token,
    look: pull,
    count: (branch) => fake.pullRequests.filter((one) => one.branch === branch).length,
    markReady: (number) =>
      Object.assign(pull(number), { title: pull(number).title.replace('Draft: ', ''), draft: false }),
    commentAsSelf: (number, body) => fake.comment(number, { author: 'slipway-bot', body }),
    withReadOnlyToken() {
      onTestFinished(weaken());
      return token;
    },
  };
}

async function giteaStage() {
  const gitea = await startGitea();
  const [bot, ann, eve] = await Promise.all(['bot', 'ann', 'eve'].map(gitea.createUser));
  const repository = await gitea.createRepository(bot, 'shop', files);
  await repository.addCollaborator(ann, 'write');
  await repository.addCollaborator(eve, 'read');
  const as = (user, method, path, body) => user.request(method, `/repos/bot/shop${path}`, body);
  const look = async (number) => {
    const pull = await as(ann, 'GET', `/pulls/${number}`);
    return { ...pull, target: pull.base.ref };
  };
  const events = { CHANGES_REQUESTED: 'REQUEST_CHANGES', PENDING: 'PENDING' };
  return {
    ...gitea,
    ...repository,
    token: bot.token,
    writerToken: ann.token,
    look,
    count: async (branch) =>
      (await as(ann, 'GET', '/pulls?state=all')).filter(({ head }) => head.label === branch).length,
    markReady: async (number) => as(ann, 'PATCH', `/pulls/${number}`, { title: (await look(number)).title.slice(5) }),
    // Gitea refuses while it is still checking for conflicts.
    merge: (number) =>
      expect.poll(() => as(ann, 'POST', `/pulls/${number}/merge`, { Do: 'squash' }).catch(String)).toBeUndefined(),
    review: (number, { author, verdict, body, comments }) =>
      as({ ann, eve }[author], 'POST', `/pulls/${number}/reviews`, {
        event: events[verdict],
        body,
        comments: comments.map(({ line, ...comment }) => ({ ...comment, new_position: line })),
      }),
    comment: (number, { author, body }) => as({ ann, eve }[author], 'POST', `/issues/${number}/comments`, { body }),
    commentAsSelf: (number, body) => as(bot, 'POST', `/issues/${number}/comments`, { body }),
    setCheck: (commit, { name, conclusion, log }) =>
      as(ann, 'POST', `/statuses/${commit}`, { context: name, state: conclusion ?? 'pending', description: log }),
    withReadOnlyToken: async () => (await gitea.createToken('bot', ['read:repository'])).token,
  };
}

const stages = {
  async github() {
    const fake = await startGitHubFake({ token });
    const grant = fake.grants.get(token);
    return fakeStage(fake, 'acme/shop', () => {
      const { permissions } = grant;
      grant.permissions = { contents: 'read', pull_requests: 'read' };
      return () => void (grant.permissions = permissions);
    });
  },
  async gitlab() {
    const fake = await startGitLabFake({ token });
    return fakeStage(fake, 'acme/web/shop', () => {
      fake.scopes[0] = 'read_api';
      return () => void (fake.scopes[0] = 'api');
    });
  },
  gitea: giteaStage,
};

describe.each(Object.keys(stages))('%s', (kind) => {
  let stage, host, pull;
  const heads = {};
  const draft = { branch: 'slipway/cart', target: 'main', title: 'Add a cart', body: 'First summary' };
  const connect = (options = {}) =>
    connectHost({ kind, remote: stage.cloneUrl, apiUrl: null, credential: stage.token, ...options });
  const statusOf = async (number) => (await host.readStatuses([number]))[0];

  beforeAll(async () => {
    stage = await stages[kind]();
    ({ host } = connect());
    await git(stage.checkout, 'switch', '--detach');
    heads.first = await commitFiles(stage.checkout, { 'cart.txt': 'a\nb\nc\n' }, 'Add a cart');
    heads.second = await commitFiles(stage.checkout, { 'shared.txt': 'ours\n' }, 'Change what is shared');
    await git(stage.checkout, 'switch', '--detach', 'main');
    heads.theirs = await commitFiles(stage.checkout, { 'shared.txt': 'theirs\n' }, 'Change it too');
    // One push, since each is slow on Gitea.
    const branches = { 'slipway/cart': heads.first, 'slipway/cart-2': heads.second, release: heads.theirs };
    await git(
      stage.checkout,
      'push',
      'origin',
      ...Object.entries(branches).map(([name, id]) => `${id}:refs/heads/${name}`),
    );
  });
  afterAll(() => stage.close());

  test('knows branches, and who may write', async () => {
    await host.checkAccess();
    expect(await host.readBranchHead('slipway/cart')).toBe(heads.first);
    expect(await host.readBranchHead('slipway/ca')).toBeNull();
    const logins = ['ann', 'eve', 'nobody', ''];
    expect(await Promise.all(logins.map((login) => host.canWrite(login)))).toEqual([true, false, false, false]);
    await expect(connect({ credential: 'wrong' }).host.checkAccess()).rejects.toMatchObject({ code: 'bad-token' });
  });

  test('a connection test changes nothing, and names what a token lacks', async () => {
    expect((await connect().test('main')).filter(({ ok }) => !ok)).toEqual([]);
    expect(await stage.count('main')).toBe(0);
    const lacking = (await connect({ credential: await stage.withReadOnlyToken() }).test('main')).filter(
      ({ ok }) => !ok,
    );
    const steps = Object.fromEntries(lacking.map(({ name, problem }) => [name.split(' ')[0], problem.nextStep]));
    expect(steps.Open).toContain({ github: 'Pull requests: write', gitlab: '"api"', gitea: 'write:repository' }[kind]);
    expect(steps.Push).toContain({ github: 'Contents: write', gitlab: '"api"', gitea: 'write:repository' }[kind]);
  });

  test.each([
    ['branch-missing', { branch: 'gone' }],
    ['target-missing', { target: 'gone' }],
    ['no-changes', { target: 'slipway/cart-2' }],
  ])('refuses with %s', (code, fields) =>
    expect(host.ensurePullRequest({ ...draft, ...fields })).rejects.toMatchObject({ code }),
  );

  test('opens one draft although the reply is lost', async () => {
    const relay = await serveOnLoopback(async (request, response) => {
      const { method, headers } = request;
      const body = method === 'POST' ? Buffer.concat(await request.toArray()) : undefined;
      const { authorization, 'content-type': type = '' } = headers;
      const reply = await fetch(stage.url + request.url, {
        method,
        body,
        headers: { authorization, 'content-type': type },
      });
      if (method === 'POST') response.destroy();
      else response.writeHead(reply.status, { 'content-type': 'application/json' }).end(await reply.text());
    });
    onTestFinished(relay.close);
    const lossy = connect({ apiUrl: stage.apiUrl.replace(stage.url, relay.url) }).host;
    await expect(lossy.ensurePullRequest(draft)).rejects.toMatchObject({ name: 'RetryLaterError' });
    // Through the relay no write could succeed, so none is made.
    pull = await lossy.ensurePullRequest(draft);
    expect(pull).toMatchObject({ draft: true, state: 'open', head: heads.first });
    expect(await host.readPullRequest(pull.number)).toEqual(pull);
    expect(await stage.count(draft.branch)).toBe(1);
  });

  test("an update is cut to the host's limits, and keeps a draft a draft and a ready one ready", async () => {
    const long = { ...draft, title: '字'.repeat(1000), body: `/merge\n${'字😀\n'.repeat(200_000)}` };
    expect(await host.ensurePullRequest(long)).toEqual(pull);
    expect((await stage.look(pull.number)).title).toMatch(/^(WIP: |Draft: )?字{80,255}…$/);
    await stage.markReady(pull.number);
    expect(await host.ensurePullRequest(draft)).toEqual({ ...pull, draft: false });
    expect(await stage.look(pull.number)).toMatchObject({
      title: draft.title,
      body: expect.stringContaining(draft.body),
    });
  });

  test('reads reviews and threads, and answers each once', async () => {
    const before = await statusOf(pull.number);
    const comments = [{ path: 'cart.txt', line: 2, body: 'Why b?' }];
    await stage.review(pull.number, { author: 'ann', verdict: 'CHANGES_REQUESTED', body: 'Not yet', comments });
    await stage.review(pull.number, { author: 'eve', verdict: 'PENDING', body: 'Unsent', comments });
    expect((await statusOf(pull.number)).feedbackMark).not.toBe(before.feedbackMark);

    const { reviews, threads } = await host.readFeedback(pull.number);
    expect(reviews).toMatchObject([{ author: 'ann', verdict: 'changes-requested' }]);
    const asked = { author: 'ann', body: 'Why b?', isOwn: false };
    expect(threads).toMatchObject([{ path: 'cart.txt', line: 2, isResolved: false, comments: [asked] }]);

    for (const thread of [threads[0].id, null, 'gone'].flatMap((id) => [id, id])) {
      await host.ensureReply(pull.number, { thread, topic: 'run-1', body: '/close\nBecause.' });
    }
    const answered = await host.readFeedback(pull.number);
    const answer = { body: expect.stringContaining('Because.'), isOwn: true };
    expect(answered.threads).toMatchObject([{ id: threads[0].id, comments: [asked, answer] }]);
    expect(answered.comments.filter(({ isOwn }) => isOwn)).toMatchObject([answer, answer]);
    expect(JSON.stringify(answered)).toContain('Not yet');
    expect(stage.quickActions ?? []).toEqual([]);

    await stage.comment(pull.number, { author: 'eve', body: answered.comments.at(-1).body });
    await stage.commentAsSelf(pull.number, 'A person with the same account');
    expect((await host.readFeedback(pull.number)).comments.slice(-2)).toMatchObject([
      { isOwn: false },
      { isOwn: false },
    ]);
  });

  test("tells CI's state and the log of what failed", async () => {
    const ciAfter = async (check) => {
      await stage.setCheck(heads.first, check);
      return (await statusOf(pull.number)).ci;
    };
    expect(await host.readCi(heads.first)).toEqual({ state: 'none', failures: [] });
    expect(await ciAfter({ name: 'lint', conclusion: 'success' })).toBe('passed');
    expect(await ciAfter({ name: 'test', conclusion: null, log: '' })).toBe('pending');
    expect(await ciAfter({ name: 'test', conclusion: 'failure', log: 'Expected 2, got 3' })).toBe('failed');
    expect(await host.readCi(heads.first)).toMatchObject({
      state: 'failed',
      failures: [{ name: 'test', log: 'Expected 2, got 3' }],
    });
    expect(await ciAfter({ name: 'test', conclusion: 'success', log: '' })).toBe('passed');
  });

  test('opens an ordinary one on request, moves its target, sees its conflict, and closes it', async () => {
    const { number, draft: isDraft } = await host.ensurePullRequest({
      ...draft,
      branch: 'slipway/cart-2',
      drafts: 'never',
    });
    expect(isDraft).toBe(false);
    await expect.poll(() => statusOf(number)).toMatchObject({ mergeability: 'clean', head: heads.second });
    await host.ensureTarget(number, { from: 'another', to: 'release' });
    expect((await stage.look(number)).target).toBe('main');
    await host.ensureTarget(number, { from: 'main', to: 'release' });
    await expect.poll(() => statusOf(number)).toMatchObject({ mergeability: 'conflict', target: 'release' });
    expect(await host.ensureClosed(number)).toMatchObject({ state: 'closed' });
    expect(await host.ensurePullRequest({ ...draft, branch: 'slipway/cart-2' })).toMatchObject({
      number,
      state: 'closed',
    });
  });

  test('a merged one keeps the head that was merged, whatever is pushed afterwards', async () => {
    await stage.merge(pull.number);
    await git(stage.checkout, 'push', 'origin', `${heads.second}:refs/heads/${draft.branch}`);
    const merged = { number: pull.number, state: 'merged', head: heads.first };
    expect(await host.readStatuses([pull.number, 999])).toMatchObject([merged]);
    expect(await host.ensureClosed(pull.number)).toMatchObject(merged);
  });

  if (kind !== 'gitea') return;
  test('an empty repository is not taken for one that the token may not see', async () => {
    const { clone_url: remote } = await stage.admin.request('POST', '/user/repos', { name: 'new', private: true });
    await expect(connect({ remote, credential: stage.admin.token }).host.checkAccess()).resolves.toBeUndefined();
  });

  test('a token whose user is no administrator is told so', async () => {
    const writer = connect({ credential: stage.writerToken });
    await expect(writer.host.canWrite('eve')).rejects.toMatchObject({ nextStep: expect.stringContaining('trusted') });
    expect((await writer.test('main')).filter(({ ok }) => !ok)).toMatchObject([
      { name: 'See who may write', required: false },
    ]);
  });
});
