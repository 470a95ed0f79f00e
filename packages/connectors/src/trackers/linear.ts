import type { Priority } from '@slipway/contract/api/tickets';
import { SlipwayError } from '@slipway/contract/errors';
import { z } from 'zod';
import { tryChecks } from '../connection-check.ts';
import { unlessMissing } from '../host-api.ts';
import { allPages, connectionOf, PAGE_INFO, type Cursor } from '../paging.ts';
import type { LinearApi } from './linear-api.ts';
import { assigneeSchema, handlesOf, isOpenState, marksOf, stateSchema } from './linear-webhook.ts';
import { anyList, anyText, event, isSameName, namesIn, requireNames, time, withCreation } from './shapes.ts';
import { toMarkdown } from './status-comment.ts';
import type { Issue, IssueEvent, ListedIssue, Person, Tracker } from './tracker.ts';

const WHO = '{ id name email guest app isMe }';
const ASSIGNEE = '{ id name email }';
const MARKS = `id identifier updatedAt trashed state { name type } assignee ${ASSIGNEE} delegate ${ASSIGNEE}
  labels(first: 25) { nodes { id name } }`;
const PRIORITIES: Priority[] = ['normal', 'urgent', 'high', 'normal', 'low'];
/** What is changed this soon counts as part of an issue's creation, and is not in its history. */
const UNRECORDED_MS = 3 * 60_000;
const NO_SUCH_COMMENT = '00000000-0000-4000-8000-000000000000';

const userSchema = z.object({
  id: z.string(),
  name: z.string(),
  email: z.string(),
  guest: z.boolean(),
  app: z.boolean(),
  isMe: z.boolean(),
});
const toPerson = (user: z.infer<typeof userSchema> | null): Person | null =>
  user && { name: user.name, handles: [user.id, user.email], isMember: !user.guest && !user.app };
const who = userSchema.nullable().transform(toPerson);
const named = z.object({ id: z.string(), name: z.string() });

const listedSchema = z.object({
  id: z.string(),
  identifier: z.string(),
  updatedAt: time,
  trashed: z.boolean().nullable(),
  state: stateSchema,
  assignee: assigneeSchema,
  delegate: assigneeSchema,
  labels: z.object({ nodes: z.array(named) }).transform(({ nodes }) => nodes),
});
const issueSchema = listedSchema.extend({
  title: z.string(),
  description: anyText,
  url: z.string(),
  priority: z.number(),
  createdAt: time,
  creator: who,
});
const commentSchema = z.object({
  id: z.string(),
  body: z.string(),
  createdAt: time,
  updatedAt: time,
  editedAt: time.nullable(),
  user: userSchema.nullable(),
});
const relationSchema = z.object({
  type: z.string(),
  issue: z.object({ identifier: z.string(), title: z.string(), url: z.string(), state: stateSchema }),
});
const entrySchema = z.object({
  createdAt: time,
  updatedAt: time,
  actor: who,
  addedLabelIds: anyList(z.string()),
  toAssignee: assigneeSchema,
  toDelegate: assigneeSchema,
  toState: z.object({ name: z.string() }).nullable(),
  toTitle: z.string().nullable(),
  updatedDescription: z.boolean().nullable(),
  descriptionUpdatedBy: anyList(who),
});
const FIELDS = {
  comments: `id body createdAt updatedAt editedAt user ${WHO}`,
  inverseRelations: 'type issue { identifier title url state { name type } }',
  history: `createdAt updatedAt actor ${WHO} addedLabelIds toAssignee ${ASSIGNEE} toDelegate ${ASSIGNEE}
    toState { name } toTitle updatedDescription descriptionUpdatedBy ${WHO}`,
};

/** Linear charges for a page by the size that was asked for, and most lists are short. So the first is small. */
const pageAt = (after: Cursor) => ({ first: after === null ? 10 : 100, after });

/** An entry gathers changes over a short time. An approval counts from its start, and an edit until its end. */
function eventsOf(entry: z.infer<typeof entrySchema>, labels: z.infer<typeof named>[]): IssueEvent[] {
  const { actor, createdAt: at, descriptionUpdatedBy } = entry;
  const assigned = handlesOf(entry.toAssignee, entry.toDelegate);
  const isActorsEdit = entry.toTitle !== null || (entry.updatedDescription && descriptionUpdatedBy.length === 0);
  return [
    ...labels
      .filter(({ id }) => entry.addedLabelIds.includes(id))
      .map(({ name }) => event('labelled', actor, at, name)),
    ...(assigned.length > 0 ? [event('assigned', actor, at, ...assigned)] : []),
    ...(entry.toState ? [event('moved', actor, at, entry.toState.name)] : []),
    ...[...descriptionUpdatedBy, ...(isActorsEdit ? [actor] : [])].map((by) => event('edited', by, entry.updatedAt)),
  ];
}

