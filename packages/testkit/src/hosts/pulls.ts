import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { setImmediate } from 'node:timers/promises';
import { execa } from 'execa';
import type { ServedRepository } from '../git-server.ts';
import { git, gitEnv, temporaryFolder } from '../repositories.ts';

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

/** Commit ids by branch name. Every request needs them, so they are read without starting git. */
export async function branchesOf({ bare }: FakeRepository): Promise<Map<string, string>> {
  const read = (file: string): Promise<string> => readFile(path.join(bare, file), 'utf8').catch(() => '');
  const list = (): Promise<string[]> => readdir(path.join(bare, 'refs/heads'), { recursive: true });
  // Git may remove an empty folder just then.
  const names = await list().catch(list);
  const loose = await Promise.all(
    names.map(async (name) => `${(await read(`refs/heads/${name}`)).trim()} refs/heads/${name}`),
  );
  const refs = [await read('packed-refs'), ...loose.filter((line) => !line.endsWith('.lock'))].join('\n');
  return new Map([...refs.matchAll(/^(\w+) refs\/heads\/(.+)$/gm)].map(([, id = '', name = '']) => [name, id]));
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

const conflicts = new Map<string, boolean>();
let untried: { bare: string; pairs: Set<string>; tried: Promise<void> } | undefined;

async function tryMerges(bare: string, pairs: Set<string>): Promise<void> {
  await setImmediate();
  if (untried?.pairs === pairs) untried = undefined;
  const input = [...pairs].map((pair) => `${pair}\n`).join('');
  const args = ['-C', bare, 'merge-tree', '--stdin', '--name-only', '--no-messages'];
  const { stdout } = await execa('git', args, { input, env: gitEnv });
  const verdicts = stdout.split('\0\0');
  for (const [index, pair] of [...pairs].entries()) conflicts.set(pair, verdicts[index]?.[0] !== '1');
}

/** Whether git really cannot merge the two commits. Questions that come together share a process. */
export async function hasConflict({ bare }: FakeRepository, target: string, head: string): Promise<boolean> {
  const pair = `${target} ${head}`;
  if (!conflicts.has(pair)) {
    const pairs = new Set<string>();
    if (untried?.bare !== bare) untried = { bare, pairs, tried: tryMerges(bare, pairs) };
    untried.pairs.add(pair);
    await untried.tried;
  }
  return conflicts.get(pair) === true;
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
