import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { removeTree } from '@slipway/system/folders';
import { capture, outputOf } from '@slipway/system/processes';
import { ActiveWorktree, type ScriptOptions, type Surroundings } from './active-worktree.ts';
import { REMOTE_BRANCHES } from './clone/clone.ts';
import { blameFullDisk } from './full-disk.ts';
import { writeGitFolder } from './git-folder.ts';
import { Git, gitQuote } from './git.ts';
import { COMMON_DIR, GIT_LINK } from './identity.ts';
import { attachLayer, type LayerUse } from './layers/attach.ts';
import { lentFolders, newStagingPath, partsOf } from './layout.ts';
import { LFS_CONFIG } from './links/lfs.ts';
import { surveyCommit } from './links/survey.ts';

export interface Author {
  name: string;
  email: string;
}

/** The runner's owner, as their own git knows them in this project. */
export async function findAuthor(checkout: string | null): Promise<Author> {
  const git = new Git({ cwd: checkout ?? '/' }, { asOwner: true });
  const read = async (name: string): Promise<string> => (await git.attempt(['config', name])).stdout.toString().trim();
  const [name, email] = await Promise.all([read('user.name'), read('user.email')]);
  return {
    name: process.env.GIT_AUTHOR_NAME || name || 'Slipway',
    email: process.env.GIT_AUTHOR_EMAIL || email || 'slipway@localhost',
  };
}

// Tracking would need to write this file, which is read-only. Paths are relative to the top of the tree.
const configFor = ({ name, email }: Author): string => `[core]
\trepositoryformatversion = 0
\tfilemode = true
\tlogAllRefUpdates = true
\texcludesFile = ../given/exclude
[user]
\tname = ${gitQuote(name)}
\temail = ${gitQuote(email)}
[branch]
\tautoSetupMerge = false
[gc]
\tauto = 0
[maintenance]
\tauto = false
${LFS_CONFIG}`;

export interface DraftOptions {
  author: Author;
  layer: LayerUse | null;
  disposable?: boolean;
  /** Fills the tree with another worktree's ignored files, which stand for those that the layer would copy there. */
  inherit?: (folder: string) => Promise<void>;
  signal: AbortSignal;
}

/** Makes a worktree with its layer but no checkout yet, in a folder that no ticket's sandbox sees. */
export async function createDraft(
  surroundings: Surroundings,
  { author, layer, disposable, inherit, signal }: DraftOptions,
): Promise<ActiveWorktree> {
  const { clone } = surroundings;
  const folder = newStagingPath(clone.folders);
  try {
    const parts = partsOf(folder);
    const { alternate } = lentFolders(clone.folders);
    for (const part of [parts.tree, parts.home, parts.tmp, parts.given, alternate])
      mkdirSync(part, { recursive: true });
    writeGitFolder(parts.git, {
      HEAD: 'ref: refs/heads/unused\n',
      config: configFor(author),
      commondir: COMMON_DIR,
      'objects/info/alternates': `${clone.objectsFolder}\n${alternate}\n`,
    });
    writeFileSync(path.join(parts.tree, '.git'), GIT_LINK);
    neverCommit(folder, layer?.layer.unignored ?? []);
    await inherit?.(folder);
    if (layer) await attachLayer(clone.folders, folder, { ...layer, hasFiles: inherit !== undefined }, signal);
    return await ActiveWorktree.start(surroundings, folder, layer && { id: layer.layer.id, method: layer.method }, {
      disposable,
    });
  } catch (error) {
    const cause = await blameFullDisk(clone.folders.staging, error, signal);
    await removeTree(folder);
    throw cause;
  }
}

export async function discardDraft(draft: ActiveWorktree): Promise<void> {
  await draft.close();
  await removeTree(draft.folder);
}

/** Discards a draft that could not be finished, and throws the cause. */
export async function abandonDraft(draft: ActiveWorktree, error: unknown, signal: AbortSignal): Promise<never> {
  const cause = await blameFullDisk(draft.surroundings.clone.folders.staging, error, signal);
  await discardDraft(draft);
  throw cause;
}

/** Has git ignore these exact paths, in a file that the agent cannot change. */
export function neverCommit(folder: string, paths: readonly string[]): void {
  const patterns = paths.map((name) => `/${name.replace(/[\\*?[ ]/g, '\\$&').replaceAll('\n', '?')}\n`);
  writeFileSync(path.join(partsOf(folder).given, 'exclude'), patterns.join(''), { flag: 'a' });
}

const CHECK_OUT = `if [ -e ../git/index ] && read -r current < ../git/HEAD; then
  git read-tree -m -u "$current" "$1" &>/dev/null || git read-tree --reset -u "$1" >&2
else
  git read-tree --reset -u "$1" >&2
fi
echo "$1" > ../git/HEAD
echo done`;

/**
 * Brings a draft's files to a commit, writing only those that differ. It runs in the sandbox, since an index written
 * outside is stale inside, and an overlay's upper folder must not be written past its mount.
 */
export async function checkOut(draft: ActiveWorktree, commit: string, options: ScriptOptions): Promise<void> {
  // For a spare, so that the ticket which claims it finds this done.
  if (options.lowPriority) await surveyCommit(draft.surroundings.clone.objects, commit);
  const running = draft.startScript(CHECK_OUT, [commit], options);
  const finished = capture(running, options).then((result) => outputOf(result, 'The checkout'));
  // Taking the sandbox down costs as much as a small checkout, and nothing needs to wait for it.
  await Promise.race([once(running.stdout, 'data'), finished]);
  options.signal?.throwIfAborted();
}

/** Gives a checked-out draft its branch and the remote's refs. No agent has had it yet, so plain writes are safe. */
export function writeRefs(
  draft: ActiveWorktree,
  {
    branch,
    commit,
    remoteBranches,
    tags,
  }: { branch: string; commit: string; remoteBranches: ReadonlyMap<string, string>; tags: ReadonlyMap<string, string> },
): void {
  const { git } = partsOf(draft.folder);
  const refs = [
    `${commit} refs/heads/${branch}\n`,
    ...[...remoteBranches].map(([name, id]) => `${id} ${REMOTE_BRANCHES}${name}\n`),
    ...[...tags].map(([name, id]) => `${id} refs/tags/${name}\n`),
  ];
  writeFileSync(path.join(git, 'packed-refs'), refs.join(''));
  writeFileSync(path.join(git, 'HEAD'), `ref: refs/heads/${branch}\n`);
}