export function createLinearTracker(api: LinearApi, teamKey: string): Tracker {
  const team = { key: { eqIgnoreCase: teamKey } };

  const list = <Node>(field: string, type: string, filter: object, fields: string, node: z.ZodType<Node>) =>
    allPages(teamKey, null, async (after: Cursor) => {
      const query = `query ($filter: ${type}, $first: Int, $after: String) {
        list: ${field}(filter: $filter, first: $first, after: $after) { nodes { ${fields} } ${PAGE_INFO} } }`;
      return (await api(query, { filter, ...pageAt(after) }, z.object({ list: connectionOf(node) }))).list;
    });

  const listOn = <Node>(id: string, field: keyof typeof FIELDS, node: z.ZodType<Node>) =>
    allPages(teamKey, null, async (after: Cursor) => {
      const query = `query ($id: String!, $first: Int, $after: String) { issue(id: $id) {
        list: ${field}(first: $first, after: $after) { nodes { ${FIELDS[field]} } ${PAGE_INFO} } } }`;
      return (await api(query, { id, ...pageAt(after) }, z.object({ issue: z.object({ list: connectionOf(node) }) })))
        .issue.list;
    });

  const listStates = () => list('workflowStates', 'WorkflowStateFilter', { team }, 'id name', named);

  async function checkAccess(): Promise<void> {
    if ((await list('teams', 'TeamFilter', team, 'id name', named)).length > 0) return;
    throw new SlipwayError({
      code: 'not-in-tracker',
      message: `Linear shows no team with the key ${teamKey} to this token.`,
      nextStep: "Give the key that its issues' names begin with, and let the API key reach that team.",
    });
  }

  async function editComment(id: string, body: string): Promise<boolean> {
    const mutation =
      'mutation ($id: String!, $body: String) { commentUpdate(id: $id, input: { body: $body }) { success } }';
    return (await unlessMissing(api(mutation, { id, body }, z.unknown()))) !== null;
  }

  return {
    settleMs: 3000,
    checkAccess,

    testConnection({ start, states }) {
      const names = async (found: Promise<{ name: string }[]>) => (await found).map(({ name }) => name);
      const listLabels = () => list('issueLabels', 'IssueLabelFilter', {}, 'id name', named);
      return tryChecks([
        [{ name: 'Read issues', grant: 'Give the API key the permission "Read".' }, checkAccess],
        [
          { name: 'Write to issues', grant: 'Give the API key the permission "Write".' },
          () => editComment(NO_SUCH_COMMENT, 'A test of the connection'),
        ],
        [
          { name: 'Find the labels', required: false },
          async () => requireNames('label', namesIn(start.label), await names(listLabels())),
        ],
        [
          { name: 'Find the states' },
          async () => requireNames('state', namesIn(start.state, ...Object.values(states)), await names(listStates())),
        ],
      ]);
    },

    async listIssues(since): Promise<ListedIssue[]> {
      const updatedAt = since && { gte: since.toISOString() };
      const filter = updatedAt ? { team, updatedAt } : { team, state: { type: { nin: ['completed', 'canceled'] } } };
      const issues = await list('issues', 'IssueFilter', filter, MARKS, listedSchema);
      // A comment need not change its issue's time.
      const commented = z.object({ updatedAt: time, issue: listedSchema.pick({ id: true, identifier: true }) });
      const fields = 'updatedAt issue { id identifier }';
      const comments = updatedAt
        ? await list('comments', 'CommentFilter', { issue: { team }, updatedAt }, fields, commented)
        : [];
      return [
        ...issues.map((issue) => ({
          id: issue.id,
          key: issue.identifier,
          updatedAt: issue.updatedAt,
          marks: marksOf(issue),
        })),
        ...comments.map((one) => ({
          id: one.issue.id,
          key: one.issue.identifier,
          updatedAt: one.updatedAt,
          marks: null,
        })),
      ];
    },

    async readIssue(id): Promise<Issue | null> {
      const query = `query ($id: String!) { issue(id: $id) { ${MARKS} title description url priority createdAt creator ${WHO} } }`;
      const issue = (await unlessMissing(api(query, { id }, z.object({ issue: issueSchema }))))?.issue;
      if (!issue || issue.trashed) return null;
      const comments = await listOn(id, 'comments', commentSchema);
      const relations = await listOn(id, 'inverseRelations', relationSchema);
      const history = (await listOn(id, 'history', entrySchema)).flatMap((entry) => eventsOf(entry, issue.labels));
      const marks = marksOf(issue);
      return {
        id,
        key: issue.identifier,
        url: issue.url,
        title: issue.title,
        body: issue.description,
        ...marks,
        priority: PRIORITIES[issue.priority] ?? 'normal',
        updatedAt: Math.max(issue.updatedAt, ...comments.map(({ updatedAt }) => updatedAt)),
        comments: comments
          .toSorted((one, other) => one.createdAt - other.createdAt)
          .map(({ id, body, createdAt: at, editedAt, user }) => ({
            id,
            body,
            at,
            editedAt,
            writers: [toPerson(user)],
            isFromOwnAccount: user?.isMe ?? false,
          })),
        history: [
          ...withCreation({ ...marks, history }, issue.creator, issue.createdAt),
          event('touched', issue.creator, Math.min(issue.updatedAt, issue.createdAt + UNRECORDED_MS)),
        ],
        blockers: relations
          .filter(({ type }) => type === 'blocks')
          .map(({ issue: { identifier: key, title, url, state } }) => ({
            key,
            title,
            url,
            status: isOpenState(state) ? 'open' : state.type === 'completed' ? 'done' : 'dropped',
          })),
      };
    },

    async addComment(issueId, comment) {
      const mutation = 'mutation ($input: CommentCreateInput!) { commentCreate(input: $input) { comment { id } } }';
      const schema = z.object({ commentCreate: z.object({ comment: z.object({ id: z.string() }) }) });
      return (await api(mutation, { input: { issueId, body: toMarkdown(comment) } }, schema)).commentCreate.comment.id;
    },

    editComment: (_, commentId, comment) => editComment(commentId, toMarkdown(comment)),

    async ensureState(id, state) {
      const states = await listStates();
      requireNames(
        'state',
        [state],
        states.map(({ name }) => name),
      );
      const stateId = states.find(({ name }) => isSameName(name, state))?.id;
      const mutation =
        'mutation ($id: String!, $stateId: String) { issueUpdate(id: $id, input: { stateId: $stateId }) { success } }';
      await api(mutation, { id, stateId }, z.unknown());
    },
  };
}
