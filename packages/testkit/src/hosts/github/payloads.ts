// Replies are GitHub's own examples, with this fake's facts put in.
import type { FakePullRequest, FakeRepository } from '../pulls.ts';
import { description, first, type JsonObject, type Operation } from './description.ts';

const ENDED_AT = '2024-01-01T00:00:00Z';

export const ownerOf = ({ name }: FakeRepository): string => name.slice(0, name.indexOf('/'));

function localExample(operation: Operation, { name, cloneUrl }: FakeRepository, number = 0): JsonObject {
  const { origin } = new URL(cloneUrl);
  const text = JSON.stringify(first(description.exampleOf(operation)))
    .replaceAll('https://api.github.com', `${origin}/api/v3`)
    .replaceAll('https://github.com', origin)
    .replaceAll('/1347', `/${number}`)
    .replaceAll('octocat/Hello-World', name);
  return JSON.parse(text) as JsonObject;
}

function withFacts(example: JsonObject, repository: FakeRepository): JsonObject {
  return {
    ...example,
    id: repository.id,
    name: repository.name.split('/')[1],
    full_name: repository.name,
    owner: { ...(example.owner as JsonObject), login: ownerOf(repository) },
    private: true,
    visibility: 'private',
    archived: repository.archived,
    default_branch: 'main',
    clone_url: repository.cloneUrl,
    permissions: { admin: false, pull: true, push: repository.access === 'write' },
    language: null,
    license: null,
  };
}

export function repositoryPayload(repository: FakeRepository): JsonObject {
  const example = localExample('repos/get', repository);
  return withFacts({ ...example, parent: undefined, source: undefined, template_repository: null }, repository);
}

export function refPayload(repository: FakeRepository, ref: string, sha: string): JsonObject {
  const example = localExample('git/get-ref', repository);
  return { ...example, ref: `refs/${ref}`, object: { ...(example.object as JsonObject), sha } };
}

/** As on GitHub, items of a list have no `merged`, and `merge_commit_sha` is set before any merge. */
export function pullPayload(
  operation: 'pulls/get' | 'pulls/list',
  repository: FakeRepository,
  pull: FakePullRequest,
): JsonObject {
  const example = localExample(operation, repository, pull.number);
  const side = (template: unknown, ref: string): JsonObject => ({
    ...(template as JsonObject),
    ref,
    label: `${ownerOf(repository)}:${ref}`,
    repo: withFacts((template as { repo: JsonObject }).repo, repository),
  });
  const merged = pull.state === 'merged';
  return {
    ...example,
    ...(operation === 'pulls/get' && { merged, mergeable: null, merged_by: merged ? example.merged_by : null }),
    id: pull.number,
    number: pull.number,
    html_url: pull.url,
    title: pull.title,
    body: pull.body,
    draft: pull.draft,
    state: pull.state === 'open' ? 'open' : 'closed',
    locked: false,
    labels: [],
    requested_teams: [],
    closed_at: pull.state === 'open' ? null : ENDED_AT,
    merged_at: merged ? ENDED_AT : null,
    merge_commit_sha: pull.mergeCommit ?? example.merge_commit_sha,
    head: { ...side(example.head, pull.branch), sha: pull.head },
    base: side(example.base, pull.target),
  };
}
