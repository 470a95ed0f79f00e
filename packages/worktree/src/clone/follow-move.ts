import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { hasCode } from '@slipway/contract/errors';
import { ifExists, readTextIfExists, writePrivateFile } from '@slipway/system/files';
import { capture, startProcess } from '@slipway/system/processes';
import { partsOf, type ProjectFolders } from '../layout.ts';
import { listPlaces } from '../record.ts';
import { archivesFolder } from '../retention/archives.ts';

/** Says where the clone lay when its worktrees were last pointed at it. */
export const LOCATION_FILE = 'slipway-location';

/** A repository's alternates and a submodule's remote. An agent may have had the folder, so no link is followed. */
async function filesNamingClone(folder: string): Promise<string[]> {
  const names = ['(', '-path', './modules/*/config', '-o', '-path', '*/objects/info/alternates', ')'];
  const { git } = partsOf(folder);
  const script = 'test ! -L "$0" && cd "$0" && exec find . -type f -size -1000k "$@" -print0';
  const { stdout } = await capture(startProcess(['sh', '-c', script, git, ...names]));
  return stdout
    .toString()
    .split('\0')
    .filter(Boolean)
    .map((name) => path.join(git, name));
}

/** Has a worktree or an archive borrow from where the clone is now, wherever that lay before. */
export async function pointAtClone({ clone }: ProjectFolders, folder: string): Promise<void> {
  const ending = `/repos/${path.basename(clone)}/objects`;
  function repoint(line: string): string {
    const [start, end] = [line.indexOf('/'), line.lastIndexOf(ending)];
    const isPath = end >= 0 && /^(\turl = "?)?$/.test(line.slice(0, start));
    return isPath ? `${line.slice(0, start)}${clone}/objects${line.slice(end + ending.length)}` : line;
  }
  for (const file of await filesNamingClone(folder)) {
    try {
      const text = await readFile(file, 'utf8');
      const mended = text.split('\n').map(repoint).join('\n');
      if (mended !== text) await writePrivateFile(file, mended);
    } catch (error) {
      // Such a worktree cannot be inspected either, so it is held, and says why.
      if (!hasCode(error, 'EACCES', 'ENOENT')) throw error;
    }
  }
}

/** Points worktrees and archives at the clone again, after its home was moved or copied. A crash only has it repeated. */
export async function followMove(folders: ProjectFolders): Promise<void> {
  const locationFile = path.join(folders.clone, LOCATION_FILE);
  const former = await readTextIfExists(locationFile);
  if (former === undefined || former === folders.clone) return;

  const archives = (await ifExists(readdir(archivesFolder(folders)))) ?? [];
  const borrowers = [
    ...(await listPlaces(folders)).map(({ folder }) => folder),
    ...archives.map((name) => path.join(archivesFolder(folders), name)),
  ];
  for (const folder of borrowers) await pointAtClone(folders, folder);
  await writePrivateFile(locationFile, folders.clone);
}
