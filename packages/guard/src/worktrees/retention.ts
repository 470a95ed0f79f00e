import { lstatSync, statSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { resolveSettings } from '@slipway/contract/resolve-settings';
import {
  durationMs,
  type ArchiveReport,
  type Hold,
  type SweepReport,
  type WorktreeReport,
} from '@slipway/contract/retention';
import { diskUsage } from '@slipway/system/folders';
import { Git } from '@slipway/worktree/git';
import { partsOf } from '@slipway/worktree/layout';
import { listPlaces } from '@slipway/worktree/record';
import { describeArchive, readArchives, type Archive } from '@slipway/worktree/retention/archives';
import { heldError } from '@slipway/worktree/retention/errors';
import { Retention } from '@slipway/worktree/retention/retention';
import { surveyProject } from '@slipway/worktree/retention/survey';
import { dueOf, sweepProject, timeOf } from '@slipway/worktree/retention/sweep';
import { guardFolders, guardRecordFile, labelOf, SLOT } from '../layout.ts';
import { foldersOf, withProject, type Guard, type GuardProject } from './guard-project.ts';
import { guardRecordOf, writeGuardRecord } from './open.ts';
import { listPrimaries } from './remote.ts';

const DAY_MS = 86_400_000;
/** The newest layer stays this long after the checkout's last new worktree. */
const UNUSED_LAYER_MS = 14 * DAY_MS;

/** Outside the sandbox a worktree is used with no word to Slipway, but git and the hooks leave these traces. */
function lastUseOf(folder: string): number {
  const traces = [guardRecordFile(folder), path.join(partsOf(folder).git, 'index')];
  return Math.floor(Math.max(...traces.map((file) => lstatSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0)));
}

/** Commits that a worktree took from the checkout's HEAD are not its work, while a branch there still has them. */
async function localStarts({ clone, checkout }: GuardProject): Promise<Array<[string, string]>> {
  const starts: Array<[string, string]> = [];
  for (const { key, record } of checkout ? (await surveyProject(clone.folders)).worktrees : []) {
    if (!checkout || !record || record.start === record.base) continue;
    const containing = ['for-each-ref', '--count=1', '--contains', record.start, 'refs/heads'];
    const { stdout } = await new Git({ cwd: checkout }, { asOwner: true }).attempt(containing);
    if (stdout.length > 0) starts.push([`local:${key}`, record.start]);
  }
  return starts;
}

/** No ticket keeps a guard worktree: it counts as ended when it was last used. */
export function retentionOf(project: GuardProject): Retention {
  const { access, clone, surroundings, worktrees } = project;
  let starts: ReturnType<typeof localStarts> | undefined;
  return new Retention({
    surroundings,
    worktrees,
    signal: project.guard.signal,
    readTickets: async (keys) =>
      keys.map((key) => {
        const folder = project.folderOf(key);
        const { ticketHead: head = null } = guardRecordOf(project.primary, folder);
        return { key, endedAt: lastUseOf(folder), head, pull: null };
      }),
    async readRemote(notBefore) {
      const { branches, tags } = await clone.fetch(access, notBefore);
      const safe = new Map([...branches, ...(await (starts ??= localStarts(project)))]);
      return { access, refs: { branches: safe, tags }, target: branches.get(access.target) };
    },
  });
}

/** A remote that cannot be read holds every worktree anyway. */
async function retentionMsOf(project: GuardProject, notBefore: number): Promise<number> {
  const plan = await project.plan(notBefore).catch(() => undefined);
  return durationMs((plan?.settings ?? resolveSettings({ project: {} }).values).retention);
}

export interface GuardWorktree extends WorktreeReport {
  name: string;
  repository: string;
  runner: 'guard';
  branch: string | null;
}

async function listProject(project: GuardProject): Promise<GuardWorktree[]> {
  const [retention, since] = [retentionOf(project), performance.now()];
  const retentionMs = await retentionMsOf(project, since);
  const list: GuardWorktree[] = [];
  for (const surveyed of (await surveyProject(project.clone.folders)).worktrees) {
    const { key: name, folder, slot, record } = surveyed;
    const usedAt = Math.max(surveyed.usedAt, lastUseOf(folder));
    const [{ holds }, bytes] = await Promise.all([retention.inspect(name, since), diskUsage(folder)]);
    list.push({
      ...{ name, ticket: labelOf(name), repository: project.primary, project: path.basename(project.primary) },
      ...{ runner: 'guard', slot, path: partsOf(folder).tree, branch: record?.branch ?? null, bytes, holds },
      createdAt: new Date(surveyed.createdAt).toISOString(),
      usedAt: new Date(usedAt).toISOString(),
      inspectedAt: timeOf(Date.now()),
      dueAt: timeOf(dueOf(surveyed, usedAt, retentionMs)),
    });
  }
  return list;
}

/** A checkout that cannot be read is named, and keeps no other from the list. */
export async function listWorktrees(guard: Guard): Promise<GuardWorktree[]> {
  const list: GuardWorktree[] = [];
  for (const primary of await listPrimaries(guard.home)) {
    if ((await listPlaces(foldersOf(guard.home, primary))).length === 0) continue;
    await withProject(guard, primary, listProject).then(
      (found) => list.push(...found),
      (error: unknown) => {
        guard.signal.throwIfAborted();
        const text = `The worktrees of ${primary} are not listed: ${messageOf(error)}`;
        guard.log({ type: 'notice', level: 'warning', text });
      },
    );
  }
  return list;
}

const describe = (primary: string, archive: Archive): ArchiveReport => ({
  ...describeArchive(path.basename(primary), archive),
  ticket: labelOf(archive.key),
});

export async function listRemoved(home: string): Promise<ArchiveReport[]> {
  const lists = (await listPrimaries(home)).map(async (repository) =>
    (await readArchives(foldersOf(home, repository))).archives.map((archive) => describe(repository, archive)),
  );
  return (await Promise.all(lists)).flat();
}

function stillHeld(name: string, holds: readonly Hold[]): SlipwayError {
  const { code, message, nextStep } = heldError(labelOf(name), holds);
  const steps = {
    person: `Release it with \`slipway guard release ${name}\`.`,
    'in-use': nextStep,
    process: nextStep,
  };
  const [, step] = Object.entries(steps).find(([kind]) => holds.some((hold) => hold.kind === kind)) ?? [];
  const ways = `Go on with \`slipway guard open ${name}\`, push with \`slipway guard push ${name}\`, or give it up with \`slipway guard remove ${name} --discard\`.`;
  return new SlipwayError({ code, message, nextStep: step ?? ways });
}

/** `discard` is the fingerprint of the loss that the person accepts. */
export async function removeWorktree(project: GuardProject, name: string, discard?: string): Promise<ArchiveReport> {
  const removal = await retentionOf(project).remove(name, { by: 'guard', discard });
  if (removal.kind === 'held') throw stillHeld(name, removal.holds);
  return describe(project.primary, removal.archive);
}

/** Its dependencies are not saved, so the next `guard open` provisions it again. Returns its tree. */
export async function restoreWorktree(project: GuardProject, name: string, archive?: string): Promise<string> {
  await retentionOf(project).restore(name, archive);
  const folder = project.folderOf(name);
  await writeGuardRecord(folder, { ...guardRecordOf(project.primary, folder), isReady: false });
  return partsOf(folder).tree;
}

async function evictLayers({ layers, clone }: GuardProject): Promise<number> {
  const openedAt = statSync(path.join(clone.folders.tickets, `slot-${SLOT}`), { throwIfNoEntry: false })?.mtimeMs ?? 0;
  const newest = Date.now() < openedAt + UNUSED_LAYER_MS ? (await layers.list()).slice(0, 1) : [];
  return layers.evict(
    DAY_MS,
    newest.map(({ id }) => id),
  );
}

export interface SweepRequest {
  trigger: SweepReport['trigger'];
  dryRun?: boolean;
  olderThanMs?: number;
}

export async function sweepWorktrees(
  guard: Guard,
  { trigger, dryRun = false, olderThanMs }: SweepRequest,
): Promise<SweepReport> {
  const since = performance.now();
  const nothing = { removed: [], kept: [], unmanaged: [], warnings: [], bytesFreed: 0 };
  const report: SweepReport = { trigger, dryRun, startedAt: new Date().toISOString(), ms: 0, ...nothing };
  const labelled = <Entry extends { ticket: string }>(entry: Entry): Entry => ({
    ...entry,
    ticket: labelOf(entry.ticket),
  });

  async function sweepOne(project: GuardProject): Promise<void> {
    const retentionMs = async (): Promise<number> => olderThanMs ?? retentionMsOf(project, since);
    const swept = await sweepProject(retentionOf(project), { dryRun, retentionMs });
    report.removed.push(...swept.removed.map(labelled));
    report.kept.push(...swept.kept.map(labelled));
    report.unmanaged.push(...swept.unmanaged);
    report.warnings.push(...swept.warnings);
    report.bytesFreed += swept.bytesFreed + (dryRun ? 0 : await evictLayers(project));
  }
  for (const primary of await listPrimaries(guard.home)) {
    await withProject(guard, primary, sweepOne).catch((error: unknown) => {
      guard.signal.throwIfAborted();
      report.warnings.push(`Could not sweep the worktrees of ${primary}: ${messageOf(error)}`);
    });
  }
  if (!dryRun) await writeFile(guardFolders(guard.home).swept, report.startedAt);
  return { ...report, ms: Math.round(performance.now() - since) };
}
