import { mkdir } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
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

type CopyMethod = 'reflink' | 'copy';

/** Exactly this method: neither flag lets `cp` fall back to the other. */
const copyCommand = (method: CopyMethod): string[] =>
  process.platform === 'darwin'
    ? ['cp', '-Rp', ...(method === 'reflink' ? ['-c'] : [])]
    : ['cp', '-dR', '--preserve=mode,timestamps', `--reflink=${method === 'reflink' ? 'always' : 'never'}`];

export async function copyContents(from: string, to: string, method: CopyMethod, signal?: AbortSignal): Promise<void> {
  await runProgram([...copyCommand(method), `${from}/.`, to], { signal });
}

// Each folder at the top, such as node_modules, is shared out among the processes by its entries.
const COPY_IN_PARALLEL = `from=$1 to=$2 processes=$3; shift 3
shopt -s dotglob nullglob
for entry in "$from"/*; do
  if [ -L "$entry" ] || [ ! -d "$entry" ] || [ -z "$(find "$entry" -maxdepth 0 -perm 755)" ]; then "$@" "$entry" "$to"; continue; fi
  copy=$to/\${entry##*/}
  mkdir -p -m 755 "$copy"
  for inner in "$entry"/*; do printf '%s\\0' "$inner"; done | xargs -0 -r -n 16 -P "$processes" sh -c 'exec "$@" "$0"' "$copy" "$@"
  touch -r "$entry" "$copy"
done`;

async function copyInParallel(from: string, to: string, method: CopyMethod, signal: AbortSignal): Promise<void> {
  const args = [from, to, `${Math.min(availableParallelism(), 8)}`, ...copyCommand(method)];
  await runProgram(['bash', '--norc', '-euo', 'pipefail', '-c', COPY_IN_PARALLEL, 'copy', ...args], { signal });
}

export interface LayerUse {
  layer: Layer;
  method: LayerMethod;
  /** False for a worktree that is used outside the sandbox, with the person's own home. */
  needsHome?: boolean;
  /** A person is waiting, so a copy takes every core. */
  isUrgent?: boolean;
}

/** Gives a draft its layer. Never by a link: a write would reach every ticket. */
export async function attachLayer(
  folders: ProjectFolders,
  worktreeFolder: string,
  { layer, method, hasFiles, needsHome = true, isUrgent }: LayerUse & { hasFiles: boolean },
  signal: AbortSignal,
): Promise<void> {
  const source = layerParts(layerFolder(folders, layer.id));
  const parts = partsOf(worktreeFolder);
  if (layer.hasNested && !hasFiles)
    await copyContents(source.nested, parts.tree, method === 'reflink' ? method : 'copy', signal);
  if (method !== 'overlay') {
    if (!hasFiles) await (isUrgent ? copyInParallel : copyContents)(source.tree, parts.tree, method, signal);
    if (needsHome) await copyContents(source.home, parts.home, method, signal);
    return;
  }
  for (const { work, merged } of Object.values(overlaysOf(folders, worktreeFolder, { id: layer.id, method }))) {
    await Promise.all([mkdir(work, { recursive: true }), mkdir(merged, { recursive: true })]);
  }
}
