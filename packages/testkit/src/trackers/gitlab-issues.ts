import { bearerOf } from '../hosts/fake-api.ts';
import { TOKEN_LOGIN } from '../hosts/github/access.ts';
import { paged, type ApiReply } from '../hosts/github/operations.ts';
import {
  isOpen,
  IssueStore,
  LABELS,
  labelsOf,
  type FakeChange,
  type FakeComment,
  type FakeIssue,
} from './issue-store.ts';
import { ok, READING_TOKEN, serveTracker, TRACKER_TOKEN, type TrackerCall, type TrackerFake } from './serve-tracker.ts';

const PROJECT = '/api/v4/projects/{project}';
const ISSUE = `${PROJECT}/issues/{iid}`;
const PAGE = ['page', 'per_page'];

const user = (username: string) => ({ username, name: username.toUpperCase() });
const missing = ok({ message: '404 Not found' }, 404);

const issuePayload = (project: string, issue: FakeIssue) => ({
  ...{ id: 9000 + issue.number, iid: issue.number, title: issue.title, description: issue.body || null },
  ...{
    state: isOpen(issue) ? 'opened' : 'closed',
    labels: labelsOf(issue),
    author: user(issue.by),
    confidential: false,
  },
  ...{ created_at: issue.at, updated_at: issue.changedAt, references: { full: `${project}#${issue.number}` } },
  _links: { closed_as_duplicate_of: issue.isDuplicate ? 'https://gitlab.example/api/v4/projects/1/issues/1' : null },
  assignees: issue.assignee ? [user(issue.assignee)] : [],
  web_url: `https://gitlab.example/${project}/-/issues/${issue.number}`,
});

const notePayload = ({ id, by, body, at, changedAt }: FakeComment, system = false) => ({
  ...{ id, body, system, internal: false, author: user(by), created_at: at, updated_at: changedAt },
});

function systemNotesOf({ kind, by, at, from, to }: FakeChange, index: number) {
  const words: Partial<Record<FakeChange['kind'], string>> = {
    assign: `assigned to @${to}${from && ` and unassigned @${from}`}`,
    body: 'changed the description',
    title: `<p>changed title from <code class="idiff">${from}</code> to <code class="idiff">${to}</code></p>`,
  };
  return words[kind] ? [notePayload({ id: 1e6 + index, by, at, changedAt: at, body: words[kind] }, true)] : [];
}

/** The issues of one GitLab project. Its API is at `url` followed by /api/v4. */
export function startGitLabIssues(project: string): Promise<TrackerFake> {
  const store = new IssueStore();
  const on = (answer: (call: TrackerCall, issue: FakeIssue) => ApiReply) => (call: TrackerCall) => {
    const issue = store.find(call.parameters.iid);
    return issue ? answer(call, issue) : missing;
  };
  const list = (call: TrackerCall, items: unknown[]) => paged(call, items, (item) => item);
  const changes = (issue: FakeIssue, ...kinds: string[]) => issue.changes.filter(({ kind }) => kinds.includes(kind));
  const act = ({ by, at }: FakeChange) => ({ user: user(by), created_at: at });

  function listIssues(call: TrackerCall): ApiReply {
    const { state, updated_after: since = '1970' } = call.parameters;
    const issues = store
      .changedSince(Date.parse(since))
      .filter((one) => !state || isOpen(one) === (state === 'opened'));
    return paged(call, issues, (one) => issuePayload(project, one));
  }

  function update({ body }: TrackerCall, issue: FakeIssue): ApiReply {
    const names = (text: unknown) => (typeof text === 'string' ? text.split(',') : []);
    for (const name of names(body.remove_labels)) store.change(TOKEN_LOGIN, issue.number, 'unlabel', name);
    for (const name of names(body.add_labels)) store.change(TOKEN_LOGIN, issue.number, 'label', name);
    if (body.state_event === 'close') store.change(TOKEN_LOGIN, issue.number, 'state', 'Done');
    return ok(issuePayload(project, issue));
  }

  function writeNote({ body }: TrackerCall, write: (text: string) => FakeComment | undefined): ApiReply {
    if (/^\/\w/m.test(String(body.body))) throw new Error('GitLab would run a line of this note as a quick action.');
    const note = write(String(body.body));
    return note ? ok(notePayload(note)) : missing;
  }

  return serveTracker({
    store,
    refuse(request) {
      const token = bearerOf(request);
      if (token !== TRACKER_TOKEN && token !== READING_TOKEN) return ok({ message: '401 Unauthorized' }, 401);
      if (token === READING_TOKEN && request.method !== 'GET')
        return ok({ error: 'insufficient_scope', scope: 'api' }, 403);
      const isOther = request.path.includes('/projects/') && !request.path.includes(`/${encodeURIComponent(project)}/`);
      return isOther ? ok({ message: '404 Project Not Found' }, 404) : undefined;
    },
    operations: {
      'GET /api/v4/user': [[], () => ok(user(TOKEN_LOGIN))],
      [`GET ${PROJECT}/labels`]: [PAGE, (call) => paged(call, LABELS, (name) => ({ name }))],
      [`GET ${PROJECT}/issues`]: [[...PAGE, 'state', 'updated_after', 'order_by'], listIssues],
      [`POST ${PROJECT}/issues`]: [[], () => ok({ error: 'title is missing' }, 400)],
      [`GET ${ISSUE}`]: [[], on((_, issue) => ok(issuePayload(project, issue)))],
      [`PUT ${ISSUE}`]: [['add_labels', 'remove_labels', 'state_event'], on(update)],
      [`GET ${ISSUE}/notes`]: [
        [...PAGE, 'sort'],
        on((call, issue) => {
          const notes = [...issue.comments.map((one) => notePayload(one)), ...issue.changes.flatMap(systemNotesOf)];
          notes.sort((one, other) => one.created_at.localeCompare(other.created_at));
          return list(call, call.parameters.sort === 'asc' ? notes : notes.reverse());
        }),
      ],
      [`POST ${ISSUE}/notes`]: [
        ['body'],
        on((call, { number }) => writeNote(call, (text) => store.addComment(number, text))),
      ],
      [`PUT ${ISSUE}/notes/{note}`]: [
        ['body'],
        (call) => writeNote(call, (text) => store.editComment(call.parameters.note, text)),
      ],
      [`GET ${ISSUE}/links`]: [
        [],
        on((_, issue) => {
          const blocked = [...store.issues.values()].filter(({ blockers }) => blockers.includes(issue));
          const linked = (type: string) => (one: FakeIssue) => ({ ...issuePayload(project, one), link_type: type });
          return ok([...issue.blockers.map(linked('is_blocked_by')), ...blocked.map(linked('blocks'))]);
        }),
      ],
      [`GET ${ISSUE}/resource_label_events`]: [
        PAGE,
        on((call, issue) =>
          paged(call, changes(issue, 'label', 'unlabel'), (one) => ({
            ...act(one),
            label: { name: one.to },
            action: one.kind === 'label' ? 'add' : 'remove',
          })),
        ),
      ],
      [`GET ${ISSUE}/resource_state_events`]: [
        PAGE,
        on((call, issue) =>
          paged(call, changes(issue, 'state'), (one) => ({
            ...act(one),
            state: one.to === 'Done' ? 'closed' : 'reopened',
          })),
        ),
      ],
    },
  });
}
