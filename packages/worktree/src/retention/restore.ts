import { existsSync } from 'node:fs';
import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { ActiveWorktree, type Surroundings } from '../active-worktree.ts';
import { pointAtClone } from '../clone/follow-move.ts';
import { GIT_LINK } from '../identity.ts';
import { layerFolder } from '../layers/layer.ts';
import { partsOf } from '../layout.ts';
import { placeOf, readRecord, writeRecord } from '../record.ts';
import { manifestFile, packedGitFile, savedFiles, type Archive, type Manifest } from './archives.ts';
import { pathList } from './contents.ts';
import { writeNotes } from './notes.ts';
import { UNPACK_FILES } from './scripts.ts';
import { thinArchive, unpackGitFolder } from './thin.ts';

async function rebuildTree(
  surroundings: Surroundings,
  folder: string,
  { commit, differing, lfsFiles, lfsObjects }: NonNullable<Manifest['tree']>,
): Promise<void> {
  const { tree, home, tmp } = partsOf(folder);
  for (const part of [tree, home, tmp]) await mkdir(part);
  await writeFile(path.join(tree, '.git'), GIT_LINK);
  const active = await ActiveWorktree.start(surroundings, folder, null);
  try {
    const input = pathList([...differing, '', ...lfsFiles, '', ...lfsObjects]);
    await active.script(UNPACK_FILES, [commit], { input, timeoutMs: 0 });
  } finally {
    await active.close();
  }
}

/** The tree is made inside the archive, which then moves back in one step. The caller holds the ticket's lock. */
export async function restoreArchive(surroundings: Surroundings, archive: Archive): Promise<void> {
  const { folders } = surroundings.clone;
  const { folder, tree, slot, key } = archive;
  if (tree) {
    await thinArchive(surroundings.clone, archive);
    await unpackGitFolder(archive);
    // The home may have moved while that was packed.
    await pointAtClone(folders, folder);
    await rebuildTree(surroundings, folder, tree);
  }
  // A worktree with a damaged record comes back as it was.
  const record = await readRecord(folder).catch(() => undefined);
  if (record) {
    const hasLayer = !tree && (!record.layer || existsSync(layerFolder(folders, record.layer.id)));
    const lost = { ...(!hasLayer && { layer: null, setup: null }), ...(tree && { conversation: null }) };
    await writeRecord(folder, { ...record, ...lost, removalRequested: false });
  }
  await writeNotes(folder, { usedAt: Date.now() });

  const place = placeOf(folders, slot, key).folder;
  await mkdir(path.dirname(place), { recursive: true, mode: 0o700 });
  await rename(folder, place);
  const spent = [manifestFile(place), savedFiles(place), packedGitFile({ ...archive, folder: place })];
  await Promise.all(spent.map((file) => rm(file, { force: true })));
}
