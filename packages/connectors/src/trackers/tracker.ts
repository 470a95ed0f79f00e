import type { ConnectionCheck } from '@slipway/contract/api/projects';
import type { Priority } from '@slipway/contract/api/tickets';
import type { TrackerSettings } from '@slipway/contract/api/trackers';
import type { BlockerStatus } from '@slipway/contract/relations';
import type { StatusComment } from './status-comment.ts';

export interface Person {
  name: string;
  /** What identifies them for certain. On a code host the first is their login. */
  handles: string[];
  /** A full member of a Linear workspace or a Jira site: not a guest, a customer or an app. */
  isMember?: boolean;
}

/** Something done to an issue. All times are milliseconds by the tracker's clock. */
export interface IssueEvent {
  /** `touched` is a change of which the tracker keeps no record, and which may have been an edit. */
  kind: 'created' | 'labelled' | 'assigned' | 'moved' | 'edited' | 'touched';
  /** The label, the state, or the assignee's handles. */
  values: string[];
  /** Null if the tracker does not say. */
  by: Person | null;
  at: number;
}

export interface IssueComment {
  id: string;
  /** Its author, and whoever is known to have edited it. */
  writers: (Person | null)[];
  /** Markdown. */
  body: string;
  at: number;
  editedAt: number | null;
  /** Written with the account that Slipway uses, which a person may share. */
  isFromOwnAccount: boolean;
}

/** What a start rule looks at. */
export interface IssueMarks {
  labels: string[];
  /** The handles of all of them. */
  assignees: string[];
  state: string;
  isOpen: boolean;
}

export interface IssueBlocker {
  key: string;
  title: string;
  url: string | null;
  status: BlockerStatus;
}

/** Nothing here has been checked for trust or for hidden text. */
export interface Issue extends IssueMarks {
  id: string;
  key: string;
  url: string | null;
  title: string;
  /** Markdown. */
  body: string;
  priority: Priority;
  updatedAt: number;
  isConfidential?: boolean;
  /** Oldest first. Those that the tracker hides or restricts are left out. */
  comments: IssueComment[];
  history: IssueEvent[];
  blockers: IssueBlocker[];
}

export interface ListedIssue {
  id: string;
  key: string;
  updatedAt: number;
  /** Null if only a comment was listed. */
  marks: IssueMarks | null;
}

/** One repository's, team's or project's issues. Every failure is a SlipwayError, and may be a RetryLaterError. */
export interface Tracker {
  /** For this long after a change, another may leave the issue's `updatedAt` as it is. */
  settleMs: number;
  /** Fails if the token is refused or cannot see the issues. */
  checkAccess(): Promise<void>;
  /** Tries each permission and name that the settings need, and changes nothing. */
  testConnection(settings: Pick<TrackerSettings, 'start' | 'states'>): Promise<ConnectionCheck[]>;
  /** Those changed since then, or else all open ones. One may come twice. */
  listIssues(since: Date | null): Promise<ListedIssue[]>;
  /** Null if it is not to be seen. */
  readIssue(id: string): Promise<Issue | null>;
  /** Resolves to the comment's id. Callers want `ensureComment`. */
  addComment(issueId: string, comment: StatusComment): Promise<string>;
  /** False if the comment is gone. */
  editComment(issueId: string, commentId: string, comment: StatusComment): Promise<boolean>;
  /** Can be repeated. Where states are labels, it takes off the `others`. */
  ensureState(issueId: string, state: string, others: readonly string[]): Promise<void>;
}

/** What a webhook says. It may be late, so it is a hint unless the tracker cannot be read. */
export interface IssueNotice {
  id: string;
  key: string | null;
  title: string | null;
  /** The repository, team or project, if it says. */
  scope: string | null;
  marks: IssueMarks | null;
  /** The Markdown of the comment that it is about. */
  comment: string | null;
  /** For a tracker that cannot be read: the issue as it is now, given what was known. Null if that is too little. */
  tell?(known: Issue | null): Issue | null;
}

export type Headers = Record<string, string | string[] | undefined>;

export interface WebhookFormat {
  /** The payload's JSON, or undefined if the secret did not sign it. */
  verify(body: Buffer, headers: Headers, secret: string): string | undefined;
  /** A header that is the same for every copy of a delivery. Without one, the payload identifies it. */
  idHeaders: string[];
  eventHeader?: string;
  /** Null if it is about no issue. Throws a ZodError for a payload that the service would not send. */
  read(payload: unknown): IssueNotice | null;
}
