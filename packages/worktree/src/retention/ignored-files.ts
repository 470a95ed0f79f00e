import { lstatSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { MEBIBYTE } from '@slipway/contract/limits';
import { layerFolder, layerParts } from '../layers/layer.ts';
import { partsOf, type ProjectFolders } from '../layout.ts';
import type { WorktreeRecord } from '../record.ts';
import { asPath, type Contents } from './contents.ts';

const ENTRY_BYTES = MEBIBYTE;
const TOTAL_BYTES = 8 * MEBIBYTE;
/** The least that a file or folder counts for, which also keeps the walk of a large folder short. */
const BLOCK_BYTES = 4096;
const MADE_AGAIN = /(^|\/)(node_modules|\.venv|venv|__pycache__)\/$/;

const within = (folder: string, name: string): Buffer => Buffer.from(`${asPath(folder)}/${name}`, 'latin1');

/** The files and links at or beneath a path. Undefined if they are too large, or cannot all be read. */
function weigh(tree: string, entry: string): { files: string[]; bytes: number } | undefined {
  const [files, pending] = [[] as string[], [entry.replace(/\/$/, '')]];
  let bytes = 0;
  try {
    for (const name of pending) {
      const stats = lstatSync(within(tree, name));
      bytes += Math.max(stats.isFile() ? stats.size : 0, BLOCK_BYTES);
      const needed = stats.isDirectory() ? 0o500 : stats.isFile() ? 0o400 : 0;
      if (bytes > ENTRY_BYTES || (stats.mode & needed) !== needed) return undefined;
      if (stats.isFile() || stats.isSymbolicLink()) files.push(name);
      if (!stats.isDirectory()) continue;
      for (const child of readdirSync(within(tree, name), 'latin1')) pending.push(`${name}/${child}`);
    }
  } catch {
    return undefined;
  }
  return { files, bytes };
}

/**
 * Ignored files hold no worktree, but a small one may be a person's, such as a `.env` or an editor's settings. So those
 * are saved, smallest first. A folder counts as one, since a tool could take a part of its output for the whole.
 */
export function smallIgnoredFiles(
  folders: ProjectFolders,
  folder: string,
  { layer }: WorktreeRecord,
  { outside, nested }: Contents,
): string[] {
  const lower = layer?.method === 'overlay' && layerParts(layerFolder(folders, layer.id)).tree;
  // Of such a folder, the worktree has only what differs from the layer.
  const isOverlaid = (entry: string): boolean =>
    lower !== false && entry.endsWith('/') && lstatSync(within(lower, entry), { throwIfNoEntry: false }) !== undefined;
  const entries = outside
    .filter((entry) => !MADE_AGAIN.test(entry) && !isOverlaid(entry))
    .flatMap((entry) => weigh(partsOf(folder).tree, entry) ?? [])
    .sort((a, b) => a.bytes - b.bytes);
  let total = 0;
  return entries
    .flatMap(({ files, bytes }) => ((total += bytes) <= TOTAL_BYTES ? files : []))
    .filter((file) => !nested.some((repository) => file.startsWith(path.posix.join(repository, '/'))));
}
