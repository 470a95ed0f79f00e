import { commitIdSchema } from '@slipway/contract/work';
import { gitsWords } from '../clone/remote-errors.ts';
import type { Worktree } from '../worktree.ts';
import { Refusal } from './refusal.ts';

// These scripts print what they find as lines of "<word> <detail>". An agent may have rigged the repository, so
// nothing in their output is trusted: the commit is checked again in the clone.
const PRELUDE = `branch=$1 known=$2 pushed=$3 ref=refs/heads/$1
refuse() { echo "refuse $*"; exit; }
contains() { git merge-base --is-ancestor "$2" "$1"; }
has_own() { [ -n "$(git rev-list -1 "$1" --not "$known" --remotes)" ]; }
`;

/** A pushed branch is never forced, so rewritten work goes on top of what was pushed, with its files as they are. */
const KEEP_PUSHED_HISTORY = `if [ -n "$pushed" ] && ! contains "$head" "$pushed" && git merge-base "$head" "$pushed" >/dev/null; then
  joined=$(git commit-tree "$head^{tree}" -p "$pushed" -p "$head" -m "Bring rewritten commits onto $branch")
  git update-ref "$ref" "$joined" "$head"
  head=$joined
  echo rewritten
fi
echo "head $head"
`;

const COMMITTED_WORK = `${PRELUDE}
[ "$(git symbolic-ref -q HEAD)" = "$ref" ] || refuse off-branch
head=$(git rev-parse --verify "$ref^{commit}")
${KEEP_PUSHED_HISTORY}
git --no-optional-locks status --porcelain | sed 's/^.../uncommitted /'`;

const ALL_WORK = `${PRELUDE}
[ "$4" = shared ] || rm -f ../git/index.lock ../git/HEAD.lock ../git/packed-refs.lock "../git/$ref.lock"
for state in rebase-merge rebase-apply CHERRY_PICK_HEAD REVERT_HEAD; do
  [ ! -e "../git/$state" ] || refuse unfinished "a rebase, cherry-pick or revert"
done
[ -z "$(git ls-files --unmerged)" ] || refuse unfinished "a merge with conflicts"

tip=$(git rev-parse -q --verify "$ref^{commit}") || tip=$known
git rev-parse -q --verify HEAD >/dev/null || git update-ref HEAD "$tip"
hidden() { git ls-files -z -v | { grep -z '^[a-zS] ' || true; } | while IFS= read -r -d '' entry; do printf '%s\\0' "\${entry:2}"; done; }
if [ -n "$(git ls-files -v | grep '^[a-zS] ' || true)" ]; then
  hidden | git update-index -z --no-assume-unchanged --stdin
  hidden | git update-index -z --no-skip-worktree --stdin
fi
git add --all
if [ -e ../git/MERGE_HEAD ]; then git commit -q --no-verify --no-edit --cleanup=strip
elif ! git diff-index --cached --quiet HEAD; then git commit -q --no-verify --cleanup=whitespace -F -; fi

head=$(git rev-parse HEAD)
if [ "$(git symbolic-ref -q HEAD)" != "$ref" ] && ! contains "$head" "$tip"; then
  if contains "$tip" "$head" || ! has_own "$head"; then head=$tip
  elif git merge -q --no-edit "$tip" >&2; then head=$(git rev-parse HEAD)
  else git merge --abort || true; refuse diverged; fi
fi

others=()
for other in $(git for-each-ref --no-merged="$head" --format='%(refname)' refs/heads); do
  if [ "$other" != "$ref" ] && has_own "$other"; then others+=("$other"); fi
done
if ! has_own "$head"; then
  if [ \${#others[@]} = 1 ] && contains "\${others[0]}" "$known"; then head=$(git rev-parse "\${others[0]}"); others=()
  elif [ \${#others[@]} != 0 ]; then refuse scattered "\${others[*]#refs/heads/}"
  else git rev-list -g HEAD 2>/dev/null | git rev-list --abbrev-commit -1 --stdin --not --all | sed 's/^/left the commit /' || true; fi
fi
for other in \${others[@]+"\${others[@]}"}; do echo "left the branch \${other#refs/heads/}"; done
[ ! -e ../git/logs/refs/stash ] || echo "left a stash"
[ "$(git symbolic-ref -q HEAD)" = "$ref" ] && [ "$head" = "$(git rev-parse HEAD)" ] || git checkout -q -B "$branch" "$head"
${KEEP_PUSHED_HISTORY}`;

export interface CollectedWork {
  head: string;
  /** Commits that had been pushed were rewritten. */
  rewritten: boolean;
  /** Paths whose changes are not part of it. */
  uncommitted: string[];
  /** Work that stays behind in the worktree, such as "the branch spike". */
  left: string[];
}

function refusalFor(reason: string, branch: string): Refusal {
  const [code, detail] = [reason.split(' ', 1)[0], reason.slice(reason.indexOf(' ') + 1)];
  const refusal = (message: string, nextStep: string): Refusal =>
    new Refusal({ code: `work-${code}`, message, nextStep });
  if (code === 'off-branch') {
    return refusal(
      `HEAD is not on ${branch}, the only branch that is pushed.`,
      `Run \`git switch ${branch}\` and merge the work into it.`,
    );
  }
  if (code === 'unfinished') {
    return refusal(`The worktree is in the middle of ${detail}.`, 'Finish or abort it; `git status` shows how.');
  }
  if (code === 'diverged') {
    return refusal(
      `HEAD and ${branch} each have commits that the other lacks, and they do not merge cleanly.`,
      `Bring the work that counts onto ${branch}, and switch to it.`,
    );
  }
  return refusal(
    `There is no new work on ${branch}, but there is on: ${detail}.`,
    `Merge the work that counts into ${branch}, or delete those branches.`,
  );
}

async function collect(
  worktree: Worktree,
  script: string,
  { input, signal }: { input?: string; signal: AbortSignal },
): Promise<CollectedWork> {
  const { branch, head: known, remoteHead } = worktree.record;
  const args = [branch, known, remoteHead ?? '', worktree.users > 1 ? 'shared' : 'alone'];
  const { code, stdout, stderr } = await worktree.active.attempt(script, args, { input, signal });
  const lines = stdout.toString().split('\n');
  const all = (word: string): string[] =>
    lines.filter((line) => line.startsWith(`${word} `)).map((line) => line.slice(word.length + 1));
  const [reason] = all('refuse');
  if (reason) throw refusalFor(reason, branch);
  const head = commitIdSchema.safeParse(all('head')[0]);
  if (code !== 0 || !head.success) {
    throw new Refusal({
      code: 'work-unreadable',
      message: `Git could not collect the work in the worktree: ${gitsWords(stderr)}`,
      nextStep: 'Mend what git names, so that `git add --all` and `git commit` work.',
    });
  }
  return {
    head: head.data,
    rewritten: lines.includes('rewritten'),
    uncommitted: all('uncommitted'),
    left: all('left'),
  };
}

/** For an agent that is still at work: its files and HEAD are left as they are. */
export const collectCommittedWork = (worktree: Worktree, signal: AbortSignal): Promise<CollectedWork> =>
  collect(worktree, COMMITTED_WORK, { signal });

/** Commits what the agent left uncommitted, and brings its work onto the ticket's branch from wherever it is. */
export const collectAllWork = (worktree: Worktree, message: string, signal: AbortSignal): Promise<CollectedWork> =>
  collect(worktree, ALL_WORK, { input: message, signal });
