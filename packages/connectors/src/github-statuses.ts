// Polling is one GraphQL query. REST would not do: a pull request's reply embeds its repository, so a push to any
// branch changes every ETag, and the list tells nothing of CI or conflicts.
import { z } from 'zod';
import { combineStates } from './ci.ts';
import type { CiState, PullRequestStatus } from './code-host.ts';
import { jobStateOf } from './github-ci.ts';
import { webUrlSchema } from './github-shapes.ts';
import type { HostApi } from './host-api.ts';
import type { RepositoryName } from './hosted-repository.ts';

const PULLS_PER_QUERY = 50;

const FRAGMENT = `fragment status on PullRequest {
  number url isDraft state headRefOid baseRefName mergeable
  reviews(last: 1, states: [APPROVED, CHANGES_REQUESTED, COMMENTED]) { totalCount nodes { id } }
  comments(last: 1) { totalCount nodes { id } }
  commits(last: 1) { nodes { commit { oid statusCheckRollup { state contexts {
    checkRunCountsByState { state count }
    statusContextCountsByState { state count }
  } } } } }
}`;

const latestSchema = z.object({ totalCount: z.int(), nodes: z.array(z.object({ id: z.string() }).nullable()) });
const countsSchema = z.array(z.object({ state: z.string(), count: z.int() })).nullable();
const contextsSchema = z.object({ checkRunCountsByState: countsSchema, statusContextCountsByState: countsSchema });
const commitSchema = z.object({
  oid: z.string(),
  statusCheckRollup: z.object({ state: z.string(), contexts: contextsSchema }).nullable(),
});
const statusSchema = z.object({
  number: z.int(),
  url: webUrlSchema,
  isDraft: z.boolean(),
  state: z.enum(['OPEN', 'MERGED', 'CLOSED']),
  headRefOid: z.string(),
  baseRefName: z.string(),
  mergeable: z.enum(['MERGEABLE', 'CONFLICTING', 'UNKNOWN']),
  reviews: latestSchema,
  comments: latestSchema,
  commits: z.object({ nodes: z.array(z.object({ commit: commitSchema }).nullable()) }),
});
const replySchema = z.object({ repository: z.record(z.string(), statusSchema.nullable()) });

const STATES = { OPEN: 'open', MERGED: 'merged', CLOSED: 'closed' } as const;
const MERGEABILITY = { MERGEABLE: 'clean', CONFLICTING: 'conflict', UNKNOWN: 'unknown' } as const;

function ciOf({ statusCheckRollup: rollup }: z.infer<typeof commitSchema>): CiState {
  if (!rollup) return 'none';
  const { checkRunCountsByState: checks, statusContextCountsByState: statuses } = rollup.contexts;
  // The summary takes a cancelled job for a failed one, so it serves only a token that may not see the counts.
  if (!checks || !statuses) return jobStateOf(rollup.state);
  return combineStates([...checks, ...statuses].filter(({ count }) => count > 0).map(({ state }) => jobStateOf(state)));
}

function toStatus(pull: z.infer<typeof statusSchema>): PullRequestStatus {
  const commit = pull.commits.nodes[0]?.commit;
  // A comment on a line, even a reply, always comes as part of a new review.
  const feedback = [pull.reviews, pull.comments];
  return {
    number: pull.number,
    url: pull.url,
    draft: pull.isDraft,
    state: STATES[pull.state],
    head: pull.headRefOid,
    target: pull.baseRefName,
    mergeability: MERGEABILITY[pull.mergeable],
    ci: commit?.oid === pull.headRefOid ? ciOf(commit) : 'none',
    feedbackMark: feedback.some(({ totalCount }) => totalCount > 0) ? JSON.stringify(feedback) : null,
  };
}

export async function readGitHubStatuses(
  api: HostApi,
  name: RepositoryName,
  numbers: readonly number[],
): Promise<PullRequestStatus[]> {
  const statuses: PullRequestStatus[] = [];
  for (let start = 0; start < numbers.length; start += PULLS_PER_QUERY) {
    const fields = numbers
      .slice(start, start + PULLS_PER_QUERY)
      .map((number) => `p${number}: pullRequest(number: ${number}) { ...status }`);
    const query = `query Statuses($owner: String!, $repo: String!) {
      repository(owner: $owner, name: $repo) { ${fields.join('\n')} }
    }\n${FRAGMENT}`;
    const { repository } = await api.graphql(query, { ...name }, replySchema);
    statuses.push(...Object.values(repository).flatMap((pull) => (pull ? [toStatus(pull)] : [])));
  }
  return statuses;
}
