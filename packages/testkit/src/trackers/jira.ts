import { TOKEN_LOGIN } from '../hosts/github/access.ts';
import type { ApiReply } from '../hosts/github/operations.ts';
import { isOpen, IssueStore, STATES, type FakeChange, type FakeComment, type FakeIssue } from './issue-store.ts';
import { ok, READING_TOKEN, serveTracker, TRACKER_TOKEN, type TrackerCall, type TrackerFake } from './serve-tracker.ts';

export const JIRA_EMAIL = `${TOKEN_LOGIN}@example.com`;
/** Less than a client asks for, as Jira may give. */
const PAGE_SIZE = 40;
const OFFSET = ['startAt', 'maxResults'];

const refusal = (status: number, message: string): ApiReply => ok({ errorMessages: [message], errors: {} }, status);
const missing = refusal(404, 'Issue does not exist or you do not have permission to see it.');
const timeOf = (at: string): string => at.replace('Z', '+0000');
const statusOf = (name: string) => ({ name, statusCategory: { key: name === 'Done' ? 'done' : 'new' } });

/** One project with the key ENG. Cloud has version 3 of the API and documents, and Data Center version 2 and markup. */
export function startJiraFake(edition: 'cloud' | 'data-center'): Promise<TrackerFake> {
  const store = new IssueStore();
  const isCloud = edition === 'cloud';
  const API = `/rest/api/${isCloud ? 3 : 2}`;
  const ISSUE = `${API}/issue/{id}`;
  const credential = (token: string) => (isCloud ? `Basic ${btoa(`${JIRA_EMAIL}:${token}`)}` : `Bearer ${token}`);

  const user = (login: string) => ({
    ...(isCloud ? { accountId: login, accountType: 'atlassian' } : { name: login, key: `JIRAUSER-${login}` }),
    displayName: login.toUpperCase(),
  });
  const rich = (text: unknown) =>
    isCloud && typeof text === 'string'
      ? { type: 'doc', version: 1, content: [{ type: 'paragraph', content: [{ type: 'text', text }] }] }
      : text;
  const commentPayload = ({ id, by, body, at, changedAt }: FakeComment) => ({
    ...{ id: String(id), author: user(by), updateAuthor: user(by), body: rich(body) },
    ...{ created: timeOf(at), updated: timeOf(changedAt) },
  });

  function entryOf({ kind, by, at, from, to }: FakeChange) {
    const field = {
      label: 'labels',
      unlabel: 'labels',
      assign: 'assignee',
      state: 'status',
      title: 'summary',
      body: 'description',
    }[kind];
    const others = from.split(' ').filter((label) => label && label !== to);
    const toString = field === 'labels' ? [...others, ...(kind === 'label' ? [to] : [])].join(' ') : to;
    const item = { field, fromString: from, toString, ...(kind === 'assign' && { to, toString: to.toUpperCase() }) };
    return { author: user(by), created: timeOf(at), items: [item] };
  }

  function issuePayload(issue: FakeIssue, { url, parameters }: TrackerCall) {
    const linked = (one: FakeIssue) => ({
      key: `ENG-${one.number}`,
      fields: { summary: one.title, status: statusOf(one.state) },
    });
    const type = { name: 'Blocks', inward: 'is blocked by', outward: 'blocks' };
    const blocked = [...store.issues.values()].filter(({ blockers }) => blockers.includes(issue));
    const fields = {
      ...{ summary: issue.title, description: issue.body ? rich(issue.body) : null, labels: issue.labels },
      ...{
        status: statusOf(issue.state),
        priority: { name: issue.isHigh ? 'High' : 'Medium' },
        creator: user(issue.by),
      },
      ...{
        created: timeOf(issue.at),
        updated: timeOf(issue.changedAt),
        assignee: issue.assignee && user(issue.assignee),
      },
      resolution: isOpen(issue) ? null : { name: issue.isDuplicate ? 'Duplicate' : 'Done' },
      issuelinks: [
        ...issue.blockers.map((one) => ({ type, inwardIssue: linked(one) })),
        ...blocked.map((one) => ({ type, outwardIssue: linked(one) })),
      ],
    };
    return {
      ...{ id: String(issue.number), key: `ENG-${issue.number}`, self: `${url.origin}${API}/issue/${issue.number}` },
      fields: Object.fromEntries(
        Object.entries(fields).filter(([name]) => parameters.fields?.split(',').includes(name)),
      ),
      ...(parameters.expand === 'changelog' && { changelog: { histories: issue.changes.map(entryOf) } }),
    };
  }

  function search(call: TrackerCall): ApiReply {
    const { jql = '', nextPageToken, startAt = nextPageToken ?? 0 } = call.parameters;
    const match = /^project = "ENG" AND (?:updated >= -(\d+)m|statusCategory != Done) ORDER BY updated DESC$/.exec(jql);
    if (!match) return refusal(400, `Error in the JQL Query: ${jql}`);
    const all = match[1]
      ? store.changedSince(Date.now() - Number(match[1]) * 60_000)
      : store.changedSince(0).filter(isOpen);
    const end = Number(startAt) + PAGE_SIZE;
    const issues = all.slice(Number(startAt), end).map((issue) => issuePayload(issue, call));
    return ok(
      isCloud ? { issues, ...(end < all.length && { nextPageToken: String(end) }) } : { issues, total: all.length },
    );
  }

  const page = ({ parameters: { startAt = '0' } }: TrackerCall, under: string, items: unknown[]) =>
    ok({ total: items.length, [under]: items.slice(Number(startAt), Number(startAt) + PAGE_SIZE) });
  const on = (answer: (call: TrackerCall, issue: FakeIssue) => ApiReply) => (call: TrackerCall) => {
    const issue = store.find(call.parameters.id?.replace('ENG-', ''));
    return issue ? answer(call, issue) : missing;
  };

  function writeComment({ body: { body } }: TrackerCall, write: (body: unknown) => FakeComment | undefined): ApiReply {
    const text = JSON.stringify(body);
    const isValid = isCloud
      ? text.startsWith('{"type":"doc","version":1,') && !text.includes('"text":""')
      : typeof body === 'string';
    if (!isValid || text.length > 32_767) return refusal(400, 'Comment body is not valid!');
    const comment = write(body);
    return comment ? ok(commentPayload(comment)) : missing;
  }

  return serveTracker({
    store,
    refuse({ headers: { authorization }, method, path }) {
      if (authorization === credential(READING_TOKEN))
        return method === 'GET' ? undefined : refusal(403, 'No permission.');
      if (authorization === credential(TRACKER_TOKEN)) return undefined;
      // Anyone else is an anonymous visitor.
      if (path.includes('/search')) return ok({ issues: [], total: 0 });
      return path.includes('/myself') ? refusal(401, 'Client must be authenticated to access this resource.') : missing;
    },
    operations: {
      [`GET ${API}/myself`]: [[], () => ok(user(TOKEN_LOGIN))],
      [`GET ${API}/project/{key}`]: [
        [],
        ({ parameters: { key } }) => (key === 'ENG' ? ok({ key }) : refusal(404, 'No project could be found.')),
      ],
      [`GET ${API}/project/ENG/statuses`]: [[], () => ok([{ name: 'Task', statuses: STATES.map(statusOf) }])],
      [`GET ${API}/mypermissions`]: [
        ['projectKey', 'permissions'],
        ({ parameters }, { headers }) =>
          ok({
            permissions: {
              [String(parameters.permissions)]: { havePermission: headers.authorization === credential(TRACKER_TOKEN) },
            },
          }),
      ],
      [`GET ${API}/search${isCloud ? '/jql' : ''}`]: [
        ['jql', 'fields', 'maxResults', isCloud ? 'nextPageToken' : 'startAt'],
        search,
      ],
      [`GET ${ISSUE}`]: [['fields', 'expand'], on((call, issue) => ok(issuePayload(issue, call)))],
      ...(isCloud && {
        [`GET ${ISSUE}/changelog`]: [OFFSET, on((call, issue) => page(call, 'values', issue.changes.map(entryOf)))],
      }),
      [`GET ${ISSUE}/comment`]: [
        [...OFFSET, 'orderBy'],
        on((call, issue) => page(call, 'comments', issue.comments.map(commentPayload))),
      ],
      [`POST ${ISSUE}/comment`]: [
        ['body'],
        on((call, { number }) => writeComment(call, (body) => store.addComment(number, body))),
      ],
      [`PUT ${ISSUE}/comment/{comment}`]: [
        ['body'],
        (call) => writeComment(call, (body) => store.editComment(call.parameters.comment, body)),
      ],
      [`GET ${ISSUE}/transitions`]: [
        [],
        on((_, { state }) =>
          ok({
            transitions: STATES.map((name, id) => ({ id: String(id), to: { name } })).filter(
              ({ to }) => to.name !== state,
            ),
          }),
        ),
      ],
      [`POST ${ISSUE}/transitions`]: [
        ['transition'],
        on(({ body }, { number }) => {
          store.change(TOKEN_LOGIN, number, 'state', String(STATES[Number((body.transition as { id: string }).id)]));
          return { status: 204 };
        }),
      ],
    },
  });
}
