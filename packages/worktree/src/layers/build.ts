import { randomUUID } from 'node:crypto';
import { lstatSync } from 'node:fs';
import { chmod, mkdir, realpath, rename } from 'node:fs/promises';
import path from 'node:path';
import { writePrivateFile } from '@slipway/system/files';
import { diskUsage, isWithin, removeTree } from '@slipway/system/folders';
import { MEBIBYTE } from '@slipway/contract/limits';
import type { RunEvent } from '@slipway/contract/events';
import type { KnownSecrets } from '@slipway/system/secrets';
import type { ActiveWorktree } from '../active-worktree.ts';
import { blameFullDisk } from '../full-disk.ts';
import { newStagingPath, partsOf } from '../layout.ts';
import { layerFolder, layerParts, type Layer } from './layer.ts';
import { refuseSecretsIn } from './layer-secrets.ts';
import { findFilesRead } from './files-read.ts';
import type { Recipe } from './recipe.ts';

const SMALL_OUTPUT_BYTES = 20 * MEBIBYTE;

/** Left out of commits whole. Other unignored output is left out file by file, so that new files beside it count. */
const DEPENDENCY_FOLDER = /^(.*?\/)?(node_modules|\.venv|venv|__pycache__|[^/]+\.egg-info)(?=\/)/;

const LIST_OUTPUT = `git read-tree "$1"
others() {
  git ls-files -z --others "$1"
  [ ! -e .gitmodules ] || git submodule foreach --quiet --recursive 'echo "$displaypath"' | while IFS= read -r folder; do
    git -C "$folder" ls-files -z --others "$1" | while IFS= read -r -d '' name; do printf '%s/%s\\0' "$folder" "$name"; done
  done
  printf '\\0'
}
others --directory
others --exclude-standard
git diff -z --name-only --no-ext-diff --ignore-submodules=untracked "$1"`;

export interface Harvest {
  recipe: Recipe;
  commit: string;
  secrets: KnownSecrets;
  log: (event: RunEvent) => void;
  signal: AbortSignal;
}

async function listOutput(
  draft: ActiveWorktree,
  { commit, signal }: Harvest,
): Promise<Record<'outputs' | 'unignored' | 'modified', string[]>> {
  const lists: string[][] = [[]];
  for (const field of (await draft.script(LIST_OUTPUT, [commit], { signal })).split('\0')) {
    if (field) lists.at(-1)?.push(field);
    else lists.push([]);
  }
  const [outputs = [], unignored = [], modified = []] = lists;
  return {
    outputs: outputs.map((name) => name.replace(/\/$/, '')),
    unignored: [...new Set(unignored.map((name) => DEPENDENCY_FOLDER.exec(name)?.[0] ?? name))],
    modified,
  };
}

async function moveOutput(tree: string, name: string, destination: string): Promise<void> {
  const source = path.join(tree, name);
  // The list came from a repository that setup could write.
  if (!isWithin(await realpath(path.dirname(source)), tree))
    throw new Error(`Setup's output ${name} is outside the tree.`);
  await mkdir(path.dirname(path.join(destination, name)), { recursive: true });
  const { mode } = lstatSync(source);
  // Moving a folder rewrites its ".." entry.
  if (lstatSync(source).isDirectory()) await chmod(source, mode | 0o200);
  await rename(source, path.join(destination, name));
}

const few = (names: readonly string[]): string =>
  `${names.slice(0, 5).join(', ')}${names.length > 5 ? ', and more' : ''}`;

/** Turns what setup left in a draft, and in its home, into a layer. The layer appears whole or not at all. */
export async function harvestLayer(draft: ActiveWorktree, harvest: Harvest): Promise<Layer> {
  const { recipe, commit, secrets, log, signal } = harvest;
  const { folders } = draft.surroundings.clone;
  const read = recipe.inputs ? [] : await findFilesRead(draft, harvest);
  const { outputs, unignored, modified } = await listOutput(draft, harvest);
  await draft.close();
  if (modified.length > 0) {
    const nextStep = 'To change tracked files in every worktree, use the `prepare` setting.';
    log({
      type: 'notice',
      level: 'warning',
      text: `Setup changed tracked files, which a layer does not carry: ${few(modified)}.`,
      nextStep,
    });
  }
  if (unignored.length > 0) {
    const nextStep = 'Add them to .gitignore.';
    log({
      type: 'notice',
      level: 'info',
      text: `Setup made files that git does not ignore; they are kept out of commits: ${few(unignored)}.`,
      nextStep,
    });
  }

  const staged = newStagingPath(folders);
  try {
    const [source, parts] = [partsOf(draft.folder), layerParts(staged)];
    for (const folder of [parts.tree, parts.nested, folders.layers]) await mkdir(folder, { recursive: true });
    let hasNested = false;
    for (const name of outputs) {
      const output = path.join(source.tree, name);
      const isSmall = async (): Promise<boolean> =>
        !lstatSync(output).isDirectory() || (await diskUsage(output)) < SMALL_OUTPUT_BYTES;
      const isCopied = name.includes('/') && (await isSmall());
      hasNested ||= isCopied;
      await moveOutput(source.tree, name, isCopied ? parts.nested : parts.tree);
    }
    await rename(source.home, parts.home);
    await refuseSecretsIn(staged, secrets, signal);

    const stamp = { recipe: recipe.digest, commit, read };
    const layer: Layer = {
      version: 1,
      id: randomUUID(),
      stamp,
      unignored,
      hasNested,
      bytes: await diskUsage(staged),
      createdAt: Date.now(),
    };
    await writePrivateFile(parts.record, JSON.stringify(layer));
    await rename(staged, layerFolder(folders, layer.id));
    return layer;
  } catch (error) {
    const cause = await blameFullDisk(folders.staging, error, signal);
    await removeTree(staged);
    throw cause;
  }
}
