import { hasCode, messageOf } from '@slipway/contract/errors';
import type { Hold, SweepReport } from '@slipway/contract/retention';
import { diskUsage } from '@slipway/system/folders';
import { once } from '@slipway/system/tasks';
import { deleteFolder, expiryOf, readArchives } from './archives.ts';
import { compactClone, releasePins } from './compaction.ts';
import { failureHold } from './errors.ts';
import { decideSweep, dueAt } from './holds.ts';
import { endOf, type Retention } from './retention.ts';
import { surveyProject, type Surveyed } from './survey.ts';
import { thinArchive } from './thin.ts';

/** A long sweep fetches again, so that its proof is never older than this. */
const PROOF_MS = 30_000;
/** So that one worktree is read while the disk deletes another. More would slow down tickets that are starting. */
const AT_ONCE = 2;

export type Swept = Pick<SweepReport, 'removed' | 'kept' | 'unmanaged' | 'warnings' | 'bytesFreed'>;

export interface SweepOptions {
  dryRun: boolean;
  /** Asked only if a ticket has ended. */
  retentionMs: () => Promise<number>;
  /** Awaited before each piece of heavy work, so that the sweep can stand aside. */
  pause?: () => Promise<void>;
  /** Sweeps this ticket's worktree alone. */
  key?: string;
}

export const timeOf = (ms: number | null): string | null => (ms === null ? null : new Date(ms).toISOString());

export const dueOf = (surveyed: Surveyed, endedAt: number | null, retentionMs: number): number | null =>
  dueAt({
    endedAt,
    retentionMs,
    usedAt: surveyed.usedAt,
    removalRequested: surveyed.record?.removalRequested ?? false,
  });

/** Removes the worktrees whose ticket has ended, whose retention has passed and that nothing holds. */
export async function sweepProject(retention: Retention, options: SweepOptions): Promise<Swept> {
  const { surroundings, readTickets, signal } = retention.options;
  const { dryRun, pause, key: only } = options;
  const startedAt = performance.now();
  const { worktrees, unmanaged } =
    only === undefined
      ? await surveyProject(surroundings.clone.folders)
      : { worktrees: [await retention.survey(only)].filter((found) => found !== undefined), unmanaged: [] };
  const swept: Swept = { removed: [], kept: [], unmanaged, warnings: [], bytesFreed: 0 };
  const tickets = new Map((await readTickets(worktrees.map(({ key }) => key))).map((ticket) => [ticket.key, ticket]));

  async function attempt({ key, folder, notes }: Surveyed): Promise<Hold[]> {
    const notBefore = Math.max(startedAt, performance.now() - PROOF_MS);
    if (dryRun) {
      const { holds } = await retention.inspect(key, notBefore);
      if (holds.length > 0) return holds;
      const bytes = notes.bytes ?? (await diskUsage(folder));
      swept.removed.push({ ticket: key, bytes });
      swept.bytesFreed += bytes;
      return [];
    }
    const removal = await retention.remove(key, { by: 'sweep', notBefore });
    if (removal.kind === 'held') return removal.holds;
    swept.removed.push({ ticket: key, bytes: removal.bytes });
    swept.bytesFreed += Math.max(0, removal.bytes - removal.archive.bytes);
    return [];
  }

  const retentionMs = once(options.retentionMs);
  async function sweepOne(surveyed: Surveyed): Promise<void> {
    const ticket = tickets.get(surveyed.key);
    const endedAt = endOf(ticket, surveyed);
    const due = endedAt === null ? null : dueOf(surveyed, endedAt, await retentionMs());
    let holds = retention.standingHolds(surveyed, ticket);
    if (decideSweep(holds, due, Date.now()) === 'inspect') {
      await pause?.();
      holds = await attempt(surveyed).catch((error: unknown) => {
        signal?.throwIfAborted();
        return hasCode(error, 'no-worktree') ? [] : [failureHold(error)];
      });
      if (holds.length === 0) return;
    }
    swept.kept.push({ ticket: surveyed.key, holds, dueAt: timeOf(due) });
  }

  const remaining = worktrees.values();
  const lanes = Array.from({ length: AT_ONCE }, async () => {
    for (const surveyed of remaining) await sweepOne(surveyed);
  });
  // A failure is thrown only once no removal is under way.
  await Promise.allSettled(lanes);
  await Promise.all(lanes);
  const places = new Map(worktrees.map(({ key }, index) => [key, index]));
  for (const list of [swept.removed, swept.kept]) {
    list.sort((a, b) => (places.get(a.ticket) ?? 0) - (places.get(b.ticket) ?? 0));
  }

  if (dryRun || only !== undefined) return swept;
  await pause?.();
  await tidy(retention, swept).catch((error: unknown) => {
    signal?.throwIfAborted();
    swept.warnings.push(`Could not tidy ${surroundings.clone.folders.clone}: ${messageOf(error)}`);
  });
  return swept;
}

/** Expires archives, finishes removals that a crash broke off, and keeps the clone quick. */
async function tidy(retention: Retention, swept: Swept): Promise<void> {
  const { surroundings, worktrees } = retention.options;
  const { clone } = surroundings;
  const { archives, unmanaged } = await readArchives(clone.folders);
  swept.unmanaged.push(...unmanaged);
  for (const archive of archives) {
    await worktrees
      .locked(archive.key, async () => {
        if (Date.now() < expiryOf(archive)) {
          await thinArchive(clone, archive);
        } else {
          await deleteFolder(clone.folders, archive.folder);
          swept.bytesFreed += archive.bytes;
        }
      })
      // It has been restored meanwhile.
      .catch((error: unknown) => hasCode(error, 'ENOENT') || Promise.reject(error));
  }
  const archived = new Set(archives.map(({ key }) => key));
  await releasePins(clone, { archived, present: new Set(swept.kept.map(({ ticket }) => ticket)) });
  await compactClone(clone);
}
