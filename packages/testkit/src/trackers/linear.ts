import { createHmac } from 'node:crypto';
import { createRequire } from 'node:module';
import { TOKEN_LOGIN } from '../hosts/github/access.ts';
import {
  isOpen,
  IssueStore,
  LABELS,
  STATES,
  type FakeChange,
  type FakeComment,
  type FakeIssue,
} from './issue-store.ts';
import { ok, READING_TOKEN, serveTracker, TRACKER_TOKEN, type TrackerFake } from './serve-tracker.ts';

const PAGE = 'first: Int, after: String';
const connections = ['Issue', 'Comment', 'IssueHistory', 'IssueRelation', 'IssueLabel', 'WorkflowState', 'Team'].map(
  (type) => `type ${type}Connection { nodes: [${type}!]! pageInfo: PageInfo! }`,
);

/** The part of Linear's schema that Slipway uses. A query that goes beyond it is rejected. */
const SCHEMA = `${connections.join('\n')}
  type PageInfo { hasNextPage: Boolean! endCursor: String }
  type User { id: ID! name: String! email: String! guest: Boolean! app: Boolean! isMe: Boolean! }
  type Team { id: ID! name: String! }
  type IssueLabel { id: ID! name: String! }
  type WorkflowState { id: ID! name: String! type: String! }
  type Comment { id: ID! body: String! createdAt: String! updatedAt: String! editedAt: String user: User issue: Issue }
  type IssueRelation { type: String! issue: Issue! }
  type IssueHistory {
    createdAt: String! updatedAt: String! actor: User addedLabelIds: [String!] toAssignee: User toDelegate: User
    toState: WorkflowState toTitle: String updatedDescription: Boolean descriptionUpdatedBy: [User!]
  }
  type Issue {
    id: ID! identifier: String! title: String! description: String url: String! priority: Float! trashed: Boolean
    createdAt: String! updatedAt: String! creator: User assignee: User delegate: User state: WorkflowState!
    labels(${PAGE}): IssueLabelConnection! comments(${PAGE}): CommentConnection!
    history(${PAGE}): IssueHistoryConnection! inverseRelations(${PAGE}): IssueRelationConnection!
  }
  input StringComparator { eqIgnoreCase: String nin: [String!] }
  input DateComparator { gte: String }
  input TeamFilter { key: StringComparator }
  input WorkflowStateFilter { team: TeamFilter type: StringComparator }
  input IssueLabelFilter { team: TeamFilter }
  input IssueFilter { team: TeamFilter updatedAt: DateComparator state: WorkflowStateFilter }
  input CommentFilter { issue: IssueFilter updatedAt: DateComparator }
  type Query {
    issue(id: String!): Issue!
    issues(filter: IssueFilter, ${PAGE}): IssueConnection!
    comments(filter: CommentFilter, ${PAGE}): CommentConnection!
    teams(filter: TeamFilter, ${PAGE}): TeamConnection!
    issueLabels(filter: IssueLabelFilter, ${PAGE}): IssueLabelConnection!
    workflowStates(filter: WorkflowStateFilter, ${PAGE}): WorkflowStateConnection!
  }
  input CommentCreateInput { issueId: String body: String }
  input CommentUpdateInput { body: String }
  input IssueUpdateInput { stateId: String }
  type Payload { success: Boolean! comment: Comment }
  type Mutation {
    commentCreate(input: CommentCreateInput!): Payload!
    commentUpdate(id: String!, input: CommentUpdateInput!): Payload!
    issueUpdate(id: String!, input: IssueUpdateInput!): Payload!
  }`;

interface Listing {
  first?: number;
  after?: string;
  filter?: { key?: { eqIgnoreCase: string }; updatedAt?: { gte: string }; state?: object };
}

function page<Item>(items: Item[], { first = 50, after }: Listing, nodeOf: (item: Item) => unknown) {
  if (first > 250) throw new Error('A page holds at most 250.');
  const end = Number(after ?? 0) + first;
  return {
    nodes: items.slice(end - first, end).map(nodeOf),
    pageInfo: { hasNextPage: end < items.length, endCursor: String(end) },
  };
}

/** A login that begins with `guest` is a guest. */
const user = (id: string) => ({
  id,
  name: id,
  email: `${id}@example.com`,
  guest: id.startsWith('guest'),
  app: false,
  isMe: id === TOKEN_LOGIN,
});
const label = (name: string) => ({ id: `label ${name}`, name });
const state = (name: string) => ({ id: `state ${name}`, name, type: name === 'Done' ? 'completed' : 'started' });

const entryNode = ({ kind, by, at, to }: FakeChange) => ({
  ...{ createdAt: at, updatedAt: at, actor: user(by) },
  ...(kind === 'label' && { addedLabelIds: [label(to).id] }),
  ...(kind === 'assign' && { toAssignee: user(to) }),
  ...(kind === 'state' && { toState: state(to) }),
  ...(kind === 'title' && { toTitle: to }),
  ...(kind === 'body' && { updatedDescription: true, descriptionUpdatedBy: [user(by)] }),
});

const commentNode = ({ id, by, body, at, changedAt }: FakeComment, issue?: FakeIssue) => ({
  ...{ id, body, createdAt: at, updatedAt: changedAt, editedAt: changedAt === at ? null : changedAt, user: user(by) },
  issue: () => issue && issueNode(issue),
});

