import { createHmac } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { findSamples } from '@slipway/testkit/samples';
import { describe, expect, test } from 'vitest';
import { readPullHint } from '../pull-hints.ts';
import { webhookFormats } from './formats.ts';

const SECRET = 'a-secret-of-some-length';
const hmac = (content, secret = SECRET, encoding = 'hex') =>
  createHmac('sha256', secret).update(content).digest(encoding);
const signers = {
  github: (body) => ({ 'x-hub-signature-256': `sha256=${hmac(body)}` }),
  gitlab: () => ({ 'x-gitlab-token': SECRET }),
  gitea: (body) => ({ 'x-gitea-signature': hmac(body) }),
  linear: (body) => ({ 'linear-signature': hmac(body) }),
  jira: (body) => ({ 'x-hub-signature': `sha256=${hmac(body)}` }),
  generic: (body) => ({ 'x-slipway-signature': `sha256=${hmac(body)}` }),
};
const verify = (kind, body, headers, secret = SECRET) =>
  webhookFormats[kind].verify(Buffer.from(body), headers, secret);

test.each(Object.keys(signers))('a webhook from %s needs its secret', (kind) => {
  const body = `{ "webhookTimestamp": ${Date.now()},\n"title": "Grüße" }`;
  const headers = signers[kind](body);
  expect(verify(kind, body, headers)).toBe(body);
  expect(verify(kind, body, headers, `${SECRET}!`)).toBeUndefined();
  for (const value of [undefined, '', 'sha256=', 'é'.repeat(64)]) {
    expect(verify(kind, body, { [Object.keys(headers)[0]]: value })).toBeUndefined();
  }
  // GitLab's plain token signs nothing.
  if (kind !== 'gitlab') expect(verify(kind, JSON.stringify(JSON.parse(body)), headers)).toBeUndefined();
});

test('of a form, GitHub signs the body, and Gitea and Forgejo the JSON in it', () => {
  const json = '{"title":"a + b & c"}';
  const [form, type] = [
    new URLSearchParams({ payload: json }).toString(),
    { 'content-type': 'application/x-www-form-urlencoded' },
  ];
  expect(verify('github', form, { ...type, ...signers.github(form) })).toBe(json);
  expect(verify('gitea', form, { ...type, 'x-forgejo-signature': hmac(json) })).toBe(json);
});

test("GitLab's signing token covers the id, the time and the body", () => {
  const key = Buffer.from('thirty-two bytes of signing key!');
  const headers = {
    'webhook-id': 'a',
    'webhook-timestamp': '1',
    'webhook-signature': `v1,old v1,${hmac('a.1.{}', key, 'base64')}`,
  };
  const secret = `whsec_${key.toString('base64')}`;
  expect(verify('gitlab', '{}', headers, secret)).toBe('{}');
  expect(verify('gitlab', '{ }', headers, secret)).toBeUndefined();
  expect(verify('gitlab', '{}', { ...headers, 'webhook-id': 'b' }, secret)).toBeUndefined();
});

test("a code host's webhook is about an issue, and not about a pull request", () => {
  const issue = { number: 3, title: 'Cart', state: 'open', labels: null, updated_at: '2024-01-01T00:00:00Z' };
  const hub = (fields) =>
    webhookFormats.github.read({ issue: { ...issue, ...fields }, repository: { full_name: 'acme/shop' } });
  expect(hub({ pull_request: null })).toMatchObject({
    id: '3',
    key: 'acme/shop#3',
    marks: { labels: [], isOpen: true },
  });
  expect(hub({ pull_request: {} })).toBeNull();

  const lab = (fields) => webhookFormats.gitlab.read({ project: { path_with_namespace: 'acme/web/shop' }, ...fields });
  const attributes = { iid: 3, title: 'Cart', state: 'closed' };
  expect(lab({ object_kind: 'issue', object_attributes: attributes, assignees: [{ username: 'bot' }] })).toMatchObject({
    key: 'acme/web/shop#3',
    marks: { assignees: ['bot'], isOpen: false },
  });
  expect(lab({ object_kind: 'note', issue: attributes, object_attributes: { note: 'Hi' } })).toMatchObject({
    id: '3',
    comment: 'Hi',
  });
  expect(lab({ object_kind: 'note', merge_request: attributes, object_attributes: { note: 'Hi' } })).toBeNull();
});

const samples = findSamples();

