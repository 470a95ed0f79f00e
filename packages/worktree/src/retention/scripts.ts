// Bash for the worktree's own sandbox. It reads the files through a scratch git folder that knows only what the clone
// lends, so the worktree's index, excludes, attributes and objects cannot hide anything.

/** Defines `scratch` (that git), `raw` (no conversion of line ends or the like) and `load` (a commit into its index). */
export const SCRATCH_GIT = `work=$(mktemp -d)
objects=\${GIT_ALTERNATE_OBJECT_DIRECTORIES#\\"}; objects=\${objects%\\"}
lent_lfs=$objects/lent/lfs/objects
mkdir -p "$work"/git/{objects/info,refs,info}
echo 'ref: refs/heads/none' >"$work/git/HEAD"
for store in "$objects"/lent/objects "$objects"/lent/modules/*.git/objects; do
  [ ! -d "$store" ] || echo "$store"
done >"$work/git/objects/info/alternates"
scratch() { git --git-dir="$work/git" --work-tree=. -c core.attributesFile=/dev/null "$@"; }
raw() { echo '* -text -eol -ident -filter -working-tree-encoding' >"$work/git/info/attributes"; }

# A submodule that is checked out counts as a folder of the same tree. Its path goes to "modules", others to "unfilled".
load() {
  local entry path id
  scratch read-tree "$1"
  : >"$work/modules"; : >"$work/unfilled"
  while scratch ls-files -z --stage >"$work/entries" && grep -z '^160000 ' "$work/entries" >"$work/links"; do
    while IFS= read -r -d '' entry; do
      path=\${entry#*$'\\t'} id=\${entry:7}; id=\${id%% *}
      scratch update-index --force-remove -- "$path"
      if [ -f "$path/.git" ] && scratch cat-file -e "$id"; then
        scratch read-tree --prefix="$path/" "$id"
        printf '%s\\0' "$path" >>"$work/modules"
      else printf '%s\\0' "$path" >>"$work/unfilled"; fi
    done <"$work/links"
  done
}
`;

/** No path starts with a slash, so one marks the name of a section. */
export const SECTIONS = `section() { printf '/%s\\0' "$1"; }
lines() { tr '\\n' '\\0'; }
`;

const READ_REPOSITORY = `odd=$(find ../git ! -type f ! -type d -print -quit)
[ -z "$odd" ] || { echo "\${odd#../} is a link or a special file" >&2; exit 1; }
head=$(git rev-parse -q --verify 'HEAD^{commit}') || { echo 'HEAD names no commit' >&2; exit 1; }
section head; printf '%s\\0' "$head"
section refs; git for-each-ref --format='%(objectname) %(*objectname) %(refname)' | lines
if [ -d ../git/worktrees ]; then git worktree list --porcelain | sed -n 's/^HEAD \\(.*[1-9a-f].*\\)/\\1  HEAD/p' | lines; fi
section stashes
if [ -e ../git/logs/refs/stash ]; then git log -z --walk-reflogs --format='%H %gs' refs/stash --; fi
section unfinished
for state in MERGE_HEAD rebase-merge rebase-apply CHERRY_PICK_HEAD REVERT_HEAD; do
  [ ! -e "../git/$state" ] || printf '%s\\0' "$state"
done

section nested
if [ -d ../git/modules ]; then
  find ../git/modules -name objects -type d -prune -print0 >"$work/stores"
  while IFS= read -r -d '' store; do
    module=\${store%/objects}
    [ -f "$module/HEAD" ] || continue
    found=$(git --git-dir="$module" --work-tree=. rev-list --no-walk --all | scratch cat-file --batch-check)
    [[ $found != *missing* ]] || printf '%s\\0' "\${module#../git/modules/}"
  done <"$work/stores"
fi
find ../git -path '*/lfs/objects/??/??/*' -type f -print0 >"$work/lfs"
while IFS= read -r -d '' object; do
  if [ -f "$lent_lfs/\${object##*/lfs/objects/}" ]; then section lfs-copies; else section lfs-own; fi
  printf '%s\\0' "\${object#../git/}"
done <"$work/lfs"
`;

/** All the .gitignore files of a commit, as one list of patterns. */
const IGNORE_RULES = `rules() (
  export GIT_INDEX_FILE=$work/rules-index
  load "$1"
  scratch ls-files -z -- ':(glob)**/.gitignore' >"$work/ignores"
  scratch checkout-index -z --stdin -f --prefix="$work/rules/" <"$work/ignores"
  while IFS= read -r -d '' file; do printf '%s\\0' "\${file%.gitignore}"; done <"$work/ignores" | sort -z | while IFS= read -r -d '' folder; do
    [ ! -L "$work/rules/$folder.gitignore" ] && [[ $folder != *$'\\n'* ]] || continue
    prefix=\${folder//\\\\/\\\\\\\\}; prefix=\${prefix//\\*/\\\\*}; prefix=\${prefix//\\?/\\\\?}; prefix=\${prefix//\\[/\\\\[}
    while IFS= read -r pattern || [ -n "$pattern" ]; do
      pattern=\${pattern%$'\\r'} not=
      [[ $pattern == *[!' ']* && $pattern != '#'* ]] || continue
      [[ $pattern != '!'* ]] || not='!' pattern=\${pattern:1}
      if [[ \${pattern%/} == */* ]]; then printf '%s\\n' "$not/$prefix\${pattern#/}"; else printf '%s\\n' "$not/$prefix**/$pattern"; fi
    done <"$work/rules/$folder.gitignore"
  done
)
`;

