import type { ServedRepository } from './git-server.ts';
import { git, temporaryFolder } from './repositories.ts';

export interface FakeRepository extends ServedRepository {
  /** As `owner/name`. */
  name: string;
  id: number;
  /** What the token may do through the API. With `none`, the repository answers 404. */
  access: 'write' | 'read' | 'none';
  archived: boolean;
  /** `refused` answers 422. `ignored` opens an ordinary pull request, as some other hosts do. */
  drafts: 'supported' | 'refused' | 'ignored';
}

export interface FakeComment {
  id: number;
  author: string;
  body: string;
}

export interface FakeReview extends FakeComment {
  verdict: 'APPROVED' | 'CHANGES_REQUESTED' | 'COMMENTED' | 'PENDING' | 'DISMISSED';
}

export interface FakeThread {
  path: string;
  line: number;
  resolved: boolean;
  comments: (FakeComment & { review: number })[];
}

export interface FakeCheck {
  id: number;
  commit: string;
  name: string;
  /** Null while it runs. */
  conclusion: 'success' | 'failure' | 'cancelled' | null;
  /** With a log it is a job of the host's own CI. Without, it is a commit status that another service set. */
  log?: string;
}

/** A test may change `title`, `body`, `target` and `draft`, as a person would. */
export interface FakePullRequest {
  /** Unique across the fake's repositories. */
  number: number;
  repository: string;
  url: string;
  title: string;
  body: string | null;
  branch: string;
  target: string;
  draft: boolean;
  state: 'open' | 'merged' | 'closed';
  head: string;
  mergeCommit: string | null;
  openedAt: number;
  reviews: FakeReview[];
  threads: FakeThread[];
  comments: FakeComment[];
}

export type MergeMethod = 'merge' | 'squash' | 'rebase';

/** Commit ids by branch name. */
export async function branchesOf({ bare }: FakeRepository): Promise<Map<string, string>> {
  const lines = await git(bare, 'for-each-ref', '--format=%(refname:lstrip=2) %(objectname)', 'refs/heads/');
  return new Map(lines.split('\n').map((line) => line.split(' ') as [string, string]));
}

/** An open pull request follows its branch, and closes when that is deleted. */
export async function followBranches(repository: FakeRepository, pulls: FakePullRequest[]): Promise<void> {
  const open = pulls.filter((pull) => pull.repository === repository.name && pull.state === 'open');
  if (open.length === 0) return;
  const branches = await branchesOf(repository);
  for (const pull of open) {
    const head = branches.get(pull.branch);
    if (head) pull.head = head;
    else pull.state = 'closed';
  }
}

const mergeResults = new Map<string, Promise<boolean>>();

/** Whether git really cannot merge the two commits. */
export function hasConflict({ bare }: FakeRepository, target: string, head: string): Promise<boolean> {
  const key = `${target} ${head}`;
  const result =
    mergeResults.get(key) ??
    git(bare, 'merge-tree', '--write-tree', target, head).then(
      () => false,
      (error: unknown) => ((error as { exitCode?: number }).exitCode === 1 ? true : Promise.reject(error as Error)),
    );
  mergeResults.set(key, result);
  return result;
}

const RECOMMIT_AS_GITHUB = 'GIT_COMMITTER_NAME=GitHub git commit --quiet --amend --no-edit --allow-empty';

/** Returns the target's new commit. Throws on a conflict, and then changes nothing. */
export async function mergePull({ bare }: FakeRepository, pull: FakePullRequest, method: MergeMethod): Promise<string> {
  const folder = await temporaryFolder();
  await git(folder, 'clone', '--quiet', '--shared', '--branch', pull.target, bare, '.');
  if (method === 'merge') {
    await git(folder, 'merge', '--no-ff', '--message', `Merge pull request #${pull.number}`, pull.head);
  } else if (method === 'squash') {
    await git(folder, 'merge', '--squash', pull.head);
    await git(folder, 'commit', '--allow-empty', '--message', `${pull.title} (#${pull.number})`);
  } else {
    // GitHub always writes new commits, even where it could fast-forward.
    await git(folder, 'rebase', '--force-rebase', '--exec', RECOMMIT_AS_GITHUB, pull.target, pull.head);
  }
  await git(folder, 'push', '--quiet', 'origin', `HEAD:refs/heads/${pull.target}`);
  const mergeCommit = await git(folder, 'rev-parse', 'HEAD');
  Object.assign(pull, { state: 'merged', draft: false, mergeCommit });
  return mergeCommit;
}
