import { REMOTE_BRANCHES } from './clone/clone.ts';
import { gitsWords } from './clone/remote-errors.ts';
import { THEIRS_REF } from './hand-off/collect-scripts.ts';
import { Refusal } from './hand-off/refusal.ts';
import type { Worktree } from './worktree.ts';

const REQUIRE_NOTHING_UNDER_WAY = `for state in MERGE_HEAD rebase-merge rebase-apply; do
  [ ! -e "../git/$state" ] || { echo "a merge or rebase is still under way" >&2; exit 1; }
done
# Git would write the other side's files before it found the index locked, and they would pass for the agent's work.
[ ! -e ../git/index.lock ] || { echo "../git/index.lock exists; remove it if no git is running" >&2; exit 1; }`;

// No objects move: the worktree already sees the clone's.
const MERGE = `ref=$1 commit=$2 on_conflict=$3 branch=$4
git update-ref "$ref" "$commit"
if git merge-base --is-ancestor "$commit" HEAD; then echo up-to-date; exit; fi
${REQUIRE_NOTHING_UNDER_WAY}
[ "$ref" != "${REMOTE_BRANCHES}$branch" ] || git update-ref ${THEIRS_REF} "$commit"
if git merge -q --no-edit -m "Merge \${ref#refs/remotes/} into $branch" "$commit" >&2; then echo merged; exit; fi
[ -e ../git/MERGE_HEAD ]
echo conflicts
git -c core.quotePath=false diff --name-only --diff-filter=U
[ "$on_conflict" = keep ] || git merge --abort`;

/** Only unpushed commits are rebased. A merge would bring back the history that a person took out. */
const MOVE_ONTO_REWRITTEN = `old=$1 new=$2 branch=$3
git update-ref "${REMOTE_BRANCHES}$branch" "$new"
${REQUIRE_NOTHING_UNDER_WAY}
[ "$(git symbolic-ref HEAD)" = "refs/heads/$branch" ]
if git merge-base --is-ancestor "$old" HEAD; then
  git rebase -q --rebase-merges --onto "$new" "$old" || { git rebase --abort; exit 1; }
fi
git merge-base --is-ancestor "$new" HEAD
git update-ref ${THEIRS_REF} "$new"`;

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
    await clone.pin(key, [remoteHead]);
    const { signal } = options;
    const { code } = await worktree.active.attempt(MOVE_ONTO_REWRITTEN, [lastSeen, remoteHead, branch], { signal });
    if (code !== 0) {
      throw new Refusal({
        code: 'branch-rewritten',
        message: `Someone rewrote ${branch} on the remote, and the newer work here does not move onto it cleanly.`,
        nextStep: `Commit on ${branch}, run \`git rebase --onto ${remoteHead.slice(0, 12)} ${lastSeen.slice(0, 12)}\` and resolve the conflicts.`,
      });
    }
    await worktree.update({ head: remoteHead, remoteHead });
    return { outcome: 'merged', conflicts: [] };
  }

  const result = await mergeRemoteBranch(worktree, branch, remoteHead, options);
  if (result.outcome !== 'conflicts') await worktree.update({ remoteHead });
  return result;
}
