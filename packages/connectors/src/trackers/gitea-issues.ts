import { hasCode } from '@slipway/contract/errors';
import { once } from '@slipway/system/tasks';
import { z } from 'zod';
import { unlessMissing, type HostApi } from '../host-api.ts';
import { REPOSITORY, type RepositoryName } from '../hosted-repository.ts';
import { allPages } from '../paging.ts';
import { createHubIssues, hubIssueSchema, ISSUE, marksOf, readHubWebhook } from './hub-issues.ts';
import { CLOSED, planState } from './label-states.ts';
import { anyId, anyList, anyText, event, isSameName, personNamed, priorityOf, requireNames, time } from './shapes.ts';
import { isSigned, payloadOf } from './signatures.ts';
import type { Issue, IssueComment, IssueEvent, Tracker, WebhookFormat } from './tracker.ts';

export const giteaWebhook: WebhookFormat = {
  verify(body, headers, secret) {
    const payload = payloadOf(body, headers);
    // Of a form, Gitea signs the JSON that it holds.
    return isSigned(headers['x-gitea-signature'] ?? headers['x-forgejo-signature'], secret, payload)
      ? payload
      : undefined;
  },
  idHeaders: ['x-gitea-delivery', 'x-forgejo-delivery'],
  eventHeader: 'x-gitea-event',
  read: readHubWebhook,
};

const who = z
  .object({ login: z.string() })
  .nullish()
  .transform((user) => (user ? personNamed(user.login) : null));
const labelSchema = z.object({ id: z.int(), name: z.string() });
/** What a migration brought has the migrating person as its `user`. */
const written = { user: who, original_author: anyText, body: anyText, created_at: time, updated_at: time };
const authorOf = (one: { user: IssueEvent['by']; original_author: string }) => (one.original_author ? null : one.user);

const issueSchema = hubIssueSchema.extend({
  ...written,
  html_url: z.string(),
  repository: z.object({ full_name: z.string() }),
});
const keyOf = ({ repository, number }: z.infer<typeof issueSchema>): string => `${repository.full_name}#${number}`;

const entrySchema = z.object({
  type: z.string(),
  user: who,
  body: anyText,
  created_at: time,
  label: labelSchema.nullish(),
  assignee: who,
  removed_assignee: z.boolean().optional(),
});

function eventsOf(entry: z.infer<typeof entrySchema>): IssueEvent[] {
  const { type, user, created_at: at, label, assignee } = entry;
  // The body of a label's entry is "1" if it was added.
  if (type === 'label' && label && entry.body === '1') return [event('labelled', user, at, label.name)];
  if (type === 'assignees' && assignee && !entry.removed_assignee) return [event('assigned', user, at, assignee.name)];
  if (type === 'change_title') return [event('edited', user, at)];
  return type === 'reopen' ? [event('moved', user, at, 'open')] : [];
}

/** Forgejo has the same API. */
export function createGiteaTracker(api: HostApi, repository: RepositoryName): Tracker {
  const { owner, repo } = repository;
  const at = (id: string) => ({ owner, repo, issue_number: Number(id) });
  const readSelf = once(async () => (await api('GET /user', {}, z.object({ login: z.string() }))).login);

  const listLabels = async () => [
    ...(await api.all(`GET ${REPOSITORY}/labels`, { owner, repo }, labelSchema)),
    // A person's repository has no organization, and a token may lack the scope to ask.
    ...(await api
      .all('GET /orgs/{owner}/labels', { owner }, labelSchema)
      .catch((error: unknown) =>
        hasCode(error, 'not-on-code-host', 'token-not-allowed') ? [] : Promise.reject(error as Error),
      )),
  ];

  /** Its replies name no next page, and count only their own entries. */
  const readTimeline = (id: string): Promise<IssueEvent[]> =>
    allPages(`${owner}/${repo}`, 1, async (page) => {
      const entries = await api(`GET ${ISSUE}/timeline`, { ...at(id), page, limit: 50 }, anyList(entrySchema));
      return { items: entries.flatMap(eventsOf), next: entries.length > 0 ? page + 1 : undefined };
    });

  async function readComments(id: string): Promise<IssueComment[]> {
    const ownLogin = await readSelf();
    const comments = await api(`GET ${ISSUE}/comments`, at(id), z.array(z.object({ ...written, id: anyId })));
    return comments.map((comment) => ({
      id: comment.id,
      writers: [authorOf(comment)],
      body: comment.body,
      at: comment.created_at,
      editedAt: comment.updated_at > comment.created_at ? comment.updated_at : null,
      isFromOwnAccount: comment.user?.name === ownLogin,
    }));
  }

  return {
    settleMs: 3000,
    ...createHubIssues(api, repository, {
      listing: { type: 'issues' },
      grants: {
        read: "Give the token the scopes write:issue and read:user, and check that the repository's issues are on.",
        write: 'Give the token the scope write:issue.',
      },
      listLabels: async () => (await listLabels()).map(({ name }) => name),
    }),

    async readIssue(id): Promise<Issue | null> {
      const issue = await unlessMissing(api(`GET ${ISSUE}`, at(id), issueSchema));
      if (!issue || issue.pull_request) return null;
      const [marks, author] = [marksOf(issue), authorOf(issue)];
      // Dependencies can be switched off.
      const blockers = await unlessMissing(api.all(`GET ${ISSUE}/dependencies`, at(id), issueSchema));
      return {
        id,
        key: keyOf(issue),
        url: issue.html_url,
        title: issue.title,
        body: issue.body,
        ...marks,
        priority: priorityOf(marks.labels),
        updatedAt: issue.updated_at,
        comments: await readComments(id),
        history: [
          event('created', author, issue.created_at),
          ...(await readTimeline(id)),
          // The API does not say who edited a description. Only its author and those with write access can.
          event('touched', author, issue.updated_at),
        ],
        blockers: (blockers ?? []).map((one) => ({
          key: keyOf(one),
          title: one.title,
          url: one.html_url,
          status: one.state === 'open' ? 'open' : 'done',
        })),
      };
    },

    async ensureState(id, state, others) {
      const issue = await api(`GET ${ISSUE}`, at(id), hubIssueSchema.extend({ labels: z.array(labelSchema) }));
      const { remove, mustAdd, mustClose } = planState(marksOf(issue), state, others);
      for (const label of issue.labels.filter(({ name }) => remove.includes(name))) {
        await api(`DELETE ${ISSUE}/labels/{label}`, { ...at(id), label: label.id }, z.unknown());
      }
      if (mustClose) await api(`PATCH ${ISSUE}`, { ...at(id), state: CLOSED }, z.unknown());
      if (mustAdd) {
        // Gitea would skip a label that does not exist, and say nothing.
        const existing = await listLabels();
        requireNames(
          'label',
          [state],
          existing.map(({ name }) => name),
        );
        const labels = existing.filter(({ name }) => isSameName(name, state)).map((label) => label.id);
        await api(`POST ${ISSUE}/labels`, { ...at(id), labels }, z.unknown());
      }
    },
  };
}
