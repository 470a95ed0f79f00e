import { z } from 'zod';
import { unlessMissing, type HostApi } from '../host-api.ts';
import { REPOSITORY, type RepositoryName } from '../hosted-repository.ts';
import { allPages, connectionOf, PAGE_INFO, type Cursor } from '../paging.ts';
import { createHubIssues, hubIssueSchema, ISSUE, marksOf, readHubWebhook } from './hub-issues.ts';
import { CLOSED, planState } from './label-states.ts';
import { anyId, anyText, event, personNamed, priorityOf, time } from './shapes.ts';
import { verifyHeader } from './signatures.ts';
import type { Issue, IssueBlocker, IssueComment, IssueEvent, Tracker, WebhookFormat } from './tracker.ts';

export const githubWebhook: WebhookFormat = {
  verify: verifyHeader('x-hub-signature-256'),
  idHeaders: ['x-github-delivery'],
  eventHeader: 'x-github-event',
  read: readHubWebhook,
};

// Only GraphQL says who edited a description. An approval that is not among the last events counts as none.
const ISSUE_QUERY = `
  query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
    repository(owner: $owner, name: $repo) {
      nameWithOwner
      issue(number: $number) {
        title body url state createdAt updatedAt lastEditedAt
        author { ...who }
        editor { ...who }
        labels(first: 100) { nodes { name } }
        assignees(first: 100) { nodes { login } }
        userContentEdits(first: 100) { nodes { editedAt editor { ...who } } }
        timelineItems(last: 100, itemTypes: [LABELED_EVENT, ASSIGNED_EVENT, REOPENED_EVENT, RENAMED_TITLE_EVENT]) {
          nodes {
            __typename
            ... on LabeledEvent { createdAt actor { ...who } label { name } }
            ... on AssignedEvent { createdAt actor { ...who } assignee { ...who } }
            ... on ReopenedEvent { createdAt actor { ...who } }
            ... on RenamedTitleEvent { createdAt actor { ...who } }
          }
        }
        comments(first: 100, after: $after) {
          nodes { fullDatabaseId body createdAt lastEditedAt isMinimized viewerDidAuthor author { ...who } editor { ...who } }
          ${PAGE_INFO}
        }
      }
    }
  }
  fragment who on Actor { __typename login }`;

/** GraphQL leaves out the suffix that tells an App from the person of the same name. */
const who = z
  .object({ __typename: z.string(), login: z.string() })
  .nullish()
  .transform((actor) => (actor ? personNamed(actor.login + (actor.__typename === 'Bot' ? '[bot]' : '')) : null));
const nodes = <Node>(node: z.ZodType<Node>) => z.object({ nodes: z.array(node) }).transform((list) => list.nodes);

const eventSchema = z
  .object({
    __typename: z.string(),
    createdAt: time,
    actor: who,
    label: z.object({ name: z.string() }).optional(),
    assignee: who,
  })
  .transform(({ __typename: type, createdAt: at, actor, label, assignee }): IssueEvent => {
    if (label) return event('labelled', actor, at, label.name);
    if (type === 'AssignedEvent') return event('assigned', actor, at, ...(assignee?.handles ?? []));
    return type === 'ReopenedEvent' ? event('moved', actor, at, 'open') : event('edited', actor, at);
  });

const written = { body: anyText, createdAt: time, lastEditedAt: time.nullable(), author: who, editor: who };

const commentSchema = z.object({
  ...written,
  fullDatabaseId: anyId,
  isMinimized: z.boolean(),
  viewerDidAuthor: z.boolean(),
});
const issueSchema = z.object({
  ...written,
  title: z.string(),
  url: z.string(),
  state: z.string(),
  updatedAt: time,
  labels: nodes(z.object({ name: z.string() })),
  assignees: nodes(z.object({ login: z.string() })),
  userContentEdits: nodes(z.object({ editedAt: time, editor: who })),
  timelineItems: nodes(eventSchema),
  comments: connectionOf(commentSchema),
});
type GitHubIssue = z.infer<typeof issueSchema>;
const replySchema = z.object({ repository: z.object({ nameWithOwner: z.string(), issue: issueSchema.nullable() }) });

