import type { GitHubExtension } from '../github-fake.ts';
import { TOKEN_LOGIN } from '../hosts/github/access.ts';
import { describeRoutes, first, type JsonObject } from '../hosts/github/description.ts';
import { connectionOf } from '../hosts/github/graphql.ts';
import { failure, notFound, paged, type ApiCall, type ApiReply, type Handler } from '../hosts/github/operations.ts';
import {
  isOpen,
  LABELS,
  labelsOf,
  wholeSeconds,
  type FakeChange,
  type FakeComment,
  type FakeIssue,
  type IssueStore,
} from './issue-store.ts';

const ISSUES = '/repos/{owner}/{repo}/issues';
const routes = {
  'issues/list-for-repo': `GET ${ISSUES}`,
  'issues/create': `POST ${ISSUES}`,
  'issues/get': `GET ${ISSUES}/{issue_number}`,
  'issues/update': `PATCH ${ISSUES}/{issue_number}`,
  'issues/create-comment': `POST ${ISSUES}/{issue_number}/comments`,
  'issues/update-comment': `PATCH ${ISSUES}/comments/{comment_id}`,
  'issues/add-labels': `POST ${ISSUES}/{issue_number}/labels`,
  'issues/remove-label': `DELETE ${ISSUES}/{issue_number}/labels/{name}`,
  'issues/list-dependencies-blocked-by': `GET ${ISSUES}/{issue_number}/dependencies/blocked_by`,
  'issues/list-labels-for-repo': 'GET /repos/{owner}/{repo}/labels',
};

let issueExample: JsonObject | undefined;

const urlOf = (repository: string, { number }: FakeIssue): string =>
  `https://github.example/${repository}/issues/${number}`;

function issuePayload({ repository }: ApiCall, issue: FakeIssue): JsonObject {
  // GitHub's example of a single issue lacks most of the fields that its schema requires.
  const template = (issueExample ??= first(describeRoutes(routes).exampleOf('issues/list-for-repo')));
  return {
    ...template,
    ...{ number: issue.number, title: issue.title, body: issue.body, pull_request: undefined },
    html_url: urlOf(repository.name, issue),
    state: isOpen(issue) ? 'open' : 'closed',
    state_reason: isOpen(issue) ? null : issue.isDuplicate ? 'duplicate' : 'completed',
    labels: labelsOf(issue).map((name) => ({ name })),
    assignees: issue.assignee ? [{ ...(template.user as JsonObject), login: issue.assignee }] : [],
    assignee: null,
    comments: issue.comments.length,
    created_at: wholeSeconds(issue.at),
    closed_at: isOpen(issue) ? null : issue.changedAt,
    updated_at: wholeSeconds(issue.changedAt),
  };
}

const commentPayload = ({ example }: ApiCall, { id, body }: FakeComment): JsonObject => ({
  ...first(example),
  id,
  body,
});

function issueNode(repository: string, issue: FakeIssue): JsonObject {
  const who = (login: string) => ({ __typename: 'User', login });
  const listed = (items: unknown[]) => (range: object) => connectionOf(items, range);
  const types = { label: 'LabeledEvent', assign: 'AssignedEvent', title: 'RenamedTitleEvent', state: 'ReopenedEvent' };
  const eventOf = ({ kind, by, at, to }: FakeChange) =>
    kind === 'body' || kind === 'unlabel' || to === 'Done'
      ? []
      : [{ __typename: types[kind], createdAt: at, actor: who(by), label: { name: to }, assignee: who(to) }];
  const edits = issue.changes.filter(({ kind }) => kind === 'body');
  const last = edits.at(-1);
  return {
    ...{ title: issue.title, body: issue.body, createdAt: issue.at, updatedAt: issue.changedAt },
    ...{ url: urlOf(repository, issue), state: isOpen(issue) ? 'OPEN' : 'CLOSED', author: who(issue.by) },
    ...(last && { lastEditedAt: last.at, editor: who(last.by) }),
    labels: listed(labelsOf(issue).map((name) => ({ name }))),
    assignees: listed(issue.assignee ? [who(issue.assignee)] : []),
    userContentEdits: listed(
      (last ? [issue, ...edits] : []).map(({ at, by }) => ({ editedAt: at, editor: who(by) })).reverse(),
    ),
    timelineItems: listed(issue.changes.flatMap(eventOf)),
    comments: listed(
      issue.comments.map(({ id, by, body, at, changedAt }) => ({
        ...{ fullDatabaseId: String(id), body, createdAt: at, isMinimized: false },
        ...{ author: who(by), viewerDidAuthor: by === TOKEN_LOGIN },
        ...(changedAt !== at && { lastEditedAt: changedAt, editor: who(by) }),
      })),
    ),
  };
}

