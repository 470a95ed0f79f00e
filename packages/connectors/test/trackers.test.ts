import { startGitHubFake } from '@slipway/testkit/github-fake';
import { githubIssues } from '@slipway/testkit/trackers/github-issues';
import { startGitLabIssues } from '@slipway/testkit/trackers/gitlab-issues';
import { IssueStore } from '@slipway/testkit/trackers/issue-store';
import { JIRA_EMAIL, startJiraFake } from '@slipway/testkit/trackers/jira';
import { startLinearFake } from '@slipway/testkit/trackers/linear';
import { READING_TOKEN, TRACKER_TOKEN } from '@slipway/testkit/trackers/serve-tracker';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Allowance } from '../src/allowance.ts';
import { createHostApi } from '../src/host-api.ts';
import { RetryLaterError } from '../src/retry-later.ts';
import { createGitHubTracker } from '../src/trackers/github-issues.ts';
import { createGitLabTracker } from '../src/trackers/gitlab-issues.ts';
import { commentSchema, toComments } from '../src/trackers/jira-issue.ts';
import { createJiraTracker } from '../src/trackers/jira.ts';
import { createLinearApi } from '../src/trackers/linear-api.ts';
import { createLinearTracker } from '../src/trackers/linear.ts';
import { ensureComment } from '../src/trackers/status-comment.ts';
import { explainTrackerFailure } from '../src/trackers/tracker-errors.ts';
import { testTrackerContract } from './tracker-contract.ts';

const tokens = { full: TRACKER_TOKEN, reading: READING_TOKEN, wrong: 'wrong-token' };
const inEng = { keyOf: (id) => `ENG-${id}`, closed: 'Done' };

const jira = (edition) => ({
  ...{ ...inEng, pageSize: 40, permission: 'Add Comments' },
  start: () => startJiraFake(edition),
  open: ({ url }, token) =>
    createJiraTracker({ site: url, email: edition === 'cloud' ? JIRA_EMAIL : null, token }, 'ENG'),
});

// Gitea's turn is in e2e/trackers, on a real one.
const services = {
  GitHub: {
    ...{ keyOf: (id) => `acme/shop#${id}`, closed: 'closed', pageSize: 100, permission: 'Issues: write' },
    async start() {
      const store = new IssueStore();
      const fake = await startGitHubFake({ token: TRACKER_TOKEN, extensions: [githubIssues(store)] });
      await fake.createRepository('acme/shop');
      fake.grants.set(READING_TOKEN, { ...fake.grants.get(TRACKER_TOKEN), permissions: { issues: 'read' } });
      return { ...fake, store };
    },
    open({ apiUrl }, token) {
      const allowance = Object.assign(new Allowance(), { waitToWrite: async () => {} });
      const api = createHostApi({ kind: 'github', apiUrl, subject: 'acme/shop', token, allowance });
      return createGitHubTracker(api, { owner: 'acme', repo: 'shop' });
    },
  },
  GitLab: {
    ...{ keyOf: (id) => `acme/web/shop#${id}`, closed: 'closed', pageSize: 100, permission: 'the scope "api"' },
    start: () => startGitLabIssues('acme/web/shop'),
    open: ({ url }, token) =>
      createGitLabTracker(createHostApi({ kind: 'gitlab', apiUrl: `${url}/api/v4`, subject: 'shop', token }), {
        owner: 'acme/web',
        repo: 'shop',
      }),
  },
  Linear: {
    ...{ ...inEng, pageSize: 10, permission: '"Write"' },
    start: startLinearFake,
    open: ({ url }, token) => createLinearTracker(createLinearApi(`${url}/graphql`, token), 'eng'),
  },
  'Jira Cloud': jira('cloud'),
  'Jira Data Center': jira('data-center'),
};

describe.each(Object.entries(services))('%s', (name, service) => {
  let fake;
  const connect = (access = 'full') => service.open(fake, tokens[access]);
  beforeAll(async () => void (fake = await service.start()));
  afterAll(() => fake.close());

  testTrackerContract(() => ({ ...service, desk: fake.store.desk, connect }));

  test('an outage and a rate limit say when to come back', async () => {
    fake.inject({ kind: 'outage' });
    await expect(connect().listIssues(null)).rejects.toBeInstanceOf(RetryLaterError);
    const before = Date.now();
    if (fake.limit) fake.limit(600_000);
    else fake.inject({ kind: 'rate-limit', seconds: 600 });
    const error = await connect()
      .listIssues(null)
      .catch((thrown) => thrown);
    fake.limit?.(0);
    expect(error.code).toBe('rate-limited');
    expect(error.retryAt.getTime()).toBeGreaterThanOrEqual(before + 599_000);
  });

  test('a blocker that was closed as a duplicate is dropped, not done', async () => {
    const { desk } = fake.store;
    const [blocker, id] = [await desk.open('ann', { title: 'Twin' }), await desk.open('ann', { title: 'Waits' })];
    await desk.block(id, blocker);
    await desk.close('ann', blocker);
    fake.store.get(blocker).isDuplicate = true;
    expect((await connect().readIssue(id)).blockers).toMatchObject([{ status: 'dropped' }]);
  });

  test('a comment whose reply was lost is not made twice', async () => {
    const id = await fake.store.desk.open('ann', { title: 'Lost' });
    const [tracker, comment] = [connect(), { project: 'shop', headline: 'SHOP-1 is queued.', paragraphs: [] }];
    fake.inject({ kind: 'lose-reply' });
    await expect(tracker.addComment(id, comment)).rejects.toBeInstanceOf(RetryLaterError);
    await ensureComment(tracker, id, comment, null);
    expect(fake.store.get(id).comments).toHaveLength(1);
  });

  // Linear's and Jira's adapters make no conditional requests.
  if (!name.startsWith('Git')) return;
  test('a poll that finds nothing new is answered with 304', async () => {
    const [tracker, since] = [connect(), new Date(fake.store.now())];
    await fake.store.desk.open('ann', { title: 'Quiet' });
    expect(await tracker.listIssues(since)).toHaveLength(1);
    expect(await tracker.listIssues(since)).toHaveLength(1);
    expect(fake.requests.at(-1).status).toBe(304);
  });
});

test("Jira's restricted comments and a service desk's internal notes are left out", () => {
  const at = '2024-01-01T00:00:00.000+0000';
  const comments = [{}, { jsdPublic: true }, { jsdPublic: false }, { visibility: { type: 'role' } }].map((more, id) =>
    commentSchema.parse({ id, body: 'Text', created: at, updated: at, ...more }),
  );
  expect(toComments(comments).map(({ id }) => id)).toEqual(['0', '1']);
});

test("a Jira of one's own with a private certificate is no outage", () => {
  const error = explainTrackerFailure('Jira', 'token', { status: undefined, detail: 'self-signed certificate' });
  expect(error.nextStep).toContain('NODE_EXTRA_CA_CERTS');
});
