import { SlipwayError } from '@slipway/contract/errors';
import { z } from 'zod';
import { tryChecks, type WantedPermission } from '../connection-check.ts';
import { unlessMissing } from '../host-api.ts';
import { allPages } from '../paging.ts';
import { createJiraApi, type JiraAccount } from './jira-api.ts';
import * as jira from './jira-issue.ts';
import { anyId, isSameName, namesIn, requireNames, time, withCreation } from './shapes.ts';
import { toAdf, toWiki, type StatusComment } from './status-comment.ts';
import type { Issue, IssueBlocker, Tracker } from './tracker.ts';

const PAGE_SIZE = 100;
const PERMISSIONS = {
  ADD_COMMENTS: 'Add Comments',
  EDIT_OWN_COMMENTS: 'Edit Own Comments',
  TRANSITION_ISSUES: 'Transition Issues',
};

const entrySchema = z.object({ author: jira.who, created: time, items: jira.changesSchema });
const named = z.object({ name: z.string() });
const transitionsSchema = z.object({ transitions: z.array(z.object({ id: z.string(), to: named })) });
const permissionsSchema = z.object({ permissions: z.record(z.string(), z.object({ havePermission: z.boolean() })) });

export function createJiraTracker(account: JiraAccount, projectKey: string): Tracker {
  const api = createJiraApi(account);
  const isCloud = account.email !== null;
  const issuePath = (id: string): string => `/issue/${encodeURIComponent(id)}`;
  const projectPath = `/project/${encodeURIComponent(projectKey)}`;
  const bodyOf = (comment: StatusComment) => ({ body: isCloud ? toAdf(comment) : toWiki(comment) });
  let ownHandle: string | undefined;

  function byOffset<Item>(path: string, parameters: object, under: string, item: z.ZodType<Item>): Promise<Item[]> {
    const schema = z.object({ total: z.number() }).and(z.object({ [under]: z.array(item) }));
    return allPages(projectKey, 0, async (startAt) => {
      const page = await api(`GET ${path}`, { ...parameters, startAt, maxResults: PAGE_SIZE }, schema);
      const items = page[under] ?? [];
      const end = startAt + items.length;
      return { items, next: items.length > 0 && end < page.total ? end : undefined };
    });
  }

  function search(jql: string): Promise<z.infer<typeof jira.listedSchema>[]> {
    const parameters = { jql, fields: Object.keys(jira.listedSchema.shape.fields.shape).join() };
    if (!isCloud) return byOffset('/search', parameters, 'issues', jira.listedSchema);
    const schema = z.object({ issues: z.array(jira.listedSchema), nextPageToken: z.string().nullish() });
    return allPages(projectKey, {}, async (position) => {
      const { issues, nextPageToken } = await api(
        'GET /search/jql',
        { ...parameters, maxResults: PAGE_SIZE, ...position },
        schema,
      );
      return { items: issues, next: nextPageToken ? { nextPageToken } : undefined };
    });
  }

  /** A link gives only the other issue's status, which may be Done although its resolution is Won't Do. */
  async function withResolutions(blockers: IssueBlocker[]): Promise<IssueBlocker[]> {
    const schema = z.object({ fields: z.object({ resolution: named.nullish() }).optional() });
    for (const blocker of blockers.filter(({ status }) => status === 'done')) {
      const found = await unlessMissing(api(`GET ${issuePath(blocker.key)}`, { fields: 'resolution' }, schema));
      if (jira.saysDropped(found?.fields?.resolution?.name ?? '')) blocker.status = 'dropped';
    }
    return blockers;
  }

  async function readChangelog(id: string): Promise<z.infer<typeof entrySchema>[]> {
    if (isCloud) return byOffset(`${issuePath(id)}/changelog`, {}, 'values', entrySchema);
    const schema = z.object({ changelog: z.object({ histories: z.array(entrySchema) }) });
    return (await api(`GET ${issuePath(id)}`, { fields: 'updated', expand: 'changelog' }, schema)).changelog.histories;
  }

  /** Jira takes a bad token for an anonymous visitor, who sees nothing. Only asking who one is tells the two apart. */
  async function checkAccess(): Promise<void> {
    ownHandle = (await api('GET /myself', {}, jira.who))?.handles[0];
    await api(`GET ${projectPath}`, {}, z.unknown());
  }

  async function requirePermission(key: string, name: string): Promise<void> {
    const { permissions } = await api('GET /mypermissions', { projectKey, permissions: key }, permissionsSchema);
    if (permissions[key]?.havePermission) return;
    throw new SlipwayError({
      code: 'token-not-allowed',
      message: `The token's account lacks the permission "${name}" in ${projectKey}.`,
      nextStep: `Grant "${name}" in the project's permission scheme.`,
    });
  }

  return {
    settleMs: 3000,
    checkAccess,

    testConnection({ start, states }) {
      const findStates = async (): Promise<void> => {
        const types = await api(`GET ${projectPath}/statuses`, {}, z.array(z.object({ statuses: z.array(named) })));
        const existing = types.flatMap(({ statuses }) => statuses.map(({ name }) => name));
        requireNames('state', namesIn(start.state, ...Object.values(states)), existing);
      };
      return tryChecks([
        [{ name: 'Read issues', grant: 'Grant "Browse Projects" in the project\'s permission scheme.' }, checkAccess],
        ...Object.entries(PERMISSIONS).map(([key, name]): [WantedPermission, () => Promise<void>] => [
          { name, required: key !== 'TRANSITION_ISSUES' || Object.keys(states).length > 0 },
          () => requirePermission(key, name),
        ]),
        [{ name: 'Find the states' }, findStates],
      ]);
    },

    async listIssues(since) {
      // A date in a query would be read in the account's time zone.
      const minutes = since && Math.max(Math.ceil((Date.now() - since.getTime()) / 60_000), 1);
      const filter = minutes ? `updated >= -${minutes}m` : 'statusCategory != Done';
      const issues = await search(`project = "${projectKey}" AND ${filter} ORDER BY updated DESC`);
      if (issues.length === 0) await checkAccess();
      return issues.map((issue) => ({
        id: issue.id,
        key: issue.key,
        updatedAt: issue.fields.updated,
        marks: jira.marksOf(issue),
      }));
    },

    async readIssue(id): Promise<Issue | null> {
      const issue = await unlessMissing(
        api(`GET ${issuePath(id)}`, { fields: jira.ISSUE_FIELDS.join() }, jira.issueSchema),
      );
      if (!issue) return null;
      if (ownHandle === undefined) await checkAccess();
      const comments = await byOffset(
        `${issuePath(id)}/comment`,
        { orderBy: 'created' },
        'comments',
        jira.commentSchema,
      );
      const history = (await readChangelog(id)).flatMap((one) =>
        jira.eventsOf(issue, one.items, one.author, one.created),
      );
      const plain = jira.toIssue(issue, account.site);
      return {
        ...plain,
        blockers: await withResolutions(plain.blockers),
        comments: jira.toComments(comments, ownHandle),
        history: withCreation({ ...plain, history }, issue.fields.creator, issue.fields.created),
      };
    },

    addComment: async (id, comment) =>
      (await api(`POST ${issuePath(id)}/comment`, bodyOf(comment), z.object({ id: anyId }))).id,

    editComment: async (id, commentId, comment) =>
      (await unlessMissing(api(`PUT ${issuePath(id)}/comment/${commentId}`, bodyOf(comment), z.unknown()))) !== null,

    async ensureState(id, state) {
      const schema = z.object({ key: z.string(), fields: z.object({ status: named }) });
      const { key, fields } = await api(`GET ${issuePath(id)}`, { fields: 'status' }, schema);
      if (isSameName(fields.status.name, state)) return;
      const { transitions } = await api(`GET ${issuePath(id)}/transitions`, {}, transitionsSchema);
      const transition = transitions.find(({ to }) => isSameName(to.name, state));
      if (!transition) {
        throw new SlipwayError({
          code: 'unknown-state',
          message: `The workflow does not take ${key} from "${fields.status.name}" to "${state}".`,
          nextStep: `Add that transition, or map to one of: ${transitions.map(({ to }) => to.name).join(', ')}.`,
        });
      }
      await api(`POST ${issuePath(id)}/transitions`, { transition: { id: transition.id } }, z.unknown());
    },
  };
}
