import type { DiskUse } from '@slipway/contract/retention';
import type { Diagnosis } from '@slipway/contract/work';

/** Spares come back only with this much room, or making them would bring the pressure back. */
const COMFORT = 1.25;
export const GIGABYTE = 1e9;

export interface DiskLimits {
  budgetBytes: number | null;
  minFreeBytes: number;
}

const usedOf = ({ worktrees, archives, layers, clones, spares }: DiskUse): number =>
  worktrees + archives + layers + clones + spares;

const size = (bytes: number): string =>
  bytes < GIGABYTE ? `${(bytes / 1e6).toFixed(1)} MB` : `${(bytes / GIGABYTE).toFixed(1)} GB`;

/** How many bytes must go. Zero or less means that there is no pressure. */
export const excessOf = (use: DiskUse, { budgetBytes, minFreeBytes }: DiskLimits): number =>
  Math.max(usedOf(use) - (budgetBytes ?? Number.POSITIVE_INFINITY), minFreeBytes - use.free);

export const isComfortable = (use: DiskUse, { budgetBytes, minFreeBytes }: DiskLimits): boolean =>
  excessOf(use, { budgetBytes: budgetBytes && budgetBytes / COMFORT, minFreeBytes: minFreeBytes * COMFORT }) <= 0;

/** A missing essential stops dispatch to this runner, and is shown on every ticket that waits for it. */
export function diagnoseDisk(use: DiskUse, limits: DiskLimits): Diagnosis[] {
  if (excessOf(use, limits) <= 0) return [];
  const isFull = use.free < limits.minFreeBytes;
  const cause = isFull
    ? `Only ${size(use.free)} of the disk is free, and it needs ${size(limits.minFreeBytes)}.`
    : `It uses ${size(usedOf(use))}, over its budget of ${size(limits.budgetBytes ?? 0)}.`;
  const setting = isFull ? 'free some space, or lower disk.minFreeGb' : 'raise disk.budgetGb';
  return [
    {
      name: 'disk',
      status: 'missing',
      essential: true,
      detail: `${cause} Worktrees take ${size(use.worktrees)}, and archives ${size(use.archives)}.`,
      nextStep: `Run \`slipway sweep --older-than 0s\` and settle the holds that it lists; or ${setting} in runner.yml and restart.`,
    },
  ];
}
