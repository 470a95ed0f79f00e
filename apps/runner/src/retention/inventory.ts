import { readdir } from 'node:fs/promises';
import path from 'node:path';
import type { ArchiveReport, WorktreeReport } from '@slipway/contract/retention';
import { ifExists } from '@slipway/system/files';
import { diskUsage } from '@slipway/system/folders';
import { takeTurns } from '@slipway/system/tasks';
import { partsOf } from '@slipway/worktree/layout';
import { archivesFolder, describeArchive, readArchives } from '@slipway/worktree/retention/archives';
import { addNotes } from '@slipway/worktree/retention/notes';
import { endOf, type Retention } from '@slipway/worktree/retention/retention';
import { surveyProject, type Surveyed } from '@slipway/worktree/retention/survey';
import { dueOf, timeOf } from '@slipway/worktree/retention/sweep';
import type { Project } from '../projects/project.ts';
import { retentionMsOf, retentionOf, type RetentionServices } from './services.ts';

export interface Stock {
  worktrees: WorktreeReport[];
  archives: ArchiveReport[];
  unmanaged: string[];
}

const iso = (ms: number): string => new Date(ms).toISOString();

/** An idle worktree is measured once. */
async function sizeOf(retention: Retention, { key, folder, notes, usedAt }: Surveyed): Promise<number> {
  if (notes.bytes !== undefined) return notes.bytes;
  const bytes = await diskUsage(folder);
  const { worktrees } = retention.options;
  await retention
    .locked(key, async (now) =>
      worktrees.isInUse(key) || now.usedAt !== usedAt ? undefined : addNotes(folder, { bytes }),
    )
    // It has been removed meanwhile.
    .catch(() => {});
  return bytes;
}

/** The runner's disk owns the worktrees. The server keeps a copy of the list, for when the runner is offline. */
export class Inventory {
  /** So that an older report never lands on a newer one. */
  private readonly inTurn = takeTurns();

  constructor(private readonly services: RetentionServices) {}

  /** Reports one ticket's worktree and archives, or without a key all. */
  report(key?: string): Promise<Stock> {
    return this.inTurn(async () => {
      const { projects, link } = this.services;
      const all = await projects.everyOne();
      const stock: Stock = { worktrees: [], archives: [], unmanaged: key ? [] : await this.findStrays(all) };
      for (const project of all) await this.takeStock(project, key, stock);
      await link.callOnce('reportWorktrees', { ...stock, keys: key ? [key] : null });
      return stock;
    });
  }

  private async takeStock(project: Project, key: string | undefined, stock: Stock): Promise<void> {
    const retention = retentionOf(this.services, project);
    const { folders } = project.clone;
    const found = key
      ? { worktrees: [await retention.survey(key)].filter((one) => one !== undefined), unmanaged: [] }
      : await surveyProject(folders);
    const removed = await readArchives(folders, key);
    stock.archives.push(...removed.archives.map((archive) => describeArchive(project.access.name, archive)));
    stock.unmanaged.push(...found.unmanaged, ...removed.unmanaged);

    const tickets = await retention.options.readTickets(found.worktrees.map((one) => one.key));
    const byKey = new Map(tickets.map((ticket) => [ticket.key, ticket]));
    for (const surveyed of found.worktrees) {
      const { inspection } = surveyed.notes;
      const ticket = byKey.get(surveyed.key);
      stock.worktrees.push({
        ticket: surveyed.key,
        project: project.access.name,
        slot: surveyed.slot,
        path: partsOf(surveyed.folder).tree,
        bytes: await sizeOf(retention, surveyed),
        holds: [...retention.standingHolds(surveyed, ticket), ...(inspection?.holds ?? [])],
        createdAt: iso(surveyed.createdAt),
        usedAt: iso(surveyed.usedAt),
        inspectedAt: timeOf(inspection?.at ?? null),
        dueAt: timeOf(dueOf(surveyed, endOf(ticket, surveyed), retentionMsOf(project))),
      });
    }
  }

  /** What lies in `repos` and belongs to no project that this runner has open. */
  private async findStrays(projects: readonly Project[]): Promise<string[]> {
    const own = new Set(
      projects.flatMap(({ clone }) => [...Object.values(clone.folders), archivesFolder(clone.folders)]),
    );
    const repos = path.join(this.services.machine.home, 'repos');
    return ((await ifExists(readdir(repos))) ?? [])
      .map((name) => path.join(repos, name))
      .filter((one) => !own.has(one));
  }
}