/** Issues for `startGitHubFake`. Every repository has the same ones. */
export function githubIssues(store: IssueStore): GitHubExtension {
  const on =
    (answer: (call: ApiCall, issue: FakeIssue) => ApiReply): Handler =>
    (call) => {
      const issue = store.find(call.parameters.issue_number);
      return issue ? answer(call, issue) : notFound;
    };
  const labels = ({ example }: ApiCall, names: string[]) => names.map((name) => ({ ...first(example), name }));

  const operations: Record<keyof typeof routes, Handler> = {
    'issues/list-for-repo'(call) {
      const { state = 'open', since = '1970' } = call.parameters;
      const issues = store
        .changedSince(Date.parse(since))
        .filter((one) => state === 'all' || isOpen(one) === (state === 'open'));
      // GitHub's own example is a pull request, and such lists hold those too.
      return paged(call, [first(call.example), ...issues.map((one) => issuePayload(call, one))], (payload) => payload);
    },
    'issues/create'({ body }) {
      if (body.title) throw new Error('Slipway opens no issues.');
      return failure(422, 'Validation Failed', {
        errors: [{ resource: 'Issue', code: 'missing_field', field: 'title' }],
      });
    },
    'issues/get': on((call, issue) => ({ status: 200, body: issuePayload(call, issue) })),
    'issues/update': on((call, issue) => {
      store.change(call.viewer, issue.number, 'state', call.body.state === 'closed' ? 'Done' : 'Todo');
      return { status: 200, body: issuePayload(call, issue) };
    }),
    'issues/create-comment': on((call, issue) =>
      Number(call.body.body?.length) > 65_536
        ? failure(422, 'Validation Failed')
        : { status: 201, body: commentPayload(call, store.addComment(issue.number, call.body.body)) },
    ),
    'issues/update-comment'(call) {
      const comment = store.editComment(call.parameters.comment_id, call.body.body);
      return comment ? { status: 200, body: commentPayload(call, comment) } : notFound;
    },
    'issues/add-labels': on((call, issue) => {
      for (const name of (call.body as { labels: string[] }).labels)
        store.change(call.viewer, issue.number, 'label', name);
      return { status: 200, body: labels(call, issue.labels) };
    }),
    'issues/remove-label': on((call, issue) => {
      if (!labelsOf(issue).includes(String(call.parameters.name))) return failure(404, 'Label does not exist');
      store.change(call.viewer, issue.number, 'unlabel', String(call.parameters.name));
      return { status: 200, body: labels(call, issue.labels) };
    }),
    'issues/list-dependencies-blocked-by': on((call, issue) =>
      paged(call, issue.blockers, (one) => issuePayload(call, one)),
    ),
    'issues/list-labels-for-repo': (call) => paged(call, labels(call, LABELS), (label) => label),
  };

  return {
    routes,
    operations,
    graphql: {
      repository: ({ name }) => ({
        nameWithOwner: name,
        issue({ number }: { number: number }) {
          const issue = store.find(number);
          if (issue) return issueNode(name, issue);
          throw Object.assign(new Error(`Could not resolve to an Issue with the number of ${number}.`), {
            type: 'NOT_FOUND',
          });
        },
      }),
    },
  };
}
