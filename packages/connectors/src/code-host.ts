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
}

/** One repository on a code host. Every failure is a SlipwayError; those worth repeating are a RetryLaterError. */
export interface CodeHost {
  /** Fails, naming the cause, if the token is refused or cannot see the repository. */
  checkAccess(): Promise<void>;
  /** Opens a draft for the branch, or brings its open pull request up to date. Can be repeated. */
  ensurePullRequest(draft: PullRequestDraft): Promise<PullRequest>;
  /** Free against the rate limit while nothing has changed. */
  readPullRequest(number: number): Promise<PullRequest>;
  /** Leaves a merged or closed pull request as it is. */
  ensureClosed(number: number): Promise<PullRequest>;
}