const READ_FILES = `raw
section reference; printf '%s\\0' "\${reference:=$head}"
if ! scratch cat-file -e "$reference"; then
  section unlent; printf '%s\\0' "$reference"
  echo "$PWD/../git/objects" >>"$work/git/objects/info/alternates"
fi
load "$reference"
section modules; cat "$work/modules"
section staged; git diff-index -z --cached --name-only --no-renames "$reference" --

# Git lists no repository that was started in a tracked folder.
section nested
scratch ls-tree -z -r -d --name-only "$reference" | while IFS= read -r -d '' folder; do
  [ ! -d "$folder/.git" ] || printf '%s\\0' "$folder/.git/"
done

differing() {
  scratch update-index -q --refresh >/dev/null || [ $? = 1 ]
  scratch diff-files -z --name-only
}
differing >"$work/differing"
section differing; cat "$work/differing"

others() { scratch ls-files -z --others --exclude-from=../given/exclude "$@"; }
others --directory >"$work/others"
section outside; cat "$work/others"
if [ -s "$work/others" ] || [ -s "$work/differing" ]; then
  section unignored; others --exclude-per-directory=.gitignore
  rules "$base" >"$work/rules.txt"
  others --exclude-from="$work/rules.txt" >"$work/others"
  section unignored-at-base; cat "$work/others"
  if [ -s "$work/others" ]; then
    [ "$target" = "$base" ] || rules "$target" >"$work/rules.txt"
    section unignored-at-target; others --exclude-from="$work/rules.txt"
  fi
fi

if [ -s "$work/differing" ]; then
  rm "$work/git/info/attributes"
  differing 2> >(grep -v '^warning: in the working copy' >&2) >"$work/differing"
  section changed; cat "$work/differing"
  section lfs-files
  scratch check-attr -z --stdin filter <"$work/differing" >"$work/filters"
  while IFS= read -r -d '' file && read -r -d '' _ && read -r -d '' filter; do
    [ "$filter" = lfs ] && [ -f "$file" ] && [ ! -L "$file" ] || continue
    oid=$(scratch cat-file blob ":0:$file" | sed -n '1,9s/^oid sha256:\\([0-9a-f]\\{64\\}\\)$/\\1/p')
    if cmp -s "./$file" "$lent_lfs/\${oid:0:2}/\${oid:2:2}/$oid"; then printf '%s %s\\0' "$oid" "$file"; fi
  done <"$work/filters"
fi
section changed-included
for file; do [ ! -f "./$file" ] || cmp -s "./$file" "../given/included/$file" || printf '%s\\0' "$file"; done
`;

/** Takes the commit to compare with (empty for HEAD), the base, the target and the included files. */
export const READ_WORKTREE = `reference=$1 base=$2 target=$3; shift 3
${SCRATCH_GIT}${SECTIONS}${IGNORE_RULES}${READ_REPOSITORY}${READ_FILES}`;

/** Takes the base, and lists the folders that its rules ignore and in which git tracks nothing. */
export const LIST_IGNORED_FOLDERS = `${SCRATCH_GIT}${IGNORE_RULES}raw
rules "$1" >"$work/rules.txt"
git ls-files -z --others --ignored --directory --exclude-from="$work/rules.txt" --exclude-from=../given/exclude`;

/** Defines `existing`, which reads paths and writes those that exist. One that leads through a link does not. */
export const EXISTING_FILES = `existing() { while IFS= read -r -d '' file; do
  file=./\${file%/}; folder=\${file%/*}
  while [ "$folder" != . ] && [ ! -L "$folder" ]; do folder=\${folder%/*}; done
  if [ "$folder" = . ] && { [ -e "$file" ] || [ -L "$file" ]; }; then printf '%s\\0' "$file"; fi
done; }
`;

/** Reads paths, and writes an archive of those that exist. */
export const PACK_FILES = `${EXISTING_FILES}existing | tar --create --gzip --sparse --format=posix --hard-dereference --null --files-from=- --file=-`;

/** Takes the commit. Reads the paths at which the files differed from it, then the LFS files and objects to copy back. */
export const UNPACK_FILES = `${SCRATCH_GIT}raw
next() { IFS= read -r -d '' entry && [ -n "$entry" ]; }
copy_lfs() { cp --reflink=auto "$lent_lfs/\${1:0:2}/\${1:2:2}/$1" "$2"; }
[ ! -e ../given/files.tar.gz ] || tar --extract --gzip --same-permissions --no-same-owner --file=../given/files.tar.gz
# These are about to become the only copies.
find . ../git -type f -perm -400 ! -path ./.git -exec sync {} +
load "$1"
while next; do printf '%s\\0' "$entry"; done | scratch update-index -z --force-remove --stdin
scratch ls-files -z --deleted | scratch checkout-index -z --stdin
while IFS= read -r -d '' folder; do [ -e "./$folder" ] || [ -L "./$folder" ] || mkdir -p "./$folder" || true; done <"$work/unfilled"
while next; do cat "$lent_lfs/\${entry:0:2}/\${entry:2:2}/\${entry%% *}" >"./\${entry#* }"; done
while next; do copy_lfs "\${entry##*/}" "../git/$entry"; done`;
