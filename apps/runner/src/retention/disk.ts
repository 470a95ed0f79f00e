import { statfs } from 'node:fs/promises';
import type { DiskUse } from '@slipway/contract/retention';
import type { Machine } from '@slipway/project/machine';
import { diskUsage } from '@slipway/system/folders';
import { dropDependencies } from '@slipway/worktree/retention/slim';
import { surveyProject } from '@slipway/worktree/retention/survey';
import type { Stock } from './inventory.ts';
import { GIGABYTE, type DiskLimits } from './pressure.ts';
import { retentionOf, type RetentionServices } from './services.ts';

/** A layer that was handed out this recently may be on its way into a worktree. */
const LAYER_IN_USE_MS = 10 * 60_000;

export const limitsOf = ({ owner: { disk } }: Machine): DiskLimits => ({
  budgetBytes: disk.budgetGb === undefined ? null : disk.budgetGb * GIGABYTE,
  minFreeBytes: disk.minFreeGb * GIGABYTE,
});

export async function freeBytes({ home }: Machine): Promise<number> {
  const { bavail, bsize } = await statfs(home);
  return bavail * bsize;
}

const total = (items: ReadonlyArray<{ bytes: number }>): number => items.reduce((sum, { bytes }) => sum + bytes, 0);

export async function measureDisk({ machine, projects }: RetentionServices, stock: Stock): Promise<DiskUse> {
  const use = { worktrees: total(stock.worktrees), archives: total(stock.archives), layers: 0, clones: 0, spares: 0 };
  for (const { clone, layers } of await projects.all()) {
    use.layers += total(await layers.list());
    use.clones += await diskUsage(clone.folders.clone);
    use.spares += await diskUsage(clone.folders.staging);
  }
  return { ...use, free: await freeBytes(machine) };
}

export async function dropSpares({ projects }: RetentionServices): Promise<void> {
  for (const project of await projects.all()) await project.spares.keep(undefined);
}

export async function dropLayers({ projects }: RetentionServices): Promise<void> {
  for (const project of await projects.all()) await project.layers.evict(LAYER_IN_USE_MS, project.spares.layerIds);
}

/** From the worktree that was used longest ago, until `bytes` are freed. */
export async function dropDependencyCopies(services: RetentionServices, bytes: number): Promise<void> {
  const candidates = [];
  for (const project of await services.projects.all()) {
    const { worktrees } = await surveyProject(project.clone.folders);
    candidates.push(...worktrees.map(({ key, usedAt }) => ({ project, key, usedAt })));
  }
  let freed = 0;
  for (const { project, key } of candidates.sort((a, b) => a.usedAt - b.usedAt)) {
    if (freed >= bytes) return;
    services.signal.throwIfAborted();
    // One that cannot be read keeps its copies, and its hold says why.
    freed += await dropDependencies(retentionOf(services, project), key).catch(() => 0);
  }
}
