import { existsSync, mkdirSync, readdirSync, renameSync } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { ifExists } from '@slipway/system/files';
import { removeTree } from '@slipway/system/folders';
import { takeTurns, type Turns } from '@slipway/system/tasks';
import { ActiveWorktree, type Surroundings } from './active-worktree.ts';
import { newStagingPath, partsOf } from './layout.ts';
import { listSlots, placeOf, readRecord, writeRecord, type WorktreePlace, type WorktreeRecord } from './record.ts';
import { writeNotes } from './retention/notes.ts';
import { Worktree } from './worktree.ts';

/** A project's worktrees. Sees to it that each has at most one keeper, shared by all who use it. */
export class Worktrees {
  /** Called when a worktree gets its first user, and when its last one has left. */
  onUseChanged: (key: string) => void = () => {};
  private readonly open = new Map<string, Worktree>();
  private readonly locks = new Map<string, { turns: Turns; waiting: number }>();

  constructor(private readonly surroundings: Surroundings) {}

  /** A worktree stays in the slot where it was made. */
  async find(key: string): Promise<WorktreePlace | undefined> {
    const { folders } = this.surroundings.clone;
    const places = (await listSlots(folders)).map((slot) => placeOf(folders, slot, key));
    const entries = await Promise.all(places.map(({ folder }) => ifExists(lstat(folder))));
    return places.find((_, index) => entries[index]);
  }

  isInUse(key: string): boolean {
    return this.open.has(key);
  }

  /** The worktree, if it is in use. It may close at any moment. */
  peek(key: string): Worktree | undefined {
    return this.open.get(key);
  }

  /** Undefined if the ticket has no worktree. Otherwise the caller must `release` it. */
  acquire(key: string): Promise<Worktree | undefined> {
    return this.locked(key, async () => {
      const worktree = this.open.get(key) ?? (await this.start(key));
      if (worktree) this.use(worktree);
      return worktree;
    });
  }

  /** Makes a finished draft the ticket's worktree, in one step. The caller must `release` it. */
  place(draft: ActiveWorktree, slot: number, record: WorktreeRecord): Promise<Worktree> {
    return this.locked(record.key, async () => {
      // Not flushed: the files that it describes are not either, and no work depends on it yet.
      await writeRecord(draft.folder, record, { flush: false });
      draft.moveTo(placeOf(this.surroundings.clone.folders, slot, record.key).folder);
      return this.use(new Worktree(draft, record));
    });
  }

  /** When the last user leaves, every process in the worktree ends and its /tmp is emptied. */
  release(worktree: Worktree): Promise<void> {
    const { key } = worktree.record;
    return this.locked(key, async () => {
      if (--worktree.users > 0) return;
      this.open.delete(key);
      await worktree.active.close();
      this.emptyTemporaryFolder(worktree.active.folder);
      await writeNotes(worktree.active.folder, { usedAt: Date.now() });
      this.onUseChanged(key);
    });
  }

  /** Runs a task while nobody can start or stop using the ticket's worktree. */
  async locked<Result>(key: string, task: () => Promise<Result>): Promise<Result> {
    const lock = this.locks.get(key) ?? { turns: takeTurns(), waiting: 0 };
    this.locks.set(key, lock);
    lock.waiting++;
    try {
      return await lock.turns(task);
    } finally {
      if (--lock.waiting === 0) this.locks.delete(key);
    }
  }

  private async start(key: string): Promise<Worktree | undefined> {
    const place = await this.find(key);
    if (!place) return undefined;
    const record = await readRecord(place.folder);
    this.emptyTemporaryFolder(place.folder);
    await writeNotes(place.folder, { usedAt: Date.now() });
    return new Worktree(await ActiveWorktree.start(this.surroundings, place.folder, record.layer), record);
  }

  private use(worktree: Worktree): Worktree {
    this.open.set(worktree.record.key, worktree);
    worktree.visits++;
    if (++worktree.users === 1) this.onUseChanged(worktree.record.key);
    return worktree;
  }

  private emptyTemporaryFolder(folder: string): void {
    const { tmp } = partsOf(folder);
    if (existsSync(tmp) && readdirSync(tmp).length === 0) return;
    const trash = newStagingPath(this.surroundings.clone.folders);
    if (existsSync(tmp)) renameSync(tmp, trash);
    mkdirSync(tmp);
    // A pull request does not wait for this. What is left goes with the staging folder at the next start.
    removeTree(trash).catch(() => {});
  }
}