describe.skipIf(!samples)('real payloads', () => {
  const labels = (...names) => ({ marks: { labels: names } });
  const told = (issue) => ({ told: issue });
  /** What the notes in the samples' table say, beyond key and title. */
  const notes = {
    'github/issues-opened.json': labels('bug'),
    'github/issues-opened-empty-body.json': { marks: { isOpen: true } },
    'github/issues-labeled.json': labels('bug'),
    'github/issues-assigned.json': { marks: { assignees: ['Codertocat'] } },
    'github/issue_comment-created.json': { comment: expect.any(String) },
    'github/issue_comment-on-pr.json': { about: 'comment' },
    'github/pull_request-closed-unmerged.json': { state: 'closed' },
    'github/pull_request-closed-merged.json': { state: 'merged' },
    'github/pull_request_review-commented.json': { about: 'review' },
    'github/pull_request_review-approved.json': { about: 'review' },
    'github/pull_request_review_comment-created.json': { about: 'comment' },
    'github/check_run-success.json': { about: 'ci' },
    'github/check_run-failure.json': { about: 'ci' },
    'github/ping.json': { about: 'nothing' },
    'linear/issue-create-no-description.json': labels(),
    'linear/issue-create-labels.json': labels('Improvement', 'Feature', 'Bug', 'Custom Label'),
    'linear/issue-update-title.json': labels('Improvement', 'Feature', 'Bug', 'Custom Label'),
    'linear/comment-create.json': { scope: 'WEB', comment: expect.any(String) },
    'jira/cloud-issue-created.json': told({ labels: ['Label1', 'Label2'], priority: 'normal' }),
    'jira/cloud-issue-created-no-description.json': told({ body: '', priority: 'high' }),
    'jira/cloud-issue-updated-labels.json': told({
      labels: ['sad', 'test-label'],
      history: [{ kind: 'labelled', values: ['sad'] }],
    }),
    'jira/cloud-issue-updated-assigned.json': told({
      history: [{ kind: 'assigned', values: expect.arrayContaining(['admin']) }],
    }),
    'jira/cloud-comment-created.json': { comment: expect.any(String), told: null },
    'jira/server-issue-commented.json': {
      comment: expect.any(String),
      ...told({ body: expect.stringMatching(/^\*\*Creating Quick Filters\*\*\n/) }),
    },
    'jira/server-comment-created.json': { id: '10013' },
    'gitlab/issue-open.json': labels(),
    'gitlab/issue-labeled.json': labels('critical'),
    'gitlab/note-on-issue.json': { comment: 'bump' },
    'gitlab/merge_request-merged.json': { state: 'merged' },
    'gitlab/merge_request-closed.json': { state: 'closed' },
    'gitea/issues-opened.json': { marks: { isOpen: true } },
    'gitea/issues-label_updated.json': labels('bug'),
    'gitea/pull_request-merged.json': { state: 'merged' },
    'gitea/pull_request-review-rejected.json': { about: 'review' },
    'gitea/forgejo-pull_request-closed.json': { state: 'closed' },
  };

  test('all are listed here', () => {
    const files = readdirSync(samples, { recursive: true }).filter((file) => file.endsWith('.json'));
    expect(files.toSorted()).toEqual(Object.keys(notes).toSorted());
  });

  test.each(Object.keys(notes))('%s', (file) => {
    const [kind, name] = file.split('/');
    const section = readFileSync(path.join(samples, 'ORIGIN.md'), 'utf8').split(`\n## ${kind}\n`)[1];
    const [, , key, title] = section
      .split('\n')
      .find((line) => line.startsWith(`| ${name} |`))
      .split(' | ')
      .map((cell) => (cell === '(none)' ? null : cell));
    const body = readFileSync(path.join(samples, file), 'utf8').replace(
      /("webhookTimestamp": *)\d+/,
      `$1${Date.now()}`,
    );

    const payload = JSON.parse(verify(kind, body, signers[kind](body)));
    const notice = webhookFormats[kind].read(payload);
    const result = notice
      ? { ...notice, told: notice.tell?.(null) }
      : (readPullHint(payload) ?? { about: 'nothing', key: null, title: null });
    expect(result).toMatchObject({ key, title, ...notes[file] });
  });
});

test.each([
  ['labels', 100, () => 'bug'],
  ['assignees', 100, () => 'ann'],
  ['comments', 1000, (_, id) => ({ id, body: 'Again' })],
])('a generic webhook has a limit on its %s', (field, most, item) => {
  const issue = { key: 'A-1', title: 'Fix it', updatedAt: '2027-01-31T09:30:00Z' };
  const read = (length) => webhookFormats.generic.read({ ...issue, [field]: Array.from({ length }, item) });
  expect(read(most).key).toBe('A-1');
  expect(() => read(most + 1)).toThrow(`at most ${most}`);
});
