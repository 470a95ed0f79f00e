import type { ConnectionCheck } from '@slipway/contract/api/projects';
import type { Settings } from '@slipway/contract/settings';

export interface PullRequest {
  number: number;
  url: string;
  draft: boolean;
  state: 'open' | 'merged' | 'closed';
  /** The commit at the tip of its branch. */
  head: string;
}

export interface PullRequestDraft {
  branch: string;
  target: string;
  title: string;
  body: string;
  /** By default `required`. */
  drafts?: Settings['drafts'];
}

/** `failed` as soon as one job has failed. A job that was cancelled or waits for a person counts as `pending`. */
export type CiState = 'none' | 'pending' | 'passed' | 'failed';

/** What one poll tells of a pull request. */
export interface PullRequestStatus extends PullRequest {
  target: string;
  /** `unknown` while the host is working it out. */
  mergeability: 'clean' | 'conflict' | 'unknown';
  /** Of `head`. */
  ci: CiState;
  /** Differs once a review or comment has been added. Null if there is certainly none. */
  feedbackMark: string | null;
}

export interface Remark {
  /** Unique among a pull request's reviews and comments. */
  id: string;
  /** A login, as `canWrite` takes it. */
  author: string;
  body: string;
  url: string;
  createdAt: string;
  /** Written by `ensureReply`. A person who shares Slipway's account is not mistaken for it. */
  isOwn: boolean;
}

export interface Review extends Remark {
  verdict: 'approved' | 'changes-requested' | 'commented';
}

export interface ReviewThread {
  id: string;
  path: string;
  /** Null for a thread about the whole file. */
  line: number | null;
  isResolved: boolean;
  comments: Remark[];
}

/** Oldest first. Reviews that are unsubmitted or dismissed are left out. Nothing here is checked for trust. */
export interface Feedback {
  reviews: Review[];
  threads: ReviewThread[];
  /** The conversation, which is about no file. */
  comments: Remark[];
}

export interface Reply {
  /** Null answers in the conversation. */
  thread: string | null;
  /** One reply is kept for each thread and topic, such as a run's id. */
  topic: string;
  /** Markdown, sent as it is: pass an agent's text through `inertMarkdown` first. */
  body: string;
}

export interface CiFailure {
  name: string;
  url: string | null;
  /** The end of the job's log or, where the host has none, what the job reported. */
  log: string;
}

export interface Ci {
  state: CiState;
  failures: CiFailure[];
}

/** One repository on a code host. Every failure is a SlipwayError; those worth repeating are a RetryLaterError. */
export interface CodeHost {
  /** Fails, naming the cause, if the token is refused or cannot see the repository. */
  checkAccess(): Promise<void>;
  /** Tries each permission that Slipway uses, and changes nothing. */
  testConnection(target: string): Promise<ConnectionCheck[]>;
  /** Opens a draft for the branch, or brings its open pull request up to date. Can be repeated. */
  ensurePullRequest(draft: PullRequestDraft): Promise<PullRequest>;
  readPullRequest(number: number): Promise<PullRequest>;
  /** Made for polling: it takes as few requests as the host allows. Leaves out those that do not exist. */
  readStatuses(numbers: readonly number[]): Promise<PullRequestStatus[]>;
  /** Leaves a merged or closed pull request as it is. */
  ensureClosed(number: number): Promise<PullRequest>;
  /** Aims an open pull request at `to`, unless a person has aimed it at another branch than `from`. */
  ensureTarget(number: number, move: { from: string; to: string }): Promise<void>;
  /** The commit at the tip of a branch, or null if there is no such branch. */
  readBranchHead(branch: string): Promise<string | null>;
  /** Whether that person may push to the repository. False for a login that does not exist. */
  canWrite(login: string): Promise<boolean>;
  readFeedback(number: number): Promise<Feedback>;
  /** Can be repeated. If the thread is gone, the reply goes to the conversation. */
  ensureReply(number: number, reply: Reply): Promise<void>;
  /** Downloads the failed jobs' logs, so ask only when a status says `failed`. */
  readCi(commit: string): Promise<Ci>;
}
