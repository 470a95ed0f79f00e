import { lstat, readdir } from 'node:fs/promises';
import path from 'node:path';
import { ifExists } from '@slipway/system/files';
import { partsOf, type ProjectFolders } from '../layout.ts';
import { placeOf, readRecord, type WorktreePlace, type WorktreeRecord } from '../record.ts';
import { readArchives } from './archives.ts';
import { readNotes, readPersonsHold, type Notes, type PersonsHold } from './notes.ts';

/** What can be told of a worktree without looking inside. */
export interface Surveyed extends WorktreePlace {
  /** Undefined if it is damaged. */
  record: WorktreeRecord | undefined;
  notes: Notes;
  personsHold: PersonsHold | null;
  createdAt: number;
  usedAt: number;
}

/** Undefined unless Slipway made the folder, and for that ticket. */
export async function surveyPlace(place: WorktreePlace): Promise<Surveyed | undefined> {
  const { folder, key } = place;
  const [slot, entry, recordFile] = await Promise.all(
    [path.dirname(folder), folder, partsOf(folder).record].map((name) => ifExists(lstat(name))),
  );
  if (!slot?.isDirectory() || !entry?.isDirectory() || !recordFile?.isFile()) return undefined;
  const [record, notes, personsHold] = await Promise.all([
    readRecord(folder).catch(() => undefined),
    readNotes(folder),
    readPersonsHold(folder),
  ]);
  if (record && record.key !== key) return undefined;
  const usedAt = Math.floor(notes.usedAt ?? recordFile.mtimeMs);
  return { ...place, record, notes, personsHold, usedAt, createdAt: Math.floor(entry.birthtimeMs) || usedAt };
}

export async function surveyProject(folders: ProjectFolders): Promise<{ worktrees: Surveyed[]; unmanaged: string[] }> {
  const worktrees: Surveyed[] = [];
  const unmanaged: string[] = [];
  for (const entry of (await ifExists(readdir(folders.tickets, { withFileTypes: true }))) ?? []) {
    const slotFolder = path.join(folders.tickets, entry.name);
    const slot = Number(/^slot-([1-9]\d*)$/.exec(entry.name)?.[1]);
    if (!slot || !entry.isDirectory()) {
      unmanaged.push(slotFolder);
      continue;
    }
    const places = (await readdir(slotFolder)).map((key) => placeOf(folders, slot, key));
    for (const [index, surveyed] of (await Promise.all(places.map(surveyPlace))).entries()) {
      const folder = places[index]?.folder ?? '';
      if (surveyed) worktrees.push(surveyed);
      // It may just have been removed.
      else if (await ifExists(lstat(folder))) unmanaged.push(folder);
    }
  }
  return { worktrees, unmanaged };
}

/** Whether a project's folders hold nothing but what can be made again. */
export async function isProjectEmpty(folders: ProjectFolders): Promise<boolean> {
  const [present, removed] = await Promise.all([surveyProject(folders), readArchives(folders)]);
  return [present.worktrees, present.unmanaged, removed.archives, removed.unmanaged].every(
    ({ length }) => length === 0,
  );
}
