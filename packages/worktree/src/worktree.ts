import { takeTurns } from '@slipway/system/tasks';
import type { ActiveWorktree } from './active-worktree.ts';
import { REMOTE_BRANCHES } from './clone/clone.ts';
import { writeRecord, type WorktreeRecord } from './record.ts';

/** A ticket's worktree while a run or a shell is using it. */
export class Worktree {
  /** The runs and shells that are using it. */
  users = 0;
  /** How many have begun to use it. */
  visits = 0;
  /** The runner's own git commands go one at a time, whoever asks for them. */
  readonly inTurn = takeTurns();
  private readonly writes = takeTurns();

  constructor(
    readonly active: ActiveWorktree,
    private current: WorktreeRecord,
  ) {}

  get record(): Readonly<WorktreeRecord> {
    return this.current;
  }

  /** The tip of a branch of the remote, as the clone last saw it. The worktree's own `origin/*` proves nothing. */
  async fetchedTip(branch: string): Promise<string | undefined> {
    return (await this.active.surroundings.clone.objects.read(`${REMOTE_BRANCHES}${branch}`))?.id;
  }

  update(changes: Partial<WorktreeRecord>): Promise<void> {
    this.current = { ...this.current, ...changes };
    return this.writes(() => writeRecord(this.active.folder, this.current));
  }
}
