import { once } from '@slipway/system/tasks';
import { z } from 'zod';
import { expectInvalid, tryChecks } from '../connection-check.ts';
import { unlessMissing, type HostApi } from '../host-api.ts';
import type { RepositoryName } from '../hosted-repository.ts';
import { signatureOf } from '../standard-webhooks.ts';
import { isLabel, planState } from './label-states.ts';
import { anyId, anyList, anyText, event, namesIn, personNamed, priorityOf, requireNames, time } from './shapes.ts';
import { isSameSecret } from './signatures.ts';
import { toMarkdown } from './status-comment.ts';
import type { Headers, Issue, IssueBlocker, IssueEvent, IssueMarks, Tracker, WebhookFormat } from './tracker.ts';

/** A signing token signs the delivery's id, its time and its body. */
function hasSignature(body: Buffer, headers: Headers, secret: string): boolean {
  const expected = signatureOf(secret, String(headers['webhook-id']), String(headers['webhook-timestamp']), body);
  return String(headers['webhook-signature'])
    .split(' ')
    .some((given) => isSameSecret(given, expected));
}

const user = z.object({ username: z.string() });
const hookIssueSchema = z.object({ iid: anyId, title: z.string(), state: z.string() });
const issueHookSchema = z.object({
  object_attributes: hookIssueSchema,
  labels: anyList(z.object({ title: z.string() })),
  assignees: anyList(user),
});
const noteHookSchema = z.object({ issue: hookIssueSchema, object_attributes: z.object({ note: anyText }) });
const hookSchema = z.object({
  object_kind: z.string().optional(),
  project: z.object({ path_with_namespace: z.string() }).optional(),
  issue: z.unknown().optional(),
});

const marksOf = (state: string, labels: string[], assignees: z.infer<typeof user>[]): IssueMarks => ({
  labels,
  assignees: assignees.map(({ username }) => username),
  state: state === 'closed' ? 'closed' : 'open',
  isOpen: state !== 'closed',
});

export const gitlabWebhook: WebhookFormat = {
  verify: (body, headers, secret) =>
    isSameSecret(headers['x-gitlab-token'], secret) || hasSignature(body, headers, secret)
      ? body.toString()
      : undefined,
  idHeaders: ['idempotency-key', 'webhook-id'],
  eventHeader: 'x-gitlab-event',
  read(payload) {
    const { object_kind: kind, project, issue } = hookSchema.parse(payload);
    if (!project) return null;
    const scope = project.path_with_namespace;
    const about = ({ iid, title }: z.infer<typeof hookIssueSchema>) => ({
      id: iid,
      key: `${scope}#${iid}`,
      title,
      scope,
    });
    if (kind === 'note' && issue) {
      const hook = noteHookSchema.parse(payload);
      return { ...about(hook.issue), marks: null, comment: hook.object_attributes.note };
    }
    if (kind !== 'issue' && kind !== 'work_item') return null;
    const { object_attributes: attributes, labels, assignees } = issueHookSchema.parse(payload);
    const names = labels.map(({ title }) => title);
    return { ...about(attributes), marks: marksOf(attributes.state, names, assignees), comment: null };
  },
};

const who = user.nullish().transform((one) => (one ? personNamed(one.username) : null));
const issueSchema = z.object({
  iid: anyId,
  title: z.string(),
  description: anyText,
  state: z.string(),
  labels: z.array(z.string()),
  assignees: anyList(user),
  author: who,
  confidential: z.boolean().optional(),
  web_url: z.string(),
  references: z.object({ full: z.string() }),
  created_at: time,
  updated_at: time,
});
const linkSchema = issueSchema.extend({
  link_type: z.string(),
  moved_to_id: z.number().nullish(),
  _links: z.object({ closed_as_duplicate_of: z.string().nullish() }).optional(),
});
const noteSchema = z.object({
  id: anyId,
  body: anyText,
  author: who,
  system: z.boolean(),
  internal: z.boolean().optional(),
  created_at: time,
  updated_at: time,
});
const labelEventSchema = z.object({
  user: who,
  created_at: time,
  action: z.string(),
  label: z.object({ name: z.string() }).nullable(),
});
const stateEventSchema = z.object({ user: who, created_at: time, state: z.string() });

/** GitLab also closes an issue that was moved or is a duplicate, whose work is still to do. */
function toBlocker(link: z.infer<typeof linkSchema>): IssueBlocker {
  const isDropped = link.moved_to_id || link._links?.closed_as_duplicate_of;
  const status = link.state !== 'closed' ? 'open' : isDropped ? 'dropped' : 'done';
  return { key: link.references.full, title: link.title, url: link.web_url, status };
}

/** Edits and assignments are recorded only as notes in GitLab's own words. */
function eventsOf({ system, body, author, created_at: at }: z.infer<typeof noteSchema>): IssueEvent[] {
  if (!system) return [];
  if (/^(<p>)?(changed (the description|title)|marked the (checklist|task))/.test(body))
    return [event('edited', author, at)];
  const assigned = /^assigned to (.*?)( and unassigned |$)/.exec(body)?.[1]?.match(/(?<=@)[\w.-]+/g);
  return assigned ? [event('assigned', author, at, ...assigned)] : [];
}

