import { existsSync } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import path from 'node:path';
import { flushToDisk, writePrivateFile } from '@slipway/system/files';
import { diskUsage, removeTree } from '@slipway/system/folders';
import { runProgram } from '@slipway/system/processes';
import type { Clone } from '../clone/clone.ts';
import { newStagingPath, partsOf } from '../layout.ts';
import { manifestFile, packedGitFile, type Archive, type Manifest } from './archives.ts';

/** Parts that an archive does without. */
const DISPOSABLE = ['tree', 'home', 'tmp', 'overlay'];
/** Of the 256 that loose objects are spread over. With fewer, a search for copies would not pay for its process. */
const MANY_OBJECT_FOLDERS = 32;

/**
 * Git cannot touch a read-only object to mark it as fresh, and writes its own instead. So `git add` right after a
 * checkout copies every file. A restore needs that commit of the clone anyway.
 */
async function removeCopiedObjects({ git }: Clone, objects: string, commit: string): Promise<void> {
  const folders = (await readdir(objects)).filter((name) => /^[0-9a-f]{2}$/.test(name));
  if (folders.length < MANY_OBJECT_FOLDERS) return;
  const entries = await git.lines(['ls-tree', '-r', '--format=%(objectmode) %(objectname)', commit]);
  const lent = new Set(entries.flatMap((entry) => /^1[02]\d+ (\w+)$/.exec(entry)?.[1] ?? []));
  for (const folder of folders) {
    const copies = (await readdir(path.join(objects, folder))).filter((name) => lent.has(folder + name));
    await Promise.all(copies.map((name) => rm(path.join(objects, folder, name))));
  }
}

/** A git folder is mostly tiny files and folders, of which each takes a block of the disk. */
async function packGitFolder(clone: Clone, archive: Archive, tree: NonNullable<Manifest['tree']>): Promise<void> {
  const { git } = partsOf(archive.folder);
  const draft = newStagingPath(clone.folders);
  try {
    // Inspection has found no link in the git folder, and nothing has run there since.
    for (const object of tree.lfsObjects) await rm(path.join(git, object), { force: true });
    await removeCopiedObjects(clone, path.join(git, 'objects'), tree.commit);
    await runProgram(['nice', 'tar', '-czf', draft, '-C', archive.folder, 'git']);
    await flushToDisk(draft);
    await rename(draft, packedGitFile(archive));
  } catch {
    // As on a full disk. The folder then stays, and restores just as well.
    await rm(draft, { force: true });
  }
}

/** Deletes what an archive does without. It can be repeated, and so also finishes what a crash broke off. */
export async function thinArchive(clone: Clone, archive: Archive): Promise<Archive> {
  const { id: _, folder, ...manifest } = archive;
  const { tree } = archive;
  const names = await readdir(folder);
  const isPacked = (): boolean => existsSync(packedGitFile(archive));
  const parts = tree ? names.filter((name) => DISPOSABLE.includes(name) || (name === 'git' && isPacked())) : [];
  if (parts.length === 0 && archive.bytes > 0) return archive;
  if (tree) {
    if (!isPacked()) await packGitFolder(clone, archive, tree);
    await removeTree(...[...DISPOSABLE, ...(isPacked() ? ['git'] : [])].map((part) => path.join(folder, part)));
  }
  const bytes = await diskUsage(folder);
  await writePrivateFile(manifestFile(folder), JSON.stringify({ ...manifest, bytes }));
  return { ...archive, bytes };
}

export async function unpackGitFolder(archive: Archive): Promise<void> {
  const file = packedGitFile(archive);
  if (existsSync(file)) await runProgram(['tar', '-xpozf', file, '-C', archive.folder]);
}
