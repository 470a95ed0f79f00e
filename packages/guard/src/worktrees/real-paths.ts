import path from 'node:path';
import type { Mount, Variables } from '@slipway/sandbox/sandbox';
import { readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { capture, startProcess } from '@slipway/system/processes';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import { layerFolder, layerParts, type Layer } from '@slipway/worktree/layers/layer';
import { insidePathsOf, partsOf, type ProjectFolders } from '@slipway/worktree/layout';

/**
 * Whether a layer's files or links name the place where its setup ran, as virtual environments and pnpm's shims do.
 * It is searched once, since a layer never changes.
 */
export async function holdsAbsolutePaths(folders: ProjectFolders, layer: Layer, signal: AbortSignal): Promise<boolean> {
  const folder = layerFolder(folders, layer.id);
  const answerFile = path.join(folder, 'holds-absolute-paths');
  const known = await readTextIfExists(answerFile);
  if (known) return known !== 'false';

  const { tree, nested } = layerParts(folder);
  const inside = insidePathsOf(folders.staging);
  const places = process.platform === 'linux' ? [inside.tree, inside.home] : [folders.staging];
  const search = (...argv: string[]) =>
    capture(startProcess(argv, { env: { ...process.env, LC_ALL: 'C' } }), { signal });
  const [inFiles, inLinks] = await Promise.all([
    search('grep', '-rqF', '--devices=skip', ...places.flatMap((place) => ['-e', place]), '--', tree, nested),
    search(
      'find',
      tree,
      nested,
      '(',
      ...places.flatMap((place) => ['-lname', `${place}*`, '-o']),
      '-false',
      ')',
      '-print',
    ),
  ]);
  // What could not be searched may hold one.
  const holds = inFiles.code !== 1 || inLinks.code !== 0 || inLinks.stdout.length > 0;
  await writePrivateFile(answerFile, `${holds}`, { flush: false });
  return holds;
}

/** Shows a worktree to its sandbox at its real path as well, so that what is installed there is valid outside. */
export function realPathMounts({ folder, inside }: ActiveWorktree): Mount[] {
  const { tree, home, git, given } = partsOf(folder);
  if (inside.tree === tree) return [];
  const writable = [tree, home].map((source) => ({ source, target: source, writable: true }));
  return [...writable, ...[git, given, path.join(tree, '.git')].map((source) => ({ source, target: source }))];
}

export function withRealHome({ folder, inside }: ActiveWorktree, env: Variables): Variables {
  const { home } = partsOf(folder);
  const moved = Object.entries(env).map(([name, value]) => [name, value.replace(inside.home, () => home)] as const);
  return { ...Object.fromEntries(moved), HOME: home };
}
