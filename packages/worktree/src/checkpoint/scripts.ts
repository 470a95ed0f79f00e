import { THEIRS_REF } from '../hand-off/collect-scripts.ts';
import { EXISTING_FILES, SCRATCH_GIT, SECTIONS } from '../retention/scripts.ts';

const EARLIER_WORK_REFS = 'refs/slipway/earlier/';

export const SNAPSHOT_AUTHOR = {
  GIT_AUTHOR_NAME: 'Slipway',
  GIT_AUTHOR_EMAIL: 'slipway@localhost',
  GIT_COMMITTER_NAME: 'Slipway',
  GIT_COMMITTER_EMAIL: 'slipway@localhost',
};

/** Where Claude Code, Codex, Gemini CLI and opencode keep conversations. */
const CONVERSATION_FOLDERS = 'home/{.claude,.codex/sessions,.gemini/tmp,.local/share/opencode}';
const OPENCODE_DATABASE = 'home/.local/share/opencode/conversation.db';

/** The allow-list of what lies beside the tree. It is applied when packing, and again when unpacking. */
const MAY_MOVE = `may_move() {
  [[ $1 =~ ^git/lfs/objects/[0-9a-f]{2}/[0-9a-f]{2}/[0-9a-f]{64}$ ]] ||
    { [ -n "$conversation" ] && [[
      $1 =~ ^home/\\.claude/(projects/[^/]+|tasks)/"$conversation"(\\.jsonl|/.+)$ ||
      $1 =~ ^home/\\.codex/sessions/[0-9/]+/rollout-[^/]+-"$conversation"\\.jsonl$ ||
      $1 =~ ^home/\\.gemini/tmp/[^/]+/chats/session-[^/]+-"\${conversation:0:8}"\\.jsonl?$ ||
      ( $conversation == ses_* && $1 =~ ^"${OPENCODE_DATABASE}"(-wal)?$ )
    ]]; }
}
`;

/** A scratch git that also sees the worktree's objects, and writes none there. */
const SCRATCH_WITH_OBJECTS = `${SCRATCH_GIT}raw
echo "$PWD/../git/objects" >>"$work/git/objects/info/alternates"
`;

/** Takes the conversation's id, and whether to look at the work. It trusts the index, and so reads no unchanged file. */
export const GLANCE = `conversation=$1
export GIT_OPTIONAL_LOCKS=0
${SECTIONS}${EXISTING_FILES}${MAY_MOVE}
describe() { existing | xargs -0 -r stat --printf '%s %.9Z %n\\0'; }
if [ "$2" = true ]; then
  section refs; { cat ../git/HEAD; git for-each-ref; [ ! -f ../git/logs/refs/stash ] || cat ../git/logs/refs/stash; } | lines
  status=$(mktemp); git status --porcelain -z --no-renames --untracked-files=all >"$status"
  section status; cat "$status"
  section files; while IFS= read -r -d '' entry; do printf '%s\\0' "\${entry:3}"; done <"$status" | describe
fi
cd ..
section conversation
for folder in ${CONVERSATION_FOLDERS}; do
  [ -n "$conversation" ] && [ -d "$folder" ] || continue
  find "$folder" -type f '(' -path "*\${conversation:0:8}*" -o -name 'conversation.db*' ')' -print0 |
    while IFS= read -r -d '' file; do if may_move "$file"; then printf '%s\\0' "$file"; fi; done | describe
done`;

/**
 * Takes HEAD (or nothing) and the pack's other revisions. Reads the changed paths, then those beside the tree. Writes
 * a pack, and names its two snapshots on standard error.
 */
