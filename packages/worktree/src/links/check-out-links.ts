import { appendFileSync } from 'node:fs';
import path from 'node:path';
import type { ActiveWorktree } from '../active-worktree.ts';
import { gitQuote } from '../git.ts';
import { lentFolders, partsOf } from '../layout.ts';
import type { Links } from './fetch-links.ts';
import { LFS_CONFIG } from './lfs.ts';

// By hand, since `git submodule update` refuses a folder in which a layer has put files, and writes the read-only config.
// A submodule follows its parent's index, unless that would leave behind commits that were made in it.
const CHECK_OUT = `uses_lfs=$1 lent=$2 lfs_config=$3; shift 3
given=refs/remotes/slipway/given
[ "$uses_lfs" = false ] || git lfs checkout >&2
while [ $# -gt 0 ]; do
  parent=./$1 folder=./$2 name=$3 store=../git/$4 to_store=$5 to_folder=$6 mirror=$7 uses_lfs=$8; shift 8
  [ -e "$parent/.git" ] && want=$(git rev-parse -q --verify "$(git -C "$parent" ls-files -s -- ":(literal)\${folder#"$parent/"}" |
    sed -n 's/^160000 \\([0-9a-f]*\\) 0.*/\\1/p')" 2>/dev/null) || continue
  git --git-dir "$mirror" cat-file -e "$want" 2>/dev/null || continue
  if [ ! -e "$store/HEAD" ]; then
    git init -q --bare --template= "$store"
    printf '%s\\n' "$mirror/objects" "$lent" > "$store/objects/info/alternates"
    printf %s "$lfs_config" >> "$store/config"
    configure() { git config -f "$store/config" "$@"; }
    configure core.bare false
    configure user.name "$(git config user.name)"
    configure user.email "$(git config user.email)"
    configure remote.origin.url "$mirror"
    configure remote.origin.fetch '+refs/heads/*:refs/remotes/origin/*'
    [ "$parent" = ./. ] || git -C "$parent" config "submodule.$name.url" "$mirror"
  fi
  is_new=false
  if [ ! -e "$folder/.git" ]; then
    is_new=true
    mkdir -p "$folder"
    git config -f "$store/config" core.worktree "$to_folder"
    echo "gitdir: $to_store" > "$folder/.git"
  fi
  inner() { git -C "$folder" "$@"; }
  grep -qxF "$mirror/objects" "$store/objects/info/alternates" || echo "$mirror/objects" >> "$store/objects/info/alternates"
  head=$(inner rev-parse -q --verify HEAD) || is_new=true
  if $is_new || { [ "$head" != "$want" ] &&
    { [ "$head" = "$(inner rev-parse -q --verify $given)" ] || inner merge-base --is-ancestor "$head" "$want" ||
      { [ -z "$(inner rev-list -1 HEAD --not --remotes)" ] && [ -n "$(git -C "$parent" log -1 -m --format=%h --find-object="$head")" ]; }; }; }; then
    inner fetch -q --no-recurse-submodules "$mirror" '+refs/heads/*:refs/remotes/origin/*' '+refs/tags/*:refs/tags/*' '+refs/wanted/*:refs/remotes/wanted/*'
    inner checkout -q --detach $($is_new && echo --force) "$want"
    inner update-ref $given "$want"
  fi
  [ "$uses_lfs" = false ] || inner lfs checkout >&2
done`;

/** Turns LFS pointers into their files, and brings submodules to the commits that the index names. */
export async function checkOutLinks(active: ActiveWorktree, links: Links, signal: AbortSignal): Promise<void> {
  if (!links.usesLfs && links.submodules.length === 0) return;
  const rows = links.submodules.flatMap(({ parent, path: folder, name, gitFolder, mirror, usesLfs }) => {
    const [tree, store] = [path.join('/tree', folder), path.join('/git', gitFolder)];
    const [toStore, toFolder] = [path.relative(tree, store), path.relative(store, tree)];
    return [parent, folder, name, gitFolder, toStore, toFolder, mirror, `${usesLfs}`];
  });
  const lent = lentFolders(active.surroundings.clone.folders).alternate;
  await active.script(CHECK_OUT, [`${links.usesLfs}`, lent, LFS_CONFIG, ...rows], { signal, timeoutMs: 0 });
}

/** Lets `git submodule` work in a draft, whose configuration no sandbox can write. */
export function registerSubmodules(draft: ActiveWorktree, { submodules }: Links): void {
  for (const { name, mirror } of submodules.filter(({ parent }) => parent === '.')) {
    const section = `[submodule ${gitQuote(name)}]\n\tactive = true\n\turl = ${gitQuote(mirror)}\n`;
    appendFileSync(path.join(partsOf(draft.folder).git, 'config'), section);
  }
}

const LIST_WORK = `git submodule foreach --quiet --recursive '
  [ -z "$(git rev-list -1 HEAD --branches --not --remotes)" ] || printf "commits in %s\\0" "$displaypath"
  [ -z "$(git --no-optional-locks status --porcelain --ignore-submodules)" ] || printf "uncommitted changes in %s\\0" "$displaypath"'`;

/** Work inside submodules, which no push of the ticket's branch carries. */
export async function listSubmoduleWork(active: ActiveWorktree, signal: AbortSignal): Promise<string[]> {
  return (await active.attempt(LIST_WORK, [], { signal })).stdout.toString().split('\0').slice(0, -1);
}
