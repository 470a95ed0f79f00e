// What GitHub's issues and Gitea's, which are modelled on them, have in common.
import type { ConnectionCheck } from '@slipway/contract/api/projects';
import { z } from 'zod';
import { expectInvalid, tryChecks } from '../connection-check.ts';
import { unlessMissing, type HostApi } from '../host-api.ts';
import { REPOSITORY, type RepositoryName } from '../hosted-repository.ts';
import { isLabel } from './label-states.ts';
import { anyId, anyList, anyText, namesIn, requireNames, time } from './shapes.ts';
import { toMarkdown } from './status-comment.ts';
import type { IssueMarks, IssueNotice, ListedIssue, Tracker } from './tracker.ts';

export const ISSUE = `${REPOSITORY}/issues/{issue_number}`;

export const hubIssueSchema = z.object({
  number: z.int(),
  title: z.string(),
  state: z.string(),
  labels: anyList(z.object({ name: z.string() })),
  assignees: anyList(z.object({ login: z.string() })),
  updated_at: time,
  pull_request: z.unknown().optional(),
});
type HubIssue = z.infer<typeof hubIssueSchema>;

export const marksOf = ({
  labels,
  assignees,
  state,
}: Pick<HubIssue, 'labels' | 'assignees' | 'state'>): IssueMarks => ({
  labels: labels.map(({ name }) => name),
  assignees: assignees.map(({ login }) => login),
  state: state.toLowerCase(),
  isOpen: state.toLowerCase() === 'open',
});

const payloadSchema = z.object({
  issue: hubIssueSchema,
  repository: z.object({ full_name: z.string() }),
  comment: z.object({ body: anyText }).optional(),
});

export function readHubWebhook(payload: unknown): IssueNotice | null {
  if (!z.object({ issue: z.object({}) }).safeParse(payload).success) return null;
  const { issue, repository, comment } = payloadSchema.parse(payload);
  if (issue.pull_request) return null;
  const [id, scope] = [String(issue.number), repository.full_name];
  return {
    id,
    key: `${scope}#${id}`,
    title: issue.title,
    scope,
    marks: marksOf(issue),
    comment: comment?.body ?? null,
  };
}

interface Dialect {
  /** The parameters that list only issues, or list them in a steady order. */
  listing: object;
  /** The next steps if reading or writing is denied. */
  grants: { read: string; write: string };
  listLabels(): Promise<string[]>;
}

type Shared = Pick<Tracker, 'checkAccess' | 'testConnection' | 'listIssues' | 'addComment' | 'editComment'>;

export function createHubIssues(api: HostApi, repository: RepositoryName, dialect: Dialect): Shared {
  const { owner, repo } = repository;
  const checkAccess = async (): Promise<void> => {
    await api(`GET ${REPOSITORY}/issues`, { owner, repo, state: 'closed' }, z.array(z.unknown()));
  };

  return {
    checkAccess,

    testConnection({ start, states }): Promise<ConnectionCheck[]> {
      const labels = namesIn(start.label, ...Object.values(states).filter(isLabel));
      return tryChecks([
        [{ name: 'Read issues', grant: dialect.grants.read }, checkAccess],
        [
          { name: 'Write to issues', grant: dialect.grants.write },
          () => expectInvalid(api(`POST ${REPOSITORY}/issues`, { owner, repo, title: '' }, z.unknown())),
        ],
        [
          { name: 'Find the labels', required: false },
          async () => requireNames('label', labels, await dialect.listLabels()),
        ],
      ]);
    },

    async listIssues(since): Promise<ListedIssue[]> {
      const filter = since ? { state: 'all', since: since.toISOString().replace(/\.\d+Z/, 'Z') } : { state: 'open' };
      const issues = await api.all(
        `GET ${REPOSITORY}/issues`,
        { owner, repo, ...filter, ...dialect.listing },
        hubIssueSchema,
      );
      return issues
        .filter((issue) => !issue.pull_request)
        .map((issue) => ({
          id: String(issue.number),
          key: `${owner}/${repo}#${issue.number}`,
          updatedAt: issue.updated_at,
          marks: marksOf(issue),
        }));
    },

    async addComment(issueId, comment) {
      const parameters = { owner, repo, issue_number: Number(issueId), body: toMarkdown(comment) };
      return (await api(`POST ${ISSUE}/comments`, parameters, z.object({ id: anyId }))).id;
    },

    async editComment(_, commentId, comment) {
      const parameters = { owner, repo, comment_id: Number(commentId), body: toMarkdown(comment) };
      const edit = api(`PATCH ${REPOSITORY}/issues/comments/{comment_id}`, parameters, z.unknown());
      return (await unlessMissing(edit)) !== null;
    },
  };
}
