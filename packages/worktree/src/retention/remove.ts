import { createWriteStream } from 'node:fs';
import { mkdir, rename, rm } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { flushToDisk, writePrivateFile } from '@slipway/system/files';
import { tailOf, waitFor } from '@slipway/system/processes';
import type { ActiveWorktree } from '../active-worktree.ts';
import type { ProjectFolders } from '../layout.ts';
import type { WorktreeRecord } from '../record.ts';
import { archiveOf, archivesFolder, manifestFile, savedFiles, type Archive, type Manifest } from './archives.ts';
import { pathList, readContents, type Contents, type ReadOptions } from './contents.ts';
import { smallIgnoredFiles } from './ignored-files.ts';
import { PACK_FILES } from './scripts.ts';

const PACK_TIMEOUT_MS = 60 * 60_000;

/** Saves every file that a checkout from the clone would not bring back, and says how to make the tree again. */
export async function saveFiles(
  active: ActiveWorktree,
  record: WorktreeRecord,
  seen: Contents,
  options: ReadOptions,
): Promise<NonNullable<Manifest['tree']>> {
  // The worktree's own objects may be damaged, so no file's only copy is left to them.
  const contents = seen.isReferenceLent
    ? seen
    : await readContents(active, record, { ...options, reference: record.head });
  const lists = [seen, contents].flatMap(({ differing, changed, staged, untracked, nested, incidental }) => [
    differing,
    changed,
    staged,
    untracked,
    nested,
    incidental,
  ]);
  const ignored = smallIgnoredFiles(active.surroundings.clone.folders, active.folder, record, seen);
  const paths = [...new Set([...lists.flat(), ...ignored])];
  await rm(savedFiles(active.folder), { force: true });
  if (paths.length > 0) await pack(active, paths, options.signal);
  const { reference: commit, differing, lfsFiles, copiedLfsObjects: lfsObjects } = contents;
  return { commit, differing, lfsFiles, lfsObjects };
}

async function pack(active: ActiveWorktree, paths: readonly string[], signal: AbortSignal | undefined): Promise<void> {
  const file = savedFiles(active.folder);
  const tar = active.startScript(PACK_FILES, [], { lowPriority: true });
  const complaint = tailOf(tar.stderr);
  tar.stdin.end(pathList(paths));
  const limit = AbortSignal.any([AbortSignal.timeout(PACK_TIMEOUT_MS), ...(signal ? [signal] : [])]);
  try {
    const written = pipeline(tar.stdout, createWriteStream(file, { mode: 0o600, flush: true }));
    const [code] = await Promise.all([waitFor(tar, limit), written]);
    if (code !== 0) throw new Error(`Could not save the files: ${complaint()}`);
  } catch (error) {
    tar.kill();
    await rm(file, { force: true });
    throw error;
  }
}

/** One rename removes a worktree: before it the worktree is whole, and after it restorable. Its keeper must be closed. */
export async function moveToArchive(
  folders: ProjectFolders,
  folder: string,
  details: Omit<Manifest, 'version' | 'bytes' | 'removedAt'>,
): Promise<Archive> {
  const manifest: Manifest = { version: 1, ...details, removedAt: Date.now(), bytes: 0 };
  const archive = archiveOf(folders, manifest);
  await writePrivateFile(manifestFile(folder), JSON.stringify(manifest));
  await mkdir(archivesFolder(folders), { recursive: true, mode: 0o700 });
  await rename(folder, archive.folder);
  // So that no power cut brings the folder back to its place without its files.
  await flushToDisk(archivesFolder(folders));
  return archive;
}
