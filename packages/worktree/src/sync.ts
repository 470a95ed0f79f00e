import { SlipwayError } from '@slipway/contract/errors';
import { REMOTE_BRANCHES } from './clone/clone.ts';
import { gitsWords } from './clone/remote-errors.ts';
import { Refusal } from './hand-off/refusal.ts';
import type { Worktree } from './worktree.ts';

// No objects move: the worktree already sees the clone's.
const MERGE = `ref=$1 commit=$2 on_conflict=$3 branch=$4
git update-ref "$ref" "$commit"
if git merge-base --is-ancestor "$commit" HEAD; then echo up-to-date; exit; fi
[ ! -e ../git/MERGE_HEAD ] || { echo "a merge is still under way" >&2; exit 1; }
if git merge -q --no-edit -m "Merge \${ref#refs/remotes/} into $branch" "$commit" >&2; then echo merged; exit; fi
[ -e ../git/MERGE_HEAD ]
echo conflicts
git diff --name-only --diff-filter=U
[ "$on_conflict" = keep ] || git merge --abort`;

const RESET_IF_CLEAN = `[ "$(git rev-parse HEAD)" = "$1" ] && [ -z "$(git status --porcelain)" ] && git checkout -q -B "$3" "$2"`;

export interface MergeResult {
  outcome: 'up-to-date' | 'merged' | 'conflicts';
  conflicts: string[];
}

export interface MergeOptions {
  /** `keep` leaves the conflicts in the files, for an agent to resolve. */
  onConflict: 'keep' | 'abort';
  signal: AbortSignal;
}

/** Merges a fetched branch of the remote into the worktree. Never a rebase: a pushed branch is never forced. */
export async function mergeRemoteBranch(
  worktree: Worktree,
  name: string,
  commit: string,
  { onConflict, signal }: MergeOptions,
): Promise<MergeResult> {
  const { key, branch } = worktree.record;
  await worktree.active.surroundings.clone.pin(key, [commit]);
  const { code, stdout, stderr } = await worktree.active.attempt(
    MERGE,
    [`${REMOTE_BRANCHES}${name}`, commit, onConflict, branch],
    { signal },
  );
  const [outcome, ...conflicts] = stdout.toString().split('\n').filter(Boolean);
  if (code === 0 && (outcome === 'up-to-date' || outcome === 'merged' || outcome === 'conflicts'))
    return { outcome, conflicts };
  throw new Refusal({
    code: 'cannot-merge',
    message: `Git could not merge origin/${name}: ${gitsWords(stderr)}`,
    nextStep: 'Commit or discard the uncommitted changes, finish any merge, and call sync_worktree.',
  });
}

/** Takes in what people have pushed to the ticket's branch. Their commits are never overwritten. */
export async function takeInRemoteHead(
  worktree: Worktree,
  remoteHead: string | undefined,
  options: MergeOptions,
): Promise<MergeResult> {
  const { key, branch, remoteHead: lastSeen } = worktree.record;
  const { clone } = worktree.active.surroundings;
  if (!remoteHead || remoteHead === lastSeen) return { outcome: 'up-to-date', conflicts: [] };

  if (lastSeen && !(await clone.git.isAncestor(lastSeen, remoteHead))) {
    // Merging would bring back the history that a person took out.
    await clone.pin(key, [remoteHead]);
    const reset = await worktree.active.attempt(RESET_IF_CLEAN, [lastSeen, remoteHead, branch], {
      signal: options.signal,
    });
    if (
      reset.code !== 0 &&
      (
        await worktree.active.attempt(
          'git merge-base --is-ancestor "$1" HEAD && ! git merge-base --is-ancestor "$2" HEAD',
          [remoteHead, lastSeen],
        )
      ).code !== 0
    ) {
      throw new SlipwayError({
        code: 'branch-rewritten',
        message: `Someone rewrote ${branch} on the remote, and the worktree has newer work on top of the old history.`,
        nextStep: `In \`slipway worktree shell ${key}\`, run \`git rebase --onto ${remoteHead.slice(0, 12)} ${lastSeen.slice(0, 12)}\`, then retry.`,
      });
    }
    await worktree.update({ head: remoteHead, remoteHead });
    return { outcome: 'merged', conflicts: [] };
  }

  const result = await mergeRemoteBranch(worktree, branch, remoteHead, options);
  if (result.outcome !== 'conflicts') await worktree.update({ remoteHead });
  return result;
}