export const SNAPSHOT = `head=$1; shift
${SCRATCH_WITH_OBJECTS}${EXISTING_FILES}
export ${Object.entries(SNAPSHOT_AUTHOR)
  .map(([name, value]) => `${name}=${value}`)
  .join(' ')}
add_listed() {
  while IFS= read -r -d '' file && [ -n "$file" ]; do printf '%s\\0' "$file"; done >"$work/paths"
  scratch update-index -z --force-remove --stdin <"$work/paths"
  existing <"$work/paths" | while IFS= read -r -d '' file; do
    if [ -f "$file" ] || [ -L "$file" ]; then printf '%s\\0' "$file"; fi
  done | scratch update-index -z --add --remove --replace --stdin
  scratch commit-tree "$(scratch write-tree)" -m Checkpoint
}
shopt -s inherit_errexit
[ -z "$head" ] || scratch read-tree "$head"
files=$(add_listed)
rm -f "$work/git/index"
beside=$(cd .. && add_listed)
printf '%s\\n' "$files" "$beside" "$@" | scratch pack-objects -q --revs --stdout --window=0
echo "snapshots $files $beside" >&2`;

export const TAKE_PACK = `git index-pack --stdin --strict >/dev/null
git rev-list --quiet --no-walk "\${@/%/^{commit\\}}" --`;

/** Takes the commit of what lies beside the tree, and the conversation's id. */
export const UNPACK_BESIDE = `conversation=$2
${SCRATCH_WITH_OBJECTS}${MAY_MOVE}
cd ..
# What an earlier stay here has left would not match the files that come.
[ -z "$conversation" ] || rm -f ${OPENCODE_DATABASE}{,-wal,-shm} home/.codex/*.sqlite{,-wal,-shm}
scratch read-tree "$1"
scratch ls-files -z --stage | while IFS= read -r -d '' entry; do
  if [[ $entry == 100* ]] && may_move "\${entry#*$'\\t'}"; then printf '%s\\0' "\${entry#*$'\\t'}"; fi
done | scratch checkout-index -z --force --stdin`;

/**
 * Takes a commit of all that the worktree has, the files that are to come, and the commits that are to come. Keeps the
 * first under a ref, which it prints, unless it adds nothing. No branch will do: the hand-off would take it for the work.
 */
export const SET_ASIDE = `everything=$1 files=$2; shift 2
tree() { git rev-parse "$1^{tree}"; }
if [ -n "$(git rev-list -1 "$everything^@" --not "$@" --)" ] ||
  { [ "$(tree "$everything")" != "$(tree "$everything^")" ] && [ "$(tree "$everything")" != "$(tree "$files")" ]; }; then
  git update-ref "${EARLIER_WORK_REFS}\${everything:0:8}" "$everything"
  echo "${EARLIER_WORK_REFS}\${everything:0:8}"
fi
rm -rf ../git/{index.lock,HEAD.lock,MERGE_HEAD,MERGE_MSG,CHERRY_PICK_HEAD,REVERT_HEAD,rebase-merge,rebase-apply,sequencer}
# Its untracked files are now tracked, so the next checkout takes them away.
git read-tree --reset "$everything"`;

/** Takes the head, its ref (or nothing) and the files. Reads pairs of a commit and a ref, then of a commit and a stash's subject. */
export const CHECK_OUT_WORK = `head=$1 head_ref=$2 files=$3
next() { IFS= read -r -d '' commit && [ -n "$commit" ] && IFS= read -r -d '' name; }
git read-tree --reset -u "$head"
git update-ref --no-deref HEAD "$head"
git for-each-ref --format='delete %(refname)' refs/heads ${THEIRS_REF} | git update-ref --no-deref --stdin
while next; do git update-ref "$name" "$commit"; done
[ -z "$head_ref" ] || git symbolic-ref HEAD "$head_ref"
while next; do
  [[ $(git stash list --format=%H) == *"$commit"* ]] || git stash store -q -m "$name" "$commit"
done

${SCRATCH_WITH_OBJECTS}
changes() { scratch diff-tree -r -z --name-only --no-renames --ignore-submodules --diff-filter="$1" "$head" "$files"; }
changes D | while IFS= read -r -d '' file; do
  rm -f "./$file"
  [[ $file != */* ]] || rmdir -p "./\${file%/*}" 2>/dev/null || true
done
scratch read-tree "$files"
changes d | scratch checkout-index -z --force --stdin`;