// Linear lists the newest first.
const issueNode = (issue: FakeIssue): Record<string, unknown> => ({
  ...{
    id: String(issue.number),
    identifier: `ENG-${issue.number}`,
    title: issue.title,
    description: issue.body || null,
  },
  ...{
    url: `https://linear.example/acme/issue/ENG-${issue.number}`,
    priority: issue.isHigh ? 2 : 0,
    state: { ...state(issue.state), ...(issue.isDuplicate && { type: 'duplicate' }) },
  },
  ...{
    createdAt: issue.at,
    updatedAt: issue.changedAt,
    creator: user(issue.by),
    assignee: issue.assignee && user(issue.assignee),
  },
  labels: (listing: Listing) => page(issue.labels, listing, label),
  comments: (listing: Listing) => page(issue.comments.toReversed(), listing, (one) => commentNode(one)),
  history: (listing: Listing) => page(issue.changes.toReversed(), listing, entryNode),
  inverseRelations: (listing: Listing) =>
    page(issue.blockers, listing, (one) => ({ type: 'blocks', issue: issueNode(one) })),
});

export interface LinearFake extends TrackerFake {
  /** The signed webhook that Linear would send about the issue as it is now. */
  webhookOf: (id: string, secret: string) => { body: string; headers: Record<string, string> };
}

export function signAsLinear(payload: object, secret: string): ReturnType<LinearFake['webhookOf']> {
  const body = JSON.stringify({ webhookTimestamp: Date.now(), ...payload });
  const signature = createHmac('sha256', secret).update(body).digest('hex');
  return {
    body,
    headers: { 'linear-signature': signature, 'linear-event': 'Issue', 'linear-delivery': crypto.randomUUID() },
  };
}

/** One team with the key ENG. Its API is at `url` followed by /graphql. */
export async function startLinearFake(): Promise<LinearFake> {
  const { buildSchema, graphql } = createRequire(import.meta.url)('graphql') as typeof import('graphql');
  const [schema, store] = [buildSchema(SCHEMA), new IssueStore()];
  const refusal = (type: string, message: string, status = 400) =>
    ok({ errors: [{ message, extensions: { type } }] }, status);
  function found<Entity>(name: string, entity: Entity | undefined): Entity {
    if (entity) return entity;
    throw Object.assign(new Error(`Entity not found: ${name}`), { extensions: { type: 'invalid input' } });
  }
  const since = ({ filter }: Listing): number => Date.parse(filter?.updatedAt?.gte ?? '1970');

  const rootValue = {
    issue: ({ id }: { id: string }) => issueNode(found('Issue', store.find(id))),
    issues: (listing: Listing) =>
      page(
        store.changedSince(since(listing)).filter((one) => !listing.filter?.state || isOpen(one)),
        listing,
        issueNode,
      ),
    comments(listing: Listing) {
      const all = [...store.issues.values()].flatMap((issue) => issue.comments.map((one) => commentNode(one, issue)));
      return page(
        all.filter(({ updatedAt }) => Date.parse(updatedAt) >= since(listing)),
        listing,
        (node) => node,
      );
    },
    teams: (listing: Listing) =>
      page(/^eng$/i.test(listing.filter?.key?.eqIgnoreCase ?? '') ? ['Engineering'] : [], listing, label),
    issueLabels: (listing: Listing) => page(LABELS, listing, label),
    workflowStates: (listing: Listing) => page(STATES, listing, state),
    commentCreate: ({ input }: { input: { issueId: string; body: string } }) => ({
      success: true,
      comment: commentNode(store.addComment(found('Issue', store.find(input.issueId)).number, input.body)),
    }),
    commentUpdate: ({ id, input }: { id: string; input: { body: string } }) => ({
      success: Boolean(found('Comment', store.editComment(id, input.body))),
    }),
    issueUpdate({ id, input }: { id: string; input: { stateId: string } }) {
      store.change(
        TOKEN_LOGIN,
        id,
        'state',
        found(
          'WorkflowState',
          STATES.find((name) => state(name).id === input.stateId),
        ),
      );
      return { success: true };
    },
  };

  const fake: TrackerFake = await serveTracker({
    store,
    limited: (until) => ({
      ...refusal('ratelimited', 'Rate limit exceeded'),
      headers: { 'x-ratelimit-requests-remaining': '0', 'x-ratelimit-requests-reset': String(until) },
    }),
    refuse({ headers: { authorization }, body }) {
      // An API key is sent bare.
      if (authorization !== TRACKER_TOKEN && authorization !== READING_TOKEN) {
        return refusal('authentication error', 'Authentication required, not authenticated', 401);
      }
      const isDenied = authorization === READING_TOKEN && (body as { query: string }).query.startsWith('mutation');
      return isDenied ? refusal('forbidden', 'Invalid scope: `write` required') : undefined;
    },
    operations: {
      'POST /graphql': [
        ['query', 'variables'],
        async ({ body }) => {
          const result = await graphql({
            schema,
            rootValue,
            source: String(body.query),
            variableValues: body.variables as Record<string, unknown>,
          });
          fake.violations.push(...(result.errors ?? []).filter(({ extensions }) => !extensions.type).map(String));
          return ok(result);
        },
      ],
    },
  });

  return {
    ...fake,
    webhookOf(id, secret) {
      const issue = store.get(id);
      const data = { ...issueNode(issue), number: issue.number, team: { key: 'ENG' }, labels: issue.labels.map(label) };
      return signAsLinear({ type: 'Issue', action: 'update', data }, secret);
    },
  };
}
