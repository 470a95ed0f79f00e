import { createHash } from 'node:crypto';
import { OPEN_TICKET_HOLD, type Hold, type HoldKind, type Loss } from '@slipway/contract/retention';
import { asText } from './contents.ts';
import type { Inspection } from './inspect.ts';
import type { PersonsHold } from './notes.ts';

const NAMES_IN_A_HOLD = 8;
const NAMES_IN_A_LOSS = 1000;

const OPERATIONS: Record<string, string> = {
  MERGE_HEAD: 'merge',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

const counted = (count: number, one: string, many = `${one}s`): string => `${count} ${count === 1 ? one : many}`;

const named = (names: readonly string[]): string =>
  names.slice(0, NAMES_IN_A_HOLD).join(', ') +
  (names.length > NAMES_IN_A_HOLD ? ` and ${names.length - NAMES_IN_A_HOLD} more` : '');

const changedPaths = ({ contents, isRescued }: Inspection): string[] =>
  contents ? [...new Set([...contents.changed, ...(isRescued ? [] : contents.staged)])] : [];

/** The holds that come from the work itself. */
export function workHolds(inspection: Inspection): Hold[] {
  const { contents, branches, stashes, isRescued, unverified } = inspection;
  const holds: Hold[] = [];
  const add = (kind: HoldKind, detail: string): number => holds.push({ kind, detail });
  const list = (kind: HoldKind, names: readonly string[], one: string, many?: string): void => {
    if (names.length > 0) add(kind, `${counted(names.length, one, many)}: ${named(names)}`);
  };

  list('changed-files', changedPaths(inspection).map(asText), 'changed file');
  list('untracked-files', contents?.untracked.map(asText) ?? [], 'untracked file');
  for (const { name, count } of branches) {
    add(
      'unpushed-commits',
      `${counted(count, 'commit')} not on the remote (${name === 'HEAD' ? 'detached HEAD' : name})`,
    );
  }
  const subjects = stashes.map(({ subject }) => subject);
  list('stashes', subjects, 'stash', 'stashes');
  for (const state of isRescued ? [] : (contents?.unfinished ?? [])) {
    add('unfinished-operation', `A ${OPERATIONS[state] ?? 'rebase'} is under way.`);
  }
  for (const path of contents?.nested ?? []) {
    add('nested-repository', `${asText(path).replace(/(\/\.git)?\/$/, '')} is a repository with work of its own.`);
  }
  const objects = contents?.ownLfsObjects.map((path) => path.slice(-64, -52)) ?? [];
  list('lfs-objects', objects, 'LFS object not uploaded', 'LFS objects not uploaded');
  for (const detail of unverified) add('unverified', detail);
  return holds;
}

export interface Circumstances {
  isInUse: boolean;
  personsHold: PersonsHold | null;
  /** Null while the ticket is open. */
  endedAt: number | null;
}

/** The holds that need no look inside. */
export function standingHolds({ isInUse, personsHold, endedAt }: Circumstances): Hold[] {
  const holds: Hold[] = [];
  if (isInUse) holds.push({ kind: 'in-use', detail: 'A run or a shell is using it.' });
  if (personsHold) holds.push({ kind: 'person', detail: `Held by ${personsHold.by}: ${personsHold.reason}` });
  if (endedAt === null) holds.push(OPEN_TICKET_HOLD);
  return holds;
}

/** Discarding gives up work. It does not pull a worktree from under anyone, nor overrule a person. */
export const outlastsDiscard = ({ kind }: Hold): boolean =>
  kind === 'in-use' || kind === 'process' || kind === 'person';

export interface Timing {
  endedAt: number | null;
  /** A shell or a restore after the ticket's end starts the wait again. */
  usedAt: number;
  retentionMs: number;
  removalRequested: boolean;
}

export function dueAt({ endedAt, usedAt, retentionMs, removalRequested }: Timing): number | null {
  return endedAt === null ? null : Math.max(endedAt, usedAt) + (removalRequested ? 0 : retentionMs);
}

/** `inspect` is not yet a removal: the work is looked at under the worktree's lock, and may still hold it. */
export function decideSweep(holds: readonly Hold[], due: number | null, now: number): 'keep' | 'wait' | 'inspect' {
  if (holds.length > 0 || due === null) return 'keep';
  return now >= due ? 'inspect' : 'wait';
}

export function describeLoss(inspection: Inspection, holds: Hold[]): Loss {
  const { contents, branches, stashes } = inspection;
  const [changed, untracked] = [
    changedPaths(inspection),
    [...(contents?.untracked ?? []), ...(contents?.nested ?? [])],
  ];
  const names = (paths: string[]) => ({ count: paths.length, names: paths.slice(0, NAMES_IN_A_LOSS).map(asText) });
  const seen = JSON.stringify([contents?.head, changed, untracked, branches, stashes, contents?.ownLfsObjects]);
  return {
    holds,
    changed: names(changed),
    untracked: names(untracked),
    branches,
    stashes: stashes.map(({ subject }) => subject),
    fingerprint: createHash('sha256').update(seen).digest('hex').slice(0, 16),
  };
}
