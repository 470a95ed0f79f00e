import { lstatSync } from 'node:fs';
import { mkdir, realpath, rename } from 'node:fs/promises';
import path from 'node:path';
import { ifExists, readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { isWithin } from '@slipway/system/folders';
import type { ActiveWorktree } from './active-worktree.ts';
import { partsOf, type ProjectFolders } from './layout.ts';

// The shared worktree is that of its last ticket, its holder. The next ticket takes it by moving the ignored files
// into a fresh worktree, so the holder keeps its git data and home, and is swept like any other.
const holderFile = ({ clone }: ProjectFolders): string => path.join(clone, 'shared-worktree');

export const readHolder = (folders: ProjectFolders): Promise<string | undefined> =>
  readTextIfExists(holderFile(folders));

export const writeHolder = (folders: ProjectFolders, key: string): Promise<void> =>
  writePrivateFile(holderFile(folders), key);

const LIST_IF_CLEAN = `for state in MERGE_HEAD CHERRY_PICK_HEAD REVERT_HEAD rebase-merge rebase-apply; do [ ! -e "../git/$state" ]; done
changes=$(git --no-optional-locks status --porcelain --untracked-files=normal --ignore-submodules=none)
[ -z "$changes" ]
git ls-files -z --others --directory`;

/** Undefined unless the worktree is clean, and then all that is not tracked is ignored. */
export async function listIgnoredIfClean(active: ActiveWorktree, signal: AbortSignal): Promise<string[] | undefined> {
  const { code, stdout } = await active.attempt(LIST_IF_CLEAN, [], { signal });
  const names = stdout.toString().split('\0').slice(0, -1);
  return code === 0 ? names.map((name) => name.replace(/\/$/, '')) : undefined;
}

/** Neither worktree may be active. The names came from a repository that an agent could write. */
export async function moveIgnored(fromFolder: string, names: readonly string[], toFolder: string): Promise<void> {
  const [from, to] = [partsOf(fromFolder).tree, partsOf(toFolder).tree];
  for (const name of names) {
    const [source, destination] = [path.join(from, name), path.join(to, name)];
    const parent = path.dirname(source);
    const isPlain = isWithin(parent, from) && (await ifExists(realpath(parent))) === parent;
    // What lies in the layer alone is not here, and comes with the layer.
    if (!isPlain || name.split('/').includes('.git') || !lstatSync(source, { throwIfNoEntry: false })) continue;
    await mkdir(path.dirname(destination), { recursive: true });
    await rename(source, destination);
  }
}