const ISSUES = '/projects/{project}/issues';
const ISSUE = `${ISSUES}/{iid}`;

export function createGitLabTracker(api: HostApi, { owner, repo }: RepositoryName): Tracker {
  const project = `${owner}/${repo}`;
  const readSelf = once(async () => (await api('GET /user', {}, user)).username);
  const checkAccess = async (): Promise<void> => {
    await api(`GET ${ISSUES}`, { project, per_page: 1 }, z.array(z.unknown()));
  };
  const listLabels = async (): Promise<string[]> =>
    (await api.all('GET /projects/{project}/labels', { project }, z.object({ name: z.string() }))).map(
      ({ name }) => name,
    );

  async function readEvents(iid: string): Promise<IssueEvent[]> {
    const labelled = await api.all(`GET ${ISSUE}/resource_label_events`, { project, iid }, labelEventSchema);
    const moved = await api.all(`GET ${ISSUE}/resource_state_events`, { project, iid }, stateEventSchema);
    return [
      ...labelled.flatMap(({ action, label, user: by, created_at: at }) =>
        action === 'add' && label ? [event('labelled', by, at, label.name)] : [],
      ),
      ...moved.filter(({ state }) => state !== 'closed').map((one) => event('moved', one.user, one.created_at, 'open')),
    ];
  }

  return {
    // A comment changes its issue's time at most once a minute.
    settleMs: 65_000,
    checkAccess,

    testConnection({ start, states }) {
      const grant = 'Give the token the scope "api" and at least the role Reporter, and check that issues are on.';
      const labels = namesIn(start.label, ...Object.values(states).filter(isLabel));
      return tryChecks([
        [{ name: 'Read issues', grant }, checkAccess],
        [{ name: 'Write to issues', grant }, () => expectInvalid(api(`POST ${ISSUES}`, { project }, z.unknown()))],
        [{ name: 'Find the labels', required: false }, async () => requireNames('label', labels, await listLabels())],
      ]);
    },

    async listIssues(since) {
      const filter = since ? { updated_after: since.toISOString() } : { state: 'opened' };
      const issues = await api.all(`GET ${ISSUES}`, { project, order_by: 'updated_at', ...filter }, issueSchema);
      return issues.map(({ iid, references, updated_at: updatedAt, state, labels, assignees }) => ({
        id: iid,
        key: references.full,
        updatedAt,
        marks: marksOf(state, labels, assignees),
      }));
    },

    async readIssue(iid): Promise<Issue | null> {
      const issue = await unlessMissing(api(`GET ${ISSUE}`, { project, iid }, issueSchema));
      if (!issue) return null;
      const ownLogin = await readSelf();
      const notes = await api.all(`GET ${ISSUE}/notes`, { project, iid, sort: 'asc' }, noteSchema);
      const links = await api(`GET ${ISSUE}/links`, { project, iid }, z.array(linkSchema));
      return {
        id: iid,
        key: issue.references.full,
        url: issue.web_url,
        title: issue.title,
        body: issue.description,
        ...marksOf(issue.state, issue.labels, issue.assignees),
        priority: priorityOf(issue.labels),
        updatedAt: issue.updated_at,
        isConfidential: issue.confidential,
        comments: notes
          .filter(({ system, internal }) => !system && !internal)
          .map(({ id, author, body, created_at: at, updated_at: changedAt }) => ({
            id,
            body,
            at,
            writers: [author],
            editedAt: changedAt > at ? changedAt : null,
            isFromOwnAccount: author?.name === ownLogin,
          })),
        history: [
          event('created', issue.author, issue.created_at),
          ...notes.flatMap(eventsOf),
          ...(await readEvents(iid)),
        ],
        blockers: links.filter((link) => link.link_type === 'is_blocked_by').map(toBlocker),
      };
    },

    addComment: async (iid, comment) =>
      (await api(`POST ${ISSUE}/notes`, { project, iid, body: toMarkdown(comment) }, z.object({ id: anyId }))).id,

    async editComment(iid, note, comment) {
      const edit = api(`PUT ${ISSUE}/notes/{note}`, { project, iid, note, body: toMarkdown(comment) }, z.unknown());
      return (await unlessMissing(edit)) !== null;
    },

    async ensureState(iid, state, others) {
      const issue = await api(`GET ${ISSUE}`, { project, iid }, issueSchema);
      const { remove, mustAdd, mustClose } = planState(marksOf(issue.state, issue.labels, []), state, others);
      const change = {
        ...(remove.length > 0 && { remove_labels: remove.join(',') }),
        ...(mustAdd && { add_labels: state }),
        ...(mustClose && { state_event: 'close' }),
      };
      if (Object.keys(change).length > 0) await api(`PUT ${ISSUE}`, { project, iid, ...change }, z.unknown());
    },
  };
}
