import { diskUsage } from '@slipway/system/folders';
import { ActiveWorktree } from '../active-worktree.ts';
import { writeRecord } from '../record.ts';
import { pathList } from './contents.ts';
import { addNotes } from './notes.ts';
import { processHolds } from './processes-inside.ts';
import type { Retention } from './retention.ts';
import { LIST_IGNORED_FOLDERS } from './scripts.ts';

const DEPENDENCY_FOLDER = /(^|\/)(node_modules|\.venv|venv)\/$/;

const DELETE = `while IFS= read -r -d '' folder; do chmod -R u+rwX "./$folder"; rm -rf "./$folder"; done`;

/** Deletes an idle worktree's own copies of dependencies, which its next run's setup makes again. Returns the bytes freed. */
export function dropDependencies(retention: Retention, key: string): Promise<number> {
  const { surroundings, worktrees, signal } = retention.options;
  return retention.locked(key, async ({ folder, record, notes, personsHold }) => {
    const isWanted = personsHold !== null || worktrees.isInUse(key) || (await processHolds(folder)).length > 0;
    if (!record?.setup || notes.isSlim || isWanted) return 0;

    const before = notes.bytes ?? (await diskUsage(folder));
    const active = await ActiveWorktree.start(surroundings, folder, null);
    try {
      const { stdout } = await active.attempt(LIST_IGNORED_FOLDERS, [record.base], { lowPriority: true, signal });
      const copies = stdout
        .toString('latin1')
        .split('\0')
        .filter((path) => DEPENDENCY_FOLDER.test(path));
      if (copies.length > 0) {
        await writeRecord(folder, { ...record, setup: null });
        await active.script(DELETE, [], { input: pathList(copies), lowPriority: true, timeoutMs: 0, signal });
      }
    } finally {
      await active.close();
    }
    const bytes = await diskUsage(folder);
    await addNotes(folder, { bytes, isSlim: true });
    return Math.max(0, before - bytes);
  });
}
