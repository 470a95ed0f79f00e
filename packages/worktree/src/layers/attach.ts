import { mkdir } from 'node:fs/promises';
import path from 'node:path';
import type { LayerMethod } from '@slipway/contract/work';
import type { Overlay } from '@slipway/sandbox/sandbox';
import { runProgram } from '@slipway/system/processes';
import { partsOf, type ProjectFolders } from '../layout.ts';
import type { AttachedLayer } from '../record.ts';
import { layerFolder, layerParts, type Layer } from './layer.ts';

/** The real checkout is the upper folder, so tracked files stay plain files on disk. */
export function overlaysOf(
  folders: ProjectFolders,
  worktreeFolder: string,
  layer: AttachedLayer | null,
): { tree?: Overlay; home?: Overlay } {
  if (layer?.method !== 'overlay') return {};
  const parts = partsOf(worktreeFolder);
  const overlay = (part: 'tree' | 'home'): Overlay => ({
    lower: layerParts(layerFolder(folders, layer.id))[part],
    upper: parts[part],
    work: path.join(parts.overlay, `${part}-work`),
    merged: path.join(parts.overlay, part),
  });
  return { tree: overlay('tree'), home: overlay('home') };
}

/** Copies a folder's contents by exactly this method: neither flag lets `cp` fall back to the other. */
export async function copyContents(
  from: string,
  to: string,
  method: 'reflink' | 'copy',
  signal?: AbortSignal,
): Promise<void> {
  const flags =
    process.platform === 'darwin'
      ? ['-Rp', ...(method === 'reflink' ? ['-c'] : [])]
      : ['-dR', '--preserve=mode,timestamps', `--reflink=${method === 'reflink' ? 'always' : 'never'}`];
  await runProgram(['cp', ...flags, `${from}/.`, to], { signal });
}

export interface LayerUse {
  layer: Layer;
  method: LayerMethod;
  /** False for a worktree that is used outside the sandbox, with the person's own home. */
  needsHome?: boolean;
}

/** Gives a draft its layer. Never by a link: a write would reach every ticket. */
export async function attachLayer(
  folders: ProjectFolders,
  worktreeFolder: string,
  { layer, method, hasFiles, needsHome = true }: LayerUse & { hasFiles: boolean },
  signal: AbortSignal,
): Promise<void> {
  const source = layerParts(layerFolder(folders, layer.id));
  const parts = partsOf(worktreeFolder);
  if (layer.hasNested && !hasFiles)
    await copyContents(source.nested, parts.tree, method === 'reflink' ? method : 'copy', signal);
  if (method !== 'overlay') {
    if (!hasFiles) await copyContents(source.tree, parts.tree, method, signal);
    if (needsHome) await copyContents(source.home, parts.home, method, signal);
    return;
  }
  for (const { work, merged } of Object.values(overlaysOf(folders, worktreeFolder, { id: layer.id, method }))) {
    await Promise.all([mkdir(work, { recursive: true }), mkdir(merged, { recursive: true })]);
  }
}
