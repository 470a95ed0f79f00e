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
  const [from, to] = [`${former}/objects`, `${folders.clone}/objects`];

  const repoint = (line: string): string =>
    line.replace(/^(\turl = "?)?(.*)$/s, (whole, key: string = '', value: string) =>
      value.startsWith(from) ? key + to + value.slice(from.length) : whole,
    );
  for (const folder of borrowers) {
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
  await writePrivateFile(locationFile, folders.clone);
}
