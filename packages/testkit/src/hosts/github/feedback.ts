// Reviews, comments, permissions and CI.
import { timeOf } from '../forge.ts';
import type { FakeCheck, FakeComment, FakePullRequest, FakeThread } from '../pulls.ts';
import { first, type JsonObject } from './description.ts';
import { notFound, paged, writing, type ApiCall, type ApiReply, type Handler } from './operations.ts';
import { repositoryPayload } from './payloads.ts';

export const LOG_PATH = '/job-logs/';

function commentPayload(example: unknown, pull: FakePullRequest, comment: FakeComment): JsonObject {
  const { id, author, body } = comment;
  const user = { ...(first(example).user as JsonObject), login: author };
  return { ...first(example), id, body, user, html_url: `${pull.url}#${id}`, created_at: timeOf(comment) };
}

function linePayload(
  example: unknown,
  pull: FakePullRequest,
  { path, line, comments: [root] }: FakeThread,
  comment: FakeThread['comments'][number],
): JsonObject {
  const place = { path, line, original_line: line, in_reply_to_id: root === comment ? undefined : root?.id };
  return { ...commentPayload(example, pull, comment), ...place, pull_request_review_id: comment.review };
}

const onPull =
  (handle: (pull: FakePullRequest, call: ApiCall) => ApiReply): Handler =>
  (call) => {
    const pull = call.pullRequests[Number(call.parameters.pull_number ?? call.parameters.issue_number) - 1];
    return pull?.repository === call.repository.name ? handle(pull, call) : notFound;
  };

/** For the lists that come inside an object. */
function pagedUnder<Item>(field: string, call: ApiCall, items: Item[], fieldsOf: (item: Item) => JsonObject): ApiReply {
  const example = call.example as JsonObject;
  const page = paged(call, items, (item) => ({ ...first(example[field]), ...fieldsOf(item) }));
  return { ...page, body: { ...example, total_count: items.length, [field]: page.body } };
}

const checksOf = ({ forge }: ApiCall, ref: string | undefined, kind: 'job' | 'status'): FakeCheck[] =>
  forge.checks.filter(({ commit, log }) => commit === ref && (log === undefined) === (kind === 'status'));

const jobFields = ({ id, name, conclusion, commit }: FakeCheck): JsonObject => ({
  id,
  name,
  conclusion,
  head_sha: commit,
  status: conclusion ? 'completed' : 'in_progress',
});

export const statusWordOf = ({ conclusion }: FakeCheck): string =>
  conclusion === 'cancelled' ? 'error' : (conclusion ?? 'pending');

export const feedbackOperations = {
  'pulls/list-reviews': onPull((pull, call) =>
    paged(
      call,
      pull.reviews.filter(({ verdict, author }) => verdict !== 'PENDING' || author === call.viewer),
      (review) => ({
        ...commentPayload(call.example, pull, review),
        state: review.verdict,
        created_at: undefined,
        submitted_at: review.verdict === 'PENDING' ? undefined : timeOf(review),
      }),
    ),
  ),
  'pulls/list-review-comments': onPull((pull, call) =>
    paged(
      call,
      pull.threads.flatMap((thread) => thread.comments.map((comment) => [thread, comment] as const)),
      (placed) => linePayload(call.example, pull, ...placed),
    ),
  ),
  'pulls/create-reply-for-review-comment': writing(
    onPull((pull, { parameters, body, forge, viewer, example }) => {
      // GitHub takes no reply to a reply.
      const thread = pull.threads.find(({ comments }) => comments[0]?.id === Number(parameters.comment_id));
      if (!thread) return notFound;
      forge.reply(pull.number, thread, { author: viewer, body: body.body ?? '' });
      return { status: 201, body: thread.comments.map((one) => linePayload(example, pull, thread, one)).at(-1) };
    }),
  ),
  'issues/list-comments': onPull((pull, call) =>
    paged(call, pull.comments, (comment) => commentPayload(call.example, pull, comment)),
  ),
  'issues/create-comment': writing(
    onPull((pull, { body, forge, viewer, example }) => {
      forge.comment(pull.number, { author: viewer, body: body.body ?? '' });
      return { status: 201, body: pull.comments.map((one) => commentPayload(example, pull, one)).at(-1) };
    }),
  ),
  'repos/get-collaborator-permission-level': ({ parameters: { username = '' }, forge }) => {
    const permission = forge.permissions.get(username);
    return permission ? { status: 200, body: { permission, role_name: permission, user: null } } : notFound;
  },
  'checks/list-for-ref': (call) =>
    pagedUnder('check_runs', call, checksOf(call, call.parameters.ref, 'job'), (check) => ({
      ...jobFields(check),
      app: { ...(first((call.example as JsonObject).check_runs).app as JsonObject), slug: 'github-actions' },
      output: { title: null, summary: null, text: null, annotations_count: 0, annotations_url: call.url.href },
    })),
  'repos/get-combined-status-for-ref': (call) => {
    const reply = pagedUnder('statuses', call, checksOf(call, call.parameters.ref, 'status'), (check) => ({
      context: check.name,
      state: statusWordOf(check),
      description: `${check.name}: ${statusWordOf(check)}`,
    }));
    // As on GitHub when there are no statuses. Slipway must go by the list.
    const facts = { state: 'pending', repository: repositoryPayload(call.repository) };
    return { ...reply, body: { ...(reply.body as JsonObject), ...facts } };
  },
  // Each job is a run of its own.
  'actions/list-workflow-runs-for-repo': (call) =>
    pagedUnder('workflow_runs', call, checksOf(call, call.parameters.head_sha, 'job'), jobFields),
  'actions/list-jobs-for-workflow-run': (call) =>
    pagedUnder(
      'jobs',
      call,
      call.forge.checks.filter(({ id }) => id === Number(call.parameters.run_id)),
      (check) => ({ ...jobFields(check), created_at: timeOf(check) }),
    ),
  'actions/download-job-logs-for-workflow-run': ({ url, parameters }) => ({
    status: 302,
    headers: { location: `${url.origin}${LOG_PATH}${parameters.job_id}` },
  }),
} satisfies Record<string, Handler>;
