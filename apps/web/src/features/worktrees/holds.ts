import type { Worktree } from '@slipway/contract/api/worktrees';
import type { Hold, HoldKind } from '@slipway/contract/retention';

export const holdLabels: Record<HoldKind, string> = {
  'in-use': 'In use',
  process: 'Process inside',
  person: 'Held by a person',
  'open-ticket': 'Open ticket',
  'changed-files': 'Changed files',
  'untracked-files': 'Untracked files',
  'unpushed-commits': 'Unpushed commits',
  stashes: 'Stashes',
  'unfinished-operation': 'Unfinished operation',
  'nested-repository': 'Nested repository',
  'lfs-objects': 'LFS objects',
  unverified: 'Unverified',
};

/** Every worktree has these while its ticket is worked on. */
export const isRoutine = ({ kind }: Hold): boolean => kind === 'open-ticket' || kind === 'in-use';

export const isWork = (hold: Hold): boolean => !isRoutine(hold) && hold.kind !== 'person' && hold.kind !== 'process';

export const has = (holds: readonly Hold[], ...kinds: HoldKind[]): boolean =>
  holds.some(({ kind }) => kinds.includes(kind));

export const isHeld = ({ holds }: Worktree): boolean => !holds.every(isRoutine);

/** It may have holds that are not listed. */
export const isUninspected = ({ inspectedAt, holds }: Worktree): boolean => inspectedAt === null && holds.length === 0;

/** Its retention has passed, its work keeps it, and nobody has said that it should stay. */
export const isLongHeld = ({ holds, dueAt }: Worktree, now: number): boolean =>
  dueAt !== null && Date.parse(dueAt) <= now && holds.some(isWork) && !has(holds, 'person', 'in-use');
