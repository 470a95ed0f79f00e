// GitLab and Gitea mark a draft in its title, and open a pull request for a branch with nothing new on it.
import type { CodeHost } from './code-host.ts';
import { pullRefused } from './host-errors.ts';

const DRAFT_MARK = /^\s*(draft:|\[draft\]|\(draft\)|wip:|\[wip\])\s*/i;

export const withoutDraftMark = (title: string, isDraft: boolean): string =>
  isDraft ? title.replace(DRAFT_MARK, '') : title;

interface BranchReader {
  readBranchHead: CodeHost['readBranchHead'];
  hasNewCommits: (head: string, base: string) => Promise<boolean>;
}

/** Refuses what GitHub would refuse, with the same codes. */
export async function checkBranches(
  { readBranchHead, hasNewCommits }: BranchReader,
  { branch, target }: { branch: string; target: string },
): Promise<void> {
  const head = await readBranchHead(branch);
  if (head === null) throw pullRefused('branch-missing', `The code host has no branch ${branch}.`);
  const base = await readBranchHead(target);
  if (base === null) throw pullRefused('target-missing', `The code host has no branch ${target}.`);
  if (!(await hasNewCommits(head, base))) {
    throw pullRefused('no-changes', `There are no commits between ${target} and ${branch}.`);
  }
}
