import type { Worktree } from './worktree.ts';

const TIMEOUT_MS = 5000;

// The agent is at work meanwhile, so nothing here may take the index's lock.
const TOUCHED = `git --no-optional-locks status --porcelain -z --no-renames --untracked-files=all --ignore-submodules=all
printf '\\0'
git diff-tree -r -z --name-only --no-renames "$(git merge-base HEAD "$1")" HEAD`;

/** What the ticket has changed since it left the target, committed or not. An agent can forge this, so it is only a hint. */
export async function readTouched(worktree: Worktree, target: string): Promise<string[]> {
  const fields = (await worktree.active.script(TOUCHED, [target], { timeoutMs: TIMEOUT_MS })).split('\0');
  const gap = fields.indexOf('');
  const uncommitted = fields.slice(0, gap).map((entry) => entry.slice('XY '.length));
  return [...new Set([...uncommitted, ...fields.slice(gap).filter(Boolean)])];
}