const blockerSchema = z
  .object({ title: z.string(), html_url: z.url(), state: z.string(), state_reason: z.string().nullish() })
  .transform(({ title, html_url: url, state, state_reason: reason }): IssueBlocker => {
    const key = new URL(url).pathname.slice(1).replace(/\/issues\/(?=\d+$)/, '#');
    const isDropped = reason === 'not_planned' || reason === 'duplicate';
    return { key, title, url, status: state === 'open' ? 'open' : isDropped ? 'dropped' : 'done' };
  });

const toComments = (comments: z.infer<typeof commentSchema>[]): IssueComment[] =>
  comments
    .filter(({ isMinimized, viewerDidAuthor }) => !isMinimized || viewerDidAuthor)
    .map((comment) => ({
      id: comment.fullDatabaseId,
      writers: comment.lastEditedAt ? [comment.author, comment.editor] : [comment.author],
      body: comment.body,
      at: comment.createdAt,
      editedAt: comment.lastEditedAt,
      isFromOwnAccount: comment.viewerDidAuthor,
    }));

const historyOf = (issue: GitHubIssue): IssueEvent[] => [
  event('created', issue.author, issue.createdAt),
  ...issue.timelineItems,
  // Once there is an edit, the first text is listed as one too.
  ...issue.userContentEdits
    .filter(({ editedAt }) => editedAt > issue.createdAt)
    .map(({ editor, editedAt }) => event('edited', editor, editedAt)),
  ...(issue.lastEditedAt ? [event('edited', issue.editor, issue.lastEditedAt)] : []),
];

export function createGitHubTracker(api: HostApi, repository: RepositoryName): Tracker {
  const { owner, repo } = repository;
  const at = (id: string) => ({ owner, repo, issue_number: Number(id) });
  const readPage = async (id: string, after: Cursor) =>
    (await api.graphql(ISSUE_QUERY, { owner, repo, number: Number(id), after }, replySchema)).repository;

  return {
    settleMs: 3000,
    ...createHubIssues(api, repository, {
      listing: { sort: 'updated' },
      grants: {
        read: 'Give the token the permission "Issues: read" (or the scope "repo"), and check the repository\'s name.',
        write: 'Give the token the permission "Issues: write" (or the scope "repo").',
      },
      listLabels: async () =>
        (await api.all(`GET ${REPOSITORY}/labels`, { owner, repo }, z.object({ name: z.string() }))).map(
          ({ name }) => name,
        ),
    }),

    async readIssue(id): Promise<Issue | null> {
      const { issue, nameWithOwner } = await readPage(id, null);
      if (!issue) return null;
      const comments = await allPages(nameWithOwner, null, async (after: Cursor) => {
        const page = after === null ? issue : (await readPage(id, after)).issue;
        return { items: toComments(page?.comments.items ?? []), next: page?.comments.next };
      });
      // Older Enterprise Servers have no dependencies.
      const blockers = await unlessMissing(api.all(`GET ${ISSUE}/dependencies/blocked_by`, at(id), blockerSchema));
      const { url, title, body, updatedAt } = issue;
      const marks = marksOf(issue);
      return {
        id,
        key: `${nameWithOwner}#${id}`,
        url,
        title,
        body,
        updatedAt,
        comments,
        ...marks,
        priority: priorityOf(marks.labels),
        history: historyOf(issue),
        blockers: blockers ?? [],
      };
    },

    async ensureState(id, state, others) {
      const marks = marksOf(await api(`GET ${ISSUE}`, at(id), hubIssueSchema));
      const { remove, mustAdd, mustClose } = planState(marks, state, others);
      for (const name of remove)
        await unlessMissing(api(`DELETE ${ISSUE}/labels/{name}`, { ...at(id), name }, z.unknown()));
      if (mustClose) await api(`PATCH ${ISSUE}`, { ...at(id), state: CLOSED }, z.unknown());
      if (mustAdd) await api(`POST ${ISSUE}/labels`, { ...at(id), labels: [state] }, z.unknown());
    },
  };
}
