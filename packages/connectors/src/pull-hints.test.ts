import { readdirSync, readFileSync } from 'node:fs';
import { findSamples } from '@slipway/testkit/samples';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readPullHint } from './pull-hints.ts';

const repository = { full_name: 'acme/shop' };
const project = { path_with_namespace: 'acme/web/shop' };

test.each([
  [
    { repository, pull_request: { number: 2, state: 'closed', merged_at: '2024' } },
    { key: 'acme/shop#2', state: 'merged' },
  ],
  [
    { repository, issue: { number: 2, pull_request: {} }, comment: {} },
    { about: 'comment', key: 'acme/shop#2' },
  ],
  [
    { repository, context: 'test', state: 'failure' },
    { about: 'ci', key: null },
  ],
  [
    { object_kind: 'note', project, merge_request: { iid: 3 } },
    { about: 'comment', key: 'acme/web/shop!3' },
  ],
  [
    { object_kind: 'pipeline', project, merge_request: null },
    { about: 'ci', key: null },
  ],
])('%j is a hint', (payload, hint) => expect(readPullHint(payload)).toMatchObject(hint));

test.each([
  { repository, issue: { number: 1, pull_request: null }, comment: {} },
  { object_kind: 'note', project, object_attributes: { iid: 1 }, issue: { iid: 1 } },
])('%j is none', (payload) => expect(readPullHint(payload)).toBeUndefined());

test('no body makes it throw, or hints at a pull request without naming one', () => {
  const part = fc.constantFrom('pull_request', 'issue', 'review', 'check_run', 'merge_request', 'object_attributes');
  const base = fc.constantFrom({ repository }, { object_kind: 'merge_request', project });
  fc.assert(
    fc.property(base, fc.dictionary(part, fc.jsonValue({ maxDepth: 2 })), (known, rest) => {
      const hint = readPullHint({ ...known, ...rest });
      expect(!hint || hint.about === 'ci' || hint.key !== null).toBe(true);
    }),
    { seed: 1 },
  );
});

const samples = findSamples();

describe.skipIf(!samples)('real deliveries', () => {
  const readme = ['Codertocat/Hello-World#2', 'Update the README with new information.'];
  const newFile = ['user1/woodpecker-test!4', 'Add new file'];
  const adjust = ['user1/test-repo#1', 'Adjust file'];
  const expected = {
    'github/issue_comment-on-pr.json': ['comment', 'abc/def-ci-webhook-test#2', 'Update README.md', 'open'],
    'github/pull_request-closed-unmerged.json': ['pull-request', ...readme, 'closed'],
    'github/pull_request-closed-merged.json': [
      'pull-request',
      'user1/test-ready-release-go#62',
      'Change file',
      'merged',
    ],
    'github/pull_request_review-commented.json': ['review', ...readme, 'open'],
    'github/pull_request_review-approved.json': ['review', 'user23/public-repo#8', 'Add a README description', 'open'],
    'github/pull_request_review_comment-created.json': ['comment', ...readme, 'open'],
    'github/check_run-success.json': ['ci', readme[0], null, null],
    'github/check_run-failure.json': ['ci', readme[0], null, null],
    'gitlab/merge_request-merged.json': ['pull-request', ...newFile, 'merged'],
    'gitlab/merge_request-closed.json': ['pull-request', ...newFile, 'closed'],
    'gitea/pull_request-merged.json': ['pull-request', ...adjust, 'merged'],
    'gitea/pull_request-review-rejected.json': ['review', 'a_nice_user/hello_world_ci#7', 'somepull', 'open'],
    'gitea/forgejo-pull_request-closed.json': ['pull-request', ...adjust, 'closed'],
  };

  test('give their pull request, and those about issues give none', () => {
    const found = readdirSync(samples, { recursive: true, encoding: 'utf8' }).flatMap((file) => {
      const hint = file.endsWith('.json') && readPullHint(JSON.parse(readFileSync(`${samples}/${file}`, 'utf8')));
      return hint ? [[file, [hint.about, hint.key, hint.title, hint.state]]] : [];
    });
    expect(Object.fromEntries(found)).toEqual(expected);
  });
});
