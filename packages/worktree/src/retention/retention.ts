import { SlipwayError } from '@slipway/contract/errors';
import { noArchive, noWorktree, type Hold, type Loss, type TicketStanding } from '@slipway/contract/retention';
import { diskUsage } from '@slipway/system/folders';
import { ActiveWorktree, type Surroundings } from '../active-worktree.ts';
import { readRecord, type WorktreeRecord } from '../record.ts';
import type { Worktrees } from '../worktrees.ts';
import { readArchives, type Archive, type Manifest } from './archives.ts';
import { heldError } from './errors.ts';
import { describeLoss, outlastsDiscard, standingHolds, workHolds } from './holds.ts';
import { inspect, unreadable, type Inspection } from './inspect.ts';
import { addNotes, writePersonsHold, type PersonsHold } from './notes.ts';
import { processHolds } from './processes-inside.ts';
import type { RemoteView } from './proof.ts';
import { moveToArchive, saveFiles } from './remove.ts';
import { restoreArchive } from './restore.ts';
import { isStillClean } from './still-clean.ts';
import { surveyPlace, type Surveyed } from './survey.ts';
import { thinArchive } from './thin.ts';

/** What retention is told, so that it needs no server. */
export interface RetentionOptions {
  surroundings: Surroundings;
  worktrees: Worktrees;
  /** Fetches, unless a fetch has started since `notBefore` (a `performance.now()`). */
  readRemote: (notBefore: number) => Promise<RemoteView>;
  /** Leaves out the tickets that it does not know. */
  readTickets: (keys: string[]) => Promise<TicketStanding[]>;
  signal?: AbortSignal;
}

/** A worktree under its lock, that nobody is using. */
export interface Idle {
  active: ActiveWorktree;
  record: WorktreeRecord;
  inspection: Inspection;
}

export type Removal = { kind: 'removed'; archive: Archive; bytes: number } | { kind: 'held'; holds: Hold[] };

export interface RemovalRequest {
  by: string;
  /** The fingerprint of the loss that a person accepts. */
  discard?: string | null;
  /** No older fetch counts as proof. */
  notBefore?: number;
}

const NO_TICKET = { head: null, pull: null };
const NOT_INSPECTED: Inspection = { contents: undefined, branches: [], stashes: [], isRescued: false, unverified: [] };

/** A worktree whose ticket was deleted counts as ended when it was last used. */
export const endOf = (ticket: TicketStanding | undefined, { usedAt }: Surveyed): number | null =>
  ticket ? ticket.endedAt : usedAt;

/** Inspects, holds, removes and restores one project's worktrees, each under its lock. */
export class Retention {
  constructor(readonly options: RetentionOptions) {}

  async survey(key: string): Promise<Surveyed | undefined> {
    const place = await this.options.worktrees.find(key);
    return place && surveyPlace(place);
  }

  standingHolds(surveyed: Surveyed, ticket: TicketStanding | undefined): Hold[] {
    const { key, personsHold } = surveyed;
    return standingHolds({
      isInUse: this.options.worktrees.isInUse(key),
      personsHold,
      endedAt: endOf(ticket, surveyed),
    });
  }

  hold(key: string, hold: PersonsHold | null): Promise<void> {
    return this.locked(key, ({ folder }) => writePersonsHold(folder, hold));
  }

  /** The work of a worktree that is in use is not looked at: it is changing. */
  inspect(key: string, notBefore = performance.now()): Promise<Loss> {
    return this.withTicket(key, notBefore, async (surveyed, ticket) => {
      const isInUse = this.options.worktrees.isInUse(key);
      const inspection = isInUse
        ? NOT_INSPECTED
        : (await this.look(surveyed, ticket, notBefore, async () => {})).inspection;
      const processes = isInUse ? [] : await processHolds(surveyed.folder);
      return describeLoss(inspection, [
        ...this.standingHolds(surveyed, ticket),
        ...processes,
        ...workHolds(inspection),
      ]);
    });
  }

  /** Brings the holds that people are shown up to date. Reading the files' times costs far less than an inspection. */
  async refreshNotes(surveyed: Surveyed, notBefore = performance.now()): Promise<void> {
    if (this.options.worktrees.isInUse(surveyed.key)) return;
    const remote = await this.options.readRemote(notBefore).catch(() => undefined);
    if (!remote || !(await isStillClean(surveyed, remote))) await this.inspect(surveyed.key, notBefore);
  }

  /** Runs a task on the work of a worktree, which must be idle and readable. */
  withWork<Result>(key: string, task: (idle: Idle) => Promise<Result>): Promise<Result> {
    const notBefore = performance.now();
    return this.withTicket(key, notBefore, async (surveyed, ticket) => {
      if (this.options.worktrees.isInUse(key)) throw heldError(key, this.standingHolds(surveyed, ticket).slice(0, 1));
      const { inspection, result } = await this.look(surveyed, ticket, notBefore, task);
      if (!result) throw heldError(key, workHolds(inspection));
      return result.value;
    });
  }

