import type { RouteResponse } from '@slipway/contract/api/routes';
import type { Worktree } from '@slipway/contract/api/worktrees';
import { formatBytes } from '@slipway/contract/number-text';
import type { ArchiveReport, Hold, Loss, SweepReport, WorktreeReport } from '@slipway/contract/retention';
import type { GuardWorktree } from '@slipway/guard/worktrees/retention';
import { table } from '../output.ts';
import { day, minute } from './time.ts';

/** One row for each hold, with the other cells on the first. */
function withHolds(cells: string[], holds: readonly Hold[], otherwise: string): string[][] {
  const details = holds.length > 0 ? holds.map(({ detail }) => detail) : [otherwise];
  return details.map((detail, index) => [...cells.map((cell) => (index === 0 ? cell : '')), detail]);
}

const until = (dueAt: string | null): string =>
  dueAt && new Date(dueAt) > new Date()
    ? `Retention runs until ${minute(dueAt)}.`
    : 'Nothing: it goes at the next sweep.';

export function renderWorktrees(
  worktrees: Array<Pick<Worktree, keyof WorktreeReport | 'runner'> & Partial<Worktree>>,
): string {
  if (worktrees.length === 0) return 'No worktrees. A ticket gets one when it first runs.';
  const rows = worktrees.flatMap(
    ({ ticket, state = '-', runner, online = true, bytes, usedAt, holds, dueAt, inspectedAt }) =>
      withHolds(
        [ticket, state ?? 'deleted', online ? runner : `${runner} (offline)`, formatBytes(bytes), minute(usedAt)],
        holds,
        inspectedAt ? until(dueAt) : `Not inspected yet: see \`slipway worktree show ${ticket}\`.`,
      ),
  );
  return table([['TICKET', 'STATE', 'RUNNER', 'SIZE', 'LAST USED', 'KEPT BY'], ...rows]);
}

export function renderGuardWorktrees(worktrees: GuardWorktree[]): string {
  if (worktrees.length === 0) return 'No worktrees. Make one with `slipway guard open NAME`.';
  const rows = worktrees.flatMap(({ name, repository, bytes, usedAt, holds, dueAt }) =>
    withHolds([name, repository, formatBytes(bytes), minute(usedAt)], holds, until(dueAt)),
  );
  return table([['NAME', 'CHECKOUT', 'SIZE', 'LAST USED', 'KEPT BY'], ...rows]);
}

export function renderArchives(archives: ArchiveReport[]): string {
  if (archives.length === 0) return 'No worktree has been removed in the last 30 days.';
  const rows = archives.flatMap(({ ticket, id, bytes, removedBy, expiresAt, discarded }) =>
    withHolds([ticket, id, formatBytes(bytes), removedBy, day(expiresAt)], discarded, 'Nothing.'),
  );
  return table([['TICKET', 'ARCHIVE', 'SIZE', 'REMOVED BY', 'UNTIL', 'DISCARDED'], ...rows]);
}

export function renderLoss({ holds, changed, untracked, branches, stashes }: Loss): string {
  if (holds.length === 0) return 'Nothing holds it: all its work is on the remote.';
  const block = (title: string, { count, names }: Loss['changed']): string[] => {
    const more = count > names.length ? [`and ${count - names.length} more`] : [];
    return count > 0 ? [[title, ...names, ...more].map((line) => line.replaceAll('\n', ' ')).join('\n  ')] : [];
  };
  return [
    table(holds.map(({ kind, detail }) => [kind, detail])),
    ...block('Changed files:', changed),
    ...block('Untracked files:', untracked),
    ...branches.flatMap(({ name, count, subjects }) => block(`Commits on ${name}:`, { count, names: subjects })),
    ...block('Stashes:', { count: stashes.length, names: stashes }),
  ].join('\n\n');
}

export function renderSweep({ dryRun, removed, kept, unmanaged, warnings, bytesFreed }: SweepReport): string {
  const rows = [
    ...removed.map(({ ticket, bytes }) => [dryRun ? 'would go' : 'removed', ticket, formatBytes(bytes)]),
    ...kept.flatMap(({ ticket, holds, dueAt }) => withHolds(['kept', ticket], holds, until(dueAt))),
    ...unmanaged.map((folder) => ['unmanaged', '', folder]),
  ];
  const counts = `${removed.length} and ${dryRun ? 'keep' : 'kept'} ${kept.length}, freeing ${formatBytes(bytesFreed)}.`;
  return [table(rows), ...warnings, `${dryRun ? 'Would remove' : 'Removed'} ${counts}`].filter(Boolean).join('\n');
}

export function renderSweeps(sweeps: RouteResponse<'GET /sweeps'>): string {
  if (sweeps.length === 0) return 'No sweeps yet.';
  const rows = sweeps.map(({ startedAt, runner, trigger, removed, kept, bytesFreed }) => [
    ...[minute(startedAt), runner, trigger],
    ...[`${removed.length}`, `${kept.length}`, formatBytes(bytesFreed)],
  ]);
  return table([['STARTED', 'RUNNER', 'TRIGGER', 'REMOVED', 'KEPT', 'FREED'], ...rows]);
}
