import { readdir, readFile, rename } from 'node:fs/promises';
import path from 'node:path';
import { holdSchema, UNDO_MS, type ArchiveReport } from '@slipway/contract/retention';
import { commitIdSchema } from '@slipway/contract/work';
import { ifExists } from '@slipway/system/files';
import { removeTree } from '@slipway/system/folders';
import { z } from 'zod';
import { newStagingPath, type ProjectFolders } from '../layout.ts';

const manifestSchema = z.object({
  version: z.literal(1),
  key: z.string().regex(/^\w[\w.-]*$/),
  slot: z.int().positive(),
  removedAt: z.number(),
  removedBy: z.string(),
  discarded: z.array(holdSchema),
  bytes: z.number(),
  /** How to make the tree again, from a commit of the clone and the saved files. Null if the tree was kept whole. */
  tree: z
    .object({
      commit: commitIdSchema,
      differing: z.array(z.string()),
      lfsFiles: z.array(z.string()),
      lfsObjects: z.array(z.string()),
    })
    .nullable(),
});
export type Manifest = z.infer<typeof manifestSchema>;

/**
 * A removed worktree: its own folder, moved to where no sandbox sees it, with its git folder packed and without the
 * files that can be made again. It needs the clone, which prunes nothing, and never the remote.
 */
export interface Archive extends Manifest {
  id: string;
  folder: string;
}

export const archivesFolder = ({ tickets }: ProjectFolders): string => tickets.replace(/\.tickets$/, '.removed');
export const manifestFile = (folder: string): string => path.join(folder, 'removal.json');
export const savedFiles = (folder: string): string => path.join(folder, 'given', 'files.tar.gz');
/** Once it exists, the git folder is only a copy. Its name fits no later removal of the same worktree. */
export const packedGitFile = ({ folder, removedAt }: Pick<Archive, 'folder' | 'removedAt'>): string =>
  path.join(folder, `git-${removedAt}.tar.gz`);
export const expiryOf = ({ removedAt }: Manifest): number => removedAt + UNDO_MS;

export const describeArchive = (project: string, archive: Archive): ArchiveReport => ({
  id: archive.id,
  ticket: archive.key,
  project,
  path: archive.folder,
  bytes: archive.bytes,
  removedAt: new Date(archive.removedAt).toISOString(),
  expiresAt: new Date(expiryOf(archive)).toISOString(),
  removedBy: archive.removedBy,
  discarded: archive.discarded,
});

export function archiveOf(folders: ProjectFolders, manifest: Manifest): Archive {
  const id = `${manifest.key}@${manifest.removedAt}`;
  return { ...manifest, id, folder: path.join(archivesFolder(folders), id) };
}

/** Newest first. A folder that is not an archive is left alone. */
export async function readArchives(
  folders: ProjectFolders,
  key?: string,
): Promise<{ archives: Archive[]; unmanaged: string[] }> {
  const archives: Archive[] = [];
  const unmanaged: string[] = [];
  for (const entry of (await ifExists(readdir(archivesFolder(folders), { withFileTypes: true }))) ?? []) {
    if (key !== undefined && !entry.name.startsWith(`${key}@`)) continue;
    const folder = path.join(archivesFolder(folders), entry.name);
    const archive = await readFile(manifestFile(folder), 'utf8')
      .then((text) => archiveOf(folders, manifestSchema.parse(JSON.parse(text))))
      .catch(() => undefined);
    if (entry.isDirectory() && archive?.folder === folder) archives.push(archive);
    else unmanaged.push(folder);
  }
  return { archives: archives.sort((a, b) => b.removedAt - a.removedAt), unmanaged };
}

/** By way of the staging folder, so that a crash leaves nothing half deleted in place. */
export async function deleteFolder(folders: ProjectFolders, folder: string): Promise<void> {
  const trash = newStagingPath(folders);
  await ifExists(rename(folder, trash).then(() => removeTree(trash)));
}
