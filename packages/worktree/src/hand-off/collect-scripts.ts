/** In a worktree: the last commit of other people's that was merged in from the ticket's branch on the remote. */
export const THEIRS_REF = 'refs/slipway/theirs';

// These scripts print what they find as lines of "<word> <detail>". An agent may have rigged the repository, so
// nothing in their output is trusted: the commit is checked again in the clone.
const PRELUDE = `branch=$1 known=$2 pushed=$3 fetched=$4 theirs=$5 sharing=$6 ref=refs/heads/$1
refuse() { echo "refuse $*"; exit; }
contains() { git merge-base --is-ancestor "$2" "$1"; }
on_branch() { [ "$(<../git/HEAD)" = "ref: $ref" ]; }
# The worktree's own origin/* may be forged. With an empty object folder, git sees only what the clone lends.
in_clone() { GIT_OBJECT_DIRECTORY=../git/hooks git cat-file -e "$(git rev-parse "$1")" 2>/dev/null; }
has_own() { [ -n "$(git rev-list -1 "$1" --not "$known" --remotes --)" ] || ! in_clone "$1"; }
`;

/**
 * A pushed branch is never forced, so rewritten work goes on top of what was pushed, with its files as they are.
 * That must neither undo what people pushed, nor bring back what they took off the branch.
 */
const KEEP_PUSHED_HISTORY = `
if [ -n "$pushed" ] && ! contains "$head" "$pushed" && contains "$fetched" "$pushed" &&
  git merge-base "$head" "$pushed" >/dev/null; then
  theirs=$(git rev-parse -q --verify ${THEIRS_REF} || echo "$theirs")
  if [ -n "$theirs" ] && contains "$pushed" "$theirs" && ! contains "$head" "$theirs"; then refuse dropped "$theirs"; fi
  joined=$(git commit-tree "$head^{tree}" -p "$pushed" -p "$head" -m "Bring rewritten commits onto $branch")
  git update-ref "$ref" "$joined" "$head"
  head=$joined
  echo rewritten
fi
echo "head $head"
`;

const COMMIT_EVERYTHING = `
[ "$sharing" = shared ] || for lock in index HEAD packed-refs "$ref"; do
  [ ! -e "../git/$lock.lock" ] || rm -f "../git/$lock.lock"
done
for state in rebase-merge rebase-apply CHERRY_PICK_HEAD REVERT_HEAD; do
  [ ! -e "../git/$state" ] || refuse unfinished "a rebase, cherry-pick or revert"
done
if [ "$(git ls-files -v | grep -vc '^H ')" != 0 ]; then
  [ -z "$(git ls-files --unmerged)" ] || refuse unfinished "a merge with conflicts"
  for flag in --no-assume-unchanged --no-skip-worktree; do git ls-files -z | git update-index -z $flag --stdin; done
fi
# The pack compresses the files anew.
git -c core.looseCompression=0 add --all
changed=0
git diff-index --cached --quiet HEAD -- 2>/dev/null || changed=$?
# HEAD names a branch that was deleted, or has no commit yet.
if [ $changed -gt 1 ] && ! git rev-parse -q --verify HEAD >/dev/null; then
  git update-ref HEAD "$(git rev-parse -q --verify "$ref^{commit}" || echo "$known")"
  git diff-index --cached --quiet HEAD -- && changed=0
fi
if [ -e ../git/MERGE_HEAD ]; then git commit -q --no-verify --no-edit --cleanup=strip
elif [ $changed != 0 ]; then git commit -q --no-verify --cleanup=whitespace -F -; fi
`;

/** Sets `head` to the commit that holds the work, wherever that was made, and checks the ticket's branch out at it. */
const FIND_THE_WORK = `
head=$(git rev-parse HEAD)
was=$head
if ! on_branch; then
  tip=$(git rev-parse -q --verify "$ref^{commit}") || tip=$known
  if contains "$head" "$tip"; then :
  elif contains "$tip" "$head" || ! has_own "$head"; then head=$tip
  elif git merge -q --no-edit "$tip" >&2; then head=$(git rev-parse HEAD)
  else git merge --abort || true; refuse diverged; fi
fi

others=()
for other in $(git for-each-ref --no-merged="$head" --format='%(refname)' refs/heads); do
  if [ "$other" != "$ref" ] && has_own "$other"; then others+=("$other"); fi
done
if [ \${#others[@]} != 0 ] && ! has_own "$head"; then
  [ \${#others[@]} = 1 ] && contains "\${others[0]}" "$known" || refuse scattered "\${others[*]#refs/heads/}"
  head=$(git rev-parse "\${others[0]}")
  others=()
fi
on_branch && [ "$head" = "$was" ] || git checkout -q --ignore-other-worktrees -B "$branch" "$head"
`;

/** Commits that were amended or reset away count only if there is nothing else to show since the last hand-off. */
const NAME_WHAT_IS_LEFT = `
for other in \${others[@]+"\${others[@]}"}; do echo "left the branch \${other#refs/heads/}"; done
[ ! -e ../git/logs/refs/stash ] || echo "left a stash"
visited= since_known=
[ ! -f ../git/logs/HEAD ] || while read -r old new entry; do
  [ "$old" != "$known" ] || since_known=yes
  if [ "$since_known" ] && [ "$head" = "$known" ]; then visited+=" $new"; fi
  if [[ $entry == *"checkout: moving from "* && $entry != *"moving from $branch to "* ]]; then visited+=" $old"; fi
done <../git/logs/HEAD
[ -z "$visited" ] || for commit in $(printf '%s\\n' $visited | git rev-list --ignore-missing -5 --stdin --not --branches "$known"); do
  in_clone "$commit" || echo "left the commit \${commit:0:12}"
done
`;

export const COMMITTED_WORK = `${PRELUDE}
on_branch || refuse off-branch
head=$(git rev-parse --verify "$ref^{commit}")
${KEEP_PUSHED_HISTORY}
git --no-optional-locks status --porcelain | sed 's/^.../uncommitted /'`;

export const ALL_WORK = PRELUDE + COMMIT_EVERYTHING + FIND_THE_WORK + NAME_WHAT_IS_LEFT + KEEP_PUSHED_HISTORY;
