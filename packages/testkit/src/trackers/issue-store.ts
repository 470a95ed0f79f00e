// What every fake tracker keeps, and what a test does there as a person. Each fake shows it in its service's own way.
import { TOKEN_LOGIN } from '../hosts/github/access.ts';

/** People are given by their logins. A real tracker has the same methods. */
export interface Desk {
  open: (by: string, fields: { title: string; body?: string }) => Promise<string>;
  label: (by: string, id: string, label: string) => Promise<unknown>;
  unlabel: (by: string, id: string, label: string) => Promise<unknown>;
  assign: (by: string, id: string, login: string) => Promise<unknown>;
  edit: (by: string, id: string, fields: { title?: string; body?: string }) => Promise<unknown>;
  comment: (by: string, id: string, body: string) => Promise<unknown>;
  deleteComment: (id: string, commentId: string) => Promise<unknown>;
  close: (by: string, id: string) => Promise<unknown>;
  reopen: (by: string, id: string) => Promise<unknown>;
  block: (id: string, blockerId: string) => Promise<unknown>;
  /** To high. */
  raisePriority: (id: string) => Promise<unknown>;
}

export interface FakeChange {
  kind: 'label' | 'unlabel' | 'assign' | 'state' | 'title' | 'body';
  by: string;
  at: string;
  from: string;
  to: string;
}

export interface FakeComment {
  id: number;
  by: string;
  /** Jira Cloud's is a document. */
  body: unknown;
  at: string;
  changedAt: string;
}

export interface FakeIssue {
  number: number;
  title: string;
  body: string;
  by: string;
  at: string;
  changedAt: string;
  state: string;
  isHigh: boolean;
  /** It was closed as a duplicate. */
  isDuplicate?: boolean;
  labels: string[];
  assignee: string | null;
  blockers: FakeIssue[];
  comments: FakeComment[];
  changes: FakeChange[];
}

export const STATES = ['Todo', 'Ready', 'In Progress', 'In Review', 'Done'];
export const LABELS = ['slipway', 'bug', 'priority: high', 'In Progress', 'In Review'];
export const isOpen = ({ state }: { state: string }): boolean => state !== 'Done';
export const wholeSeconds = (time: string): string => time.replace('.000', '');

export class IssueStore {
  readonly issues = new Map<number, FakeIssue>();
  /** What the clock is set back by, to make an old issue. */
  ageMs = 0;
  #lastId = 0;
  #lastTime = 0;

  /** In whole seconds, as on most trackers, and never the same twice. */
  now(): string {
    const time = Math.floor(Date.now() / 1000) * 1000;
    return new Date(
      this.ageMs ? time - this.ageMs : (this.#lastTime = Math.max(time, this.#lastTime + 1000)),
    ).toISOString();
  }

  find = (id: unknown): FakeIssue | undefined => this.issues.get(Number(id));

  get(id: unknown): FakeIssue {
    const issue = this.find(id);
    if (!issue) throw new Error(`There is no issue ${String(id)}.`);
    return issue;
  }

  /** Newest first. */
  changedSince = (time: number): FakeIssue[] =>
    [...this.issues.values()]
      .filter(({ changedAt }) => Date.parse(changedAt) >= time)
      .toSorted((one, other) => other.changedAt.localeCompare(one.changedAt));

  change(by: string, id: unknown, kind: FakeChange['kind'], to: string): void {
    const issue = this.get(id);
    const labels = issue.labels.filter((label) => label !== to);
    const isLabel = kind === 'label' || kind === 'unlabel';
    const from = isLabel ? issue.labels.join(' ') : kind === 'assign' ? (issue.assignee ?? '') : issue[kind];
    if (isLabel) issue.labels = kind === 'label' ? [...labels, to] : labels;
    else issue[kind === 'assign' ? 'assignee' : kind] = to;
    issue.changes.push({ kind, by, from, to, at: (issue.changedAt = this.now()) });
  }

  addComment(id: unknown, body: unknown, by = TOKEN_LOGIN): FakeComment {
    const issue = this.get(id);
    const at = (issue.changedAt = this.now());
    const comment = { id: ++this.#lastId, by, body, at, changedAt: at };
    issue.comments.push(comment);
    return comment;
  }

  editComment(commentId: unknown, body: unknown): FakeComment | undefined {
    const comment = [...this.issues.values()]
      .flatMap(({ comments }) => comments)
      .find(({ id }) => id === Number(commentId));
    return comment && Object.assign(comment, { body, changedAt: this.now() });
  }

  readonly desk: Desk = promised({
    open: (by: string, { title, body = '' }: { title: string; body?: string }) => {
      const [number, at] = [++this.#lastId, this.now()];
      const fresh = {
        state: 'Todo',
        isHigh: false,
        assignee: null,
        labels: [],
        blockers: [],
        comments: [],
        changes: [],
      };
      this.issues.set(number, { ...fresh, number, title, body, by, at, changedAt: at });
      return String(number);
    },
    label: (by, id, label) => this.change(by, id, 'label', label),
    unlabel: (by, id, label) => this.change(by, id, 'unlabel', label),
    assign: (by, id, login) => this.change(by, id, 'assign', login),
    edit: (by, id, { title, body }) => {
      if (title !== undefined) this.change(by, id, 'title', title);
      if (body !== undefined) this.change(by, id, 'body', body);
    },
    comment: (by, id, body) => this.addComment(id, body, by),
    deleteComment: (id, commentId) => {
      const issue = this.get(id);
      issue.comments = issue.comments.filter((comment) => comment.id !== Number(commentId));
    },
    close: (by, id) => this.change(by, id, 'state', 'Done'),
    reopen: (by, id) => this.change(by, id, 'state', 'Todo'),
    block: (id, blockerId) => Object.assign(this.get(id), { changedAt: this.now() }).blockers.push(this.get(blockerId)),
    raisePriority: (id) => Object.assign(this.get(id), { isHigh: true, changedAt: this.now() }),
  });
}

function promised(acts: { [Name in keyof Desk]: (...args: Parameters<Desk[Name]>) => unknown }): Desk {
  const entries = Object.entries(acts) as [string, (...args: unknown[]) => unknown][];
  const later = entries.map(([name, act]) => [name, (...args: unknown[]) => Promise.resolve(act(...args))]);
  return Object.fromEntries(later) as Desk;
}

/** On a code host, priority is a label. */
export const labelsOf = ({ labels, isHigh }: FakeIssue): string[] => (isHigh ? [...labels, 'priority: high'] : labels);
