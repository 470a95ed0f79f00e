import type { DiskUse } from '@slipway/contract/retention';
import { queryOptions } from '@tanstack/react-query';
import { api } from './api.ts';

export const storageQuery = queryOptions({
  queryKey: ['worktrees', 'storage'],
  queryFn: () => api('GET /storage'),
});

/** What Slipway keeps on a disk. */
export const diskParts = [
  { key: 'clones', label: 'Clones', color: 'var(--color-muted)' },
  { key: 'layers', label: 'Layers', color: 'var(--color-merged)' },
  { key: 'spares', label: 'Spares', color: 'var(--color-good)' },
  { key: 'archives', label: 'Archives', color: 'var(--color-amber)' },
  { key: 'worktrees', label: 'Worktrees', color: 'var(--color-accent)' },
] as const;

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const usedBytes = (use: DiskUse): number => sum(diskParts.map(({ key }) => use[key]));

export function formatBytes(bytes: number): string {
  const power = [1, 2, 3, 4].findLast((one) => bytes >= 0.9995 * 1000 ** one) ?? 0;
  const value = bytes / 1000 ** power;
  return `${Number(value.toFixed(value < 100 && power > 0 ? 1 : 0))} ${['B', 'kB', 'MB', 'GB', 'TB'][power]}`;
}