  /** The one way in which a worktree goes. All is checked under its lock, just before. */
  remove(key: string, { by, discard, notBefore = performance.now() }: RemovalRequest): Promise<Removal> {
    return this.withTicket(key, notBefore, async (surveyed, ticket): Promise<Removal> => {
      const { surroundings, signal } = this.options;
      const { folder, slot } = surveyed;
      const standing = this.standingHolds(surveyed, ticket);
      if (standing.some(outlastsDiscard)) return { kind: 'held', holds: standing };

      // A process may write after the inspection and be gone before the end, so they are looked for twice.
      const visitors = await processHolds(folder);
      const holdsOf = (inspection: Inspection): Hold[] => [...standing, ...visitors, ...workHolds(inspection)];
      const mayGo = (inspection: Inspection): boolean =>
        visitors.length === 0 &&
        (holdsOf(inspection).length === 0 || discard === describeLoss(inspection, []).fingerprint);
      const { inspection, result } = await this.look(
        surveyed,
        ticket,
        notBefore,
        async ({ active, record, inspection }) => {
          if (!inspection.contents || !mayGo(inspection)) return null;
          const { target } = await this.options.readRemote(notBefore).catch(() => ({ target: undefined }));
          // What cannot be saved file by file is kept whole.
          return saveFiles(active, record, inspection.contents, { target, signal }).catch(() => null);
        },
      );
      signal?.throwIfAborted();
      if (!mayGo(inspection)) return { kind: 'held', holds: holdsOf(inspection) };
      const bytes = surveyed.notes.bytes ?? (await diskUsage(folder));
      const latecomers = await processHolds(folder);
      if (latecomers.length > 0) return { kind: 'held', holds: latecomers };

      const tree: Manifest['tree'] = result?.value ?? null;
      const { clone } = surroundings;
      const archive = await moveToArchive(clone.folders, folder, {
        key,
        slot,
        removedBy: by,
        discarded: holdsOf(inspection),
        tree,
      });
      return { kind: 'removed', archive: await thinArchive(clone, archive), bytes };
    });
  }

  /** Brings back the ticket's newest archive, or the one with that id. */
  restore(key: string, id?: string): Promise<void> {
    const { surroundings, worktrees } = this.options;
    return worktrees.locked(key, async () => {
      const { archives } = await readArchives(surroundings.clone.folders, key);
      const archive = archives.find((candidate) => id === undefined || candidate.id === id);
      if (!archive) throw noArchive(key);
      if (await worktrees.find(key)) {
        throw new SlipwayError({
          code: 'worktree-exists',
          message: `${key} has a worktree, which a restore would replace.`,
          nextStep: `Remove it with \`slipway worktree remove ${key}\`, then restore with \`--archive ${archive.id}\`.`,
        });
      }
      await restoreArchive(surroundings, archive);
    });
  }

  locked<Result>(key: string, task: (surveyed: Surveyed) => Promise<Result>): Promise<Result> {
    return this.options.worktrees.locked(key, async () => {
      const surveyed = await this.survey(key);
      if (!surveyed) throw noWorktree(key);
      return task(surveyed);
    });
  }

  private async withTicket<Result>(
    key: string,
    notBefore: number,
    task: (surveyed: Surveyed, ticket: TicketStanding | undefined) => Promise<Result>,
  ): Promise<Result> {
    // Before the lock, so that a slow remote keeps no run or shell waiting. The inspection shares this fetch.
    await this.options.readRemote(notBefore).catch(() => {});
    return this.locked(key, async (surveyed) => task(surveyed, (await this.options.readTickets([key]))[0]));
  }

  /** Inspects an idle worktree. If it can be read, the task runs before the keeper closes. */
  private async look<Result>(
    { folder, notes }: Surveyed,
    ticket: TicketStanding | undefined,
    notBefore: number,
    task: (idle: Idle) => Promise<Result>,
  ): Promise<{ inspection: Inspection; result?: { value: Result } }> {
    const { surroundings, readRemote, signal } = this.options;
    const at = Date.now();
    const note = (inspection: Inspection, remoteTip?: string): Promise<void> =>
      addNotes(folder, { inspection: { at, holds: workHolds(inspection), remoteTip } });
    let record: WorktreeRecord;
    let active: ActiveWorktree;
    try {
      record = await readRecord(folder);
      // Without its layer: what an agent wrote is all in the upper folder, and a layer's output is not work.
      active = await ActiveWorktree.start(surroundings, folder, null);
    } catch (error) {
      const inspection = unreadable(error);
      await note(inspection);
      return { inspection };
    }
    try {
      const options = {
        remote: readRemote(notBefore),
        ticket: ticket ?? NO_TICKET,
        rescue: notes.rescue,
        signal,
      };
      const inspection = await inspect(active, record, options);
      await note(inspection, (await options.remote.catch(() => undefined))?.refs.branches.get(record.branch));
      return inspection.contents
        ? { inspection, result: { value: await task({ active, record, inspection }) } }
        : { inspection };
    } finally {
      await active.close();
    }
  }
}
