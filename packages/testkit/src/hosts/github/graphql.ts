// Queries really run against GitHub's published schema, so one that GitHub would reject is rejected here.
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import path from 'node:path';
import type { GraphQLSchema } from 'graphql';
import type { FakeForge } from '../forge.ts';
import { branchesOf, hasConflict, type FakePullRequest, type FakeRepository } from '../pulls.ts';
import type { JsonObject } from './description.ts';
import { statusWordOf } from './feedback.ts';

export interface GraphqlCall {
  forge: FakeForge;
  viewer: string;
  /** The repository, if the token can see it. */
  findRepository: (name: string) => Promise<FakeRepository | undefined>;
  /** More fields of a repository. */
  extend: (repository: FakeRepository) => JsonObject;
}

type Range = { first?: number; last?: number; after?: string; states?: string[] };

const require = createRequire(import.meta.url);
let schema: GraphQLSchema | undefined;
/** GitHub works out mergeability only once it has been asked. */
const askedMerges = new WeakMap<FakePullRequest, string>();

const missing = (message: string): Error => Object.assign(new Error(message), { type: 'NOT_FOUND' });

export function connectionOf(items: readonly unknown[], { first, last, after }: Range): JsonObject {
  const size = first ?? last;
  if (!size || size > 100) throw new Error('A connection needs a `first` or `last` of at most 100.');
  const start = last ? Math.max(items.length - size, 0) : Number(after ?? 0);
  const pageInfo = { hasNextPage: start + size < items.length, endCursor: String(start + size) };
  return { totalCount: items.length, nodes: items.slice(start, start + size), pageInfo };
}

function rollupOf({ checks }: FakeForge, head: string): JsonObject | null {
  const own = checks.filter(({ commit }) => commit === head);
  const counts = (states: string[]) =>
    [...new Set(['SUCCESS', 'FAILURE', ...states])].map((state) => ({
      state,
      count: states.filter((one) => one === state).length,
    }));
  const jobs = own.filter(({ log }) => log !== undefined).map(({ conclusion }) => conclusion ?? 'in_progress');
  const statuses = own.filter(({ log }) => log === undefined).map(statusWordOf);
  const [checkRunCountsByState, statusContextCountsByState] = [jobs, statuses].map((words) =>
    counts(words.map((word) => word.toUpperCase())),
  );
  const conclusions = own.map(({ conclusion }) => conclusion);
  const hasFailed = conclusions.includes('failure') || conclusions.includes('cancelled');
  const state = hasFailed ? 'FAILURE' : conclusions.includes(null) ? 'PENDING' : 'SUCCESS';
  return own.length > 0 ? { state, contexts: { checkRunCountsByState, statusContextCountsByState } } : null;
}

function pullNode(forge: FakeForge, pull: FakePullRequest, mergeable: () => Promise<string>): JsonObject {
  const nodesOf = (items: { id: number }[]) => items.map(({ id }) => ({ id: `node${id}`, fullDatabaseId: String(id) }));
  const commit = { oid: pull.head, statusCheckRollup: rollupOf(forge, pull.head) };
  const threads = pull.threads.map(({ resolved, comments }) => ({
    isResolved: resolved,
    comments: (range: Range) => connectionOf(nodesOf(comments), range),
  }));
  return {
    number: pull.number,
    url: pull.url,
    isDraft: pull.draft,
    state: pull.state.toUpperCase(),
    headRefOid: pull.head,
    baseRefName: pull.target,
    mergeable,
    reviews: (range: Range) =>
      connectionOf(nodesOf(pull.reviews.filter(({ verdict }) => range.states?.includes(verdict) ?? true)), range),
    comments: (range: Range) => connectionOf(nodesOf(pull.comments), range),
    commits: (range: Range) => connectionOf([{ commit }], range),
    reviewThreads: (range: Range) => connectionOf(threads, range),
  };
}

function repositoryNode({ forge, extend }: GraphqlCall, repository: FakeRepository): JsonObject {
  let branches: Promise<Map<string, string>> | undefined;
  async function mergeableOf(pull: FakePullRequest): Promise<string> {
    const target = pull.state === 'open' && (await (branches ??= branchesOf(repository))).get(pull.target);
    const wasAsked = askedMerges.get(pull) === `${target} ${pull.head}`;
    askedMerges.set(pull, `${target} ${pull.head}`);
    if (!target || !wasAsked) return 'UNKNOWN';
    return (await hasConflict(repository, target, pull.head)) ? 'CONFLICTING' : 'MERGEABLE';
  }
  return {
    ...extend(repository),
    pullRequest({ number }: { number: number }) {
      const pull = forge.pullRequests[number - 1];
      if (pull?.repository === repository.name) return pullNode(forge, pull, () => mergeableOf(pull));
      throw missing(`Could not resolve to a PullRequest with the number of ${number}.`);
    },
  };
}

export async function answerGraphql(
  call: GraphqlCall,
  { query, variables }: { query: string; variables?: JsonObject },
): Promise<{ body: JsonObject; violations: string[] }> {
  const { buildSchema, graphql } = require('graphql') as typeof import('graphql');
  const file = path.join(import.meta.dirname, '../../../node_modules/@octokit/graphql-schema/schema.graphql');
  // Descriptions are most of the file, and of the time to read it.
  schema ??= buildSchema(readFileSync(file, 'utf8').replace(/"""[^]*?"""/g, ''), {
    assumeValid: true,
    noLocation: true,
  });
  const rootValue = {
    viewer: { login: call.viewer },
    async repository({ owner, name }: { owner: string; name: string }) {
      const repository = await call.findRepository(`${owner}/${name}`);
      if (!repository) throw missing(`Could not resolve to a Repository with the name '${owner}/${name}'.`);
      return repositoryNode(call, repository);
    },
  };
  const result = await graphql({ schema, source: query, variableValues: variables, rootValue });
  const errors = result.errors?.map(({ message, path: at, originalError }) => ({
    type: (originalError as { type?: string } | undefined)?.type,
    path: at,
    message,
  }));
  const violations = (errors ?? []).filter(({ type }) => !type).map(({ message }) => `graphql: ${message}`);
  return { body: { data: result.data, errors }, violations };
}
