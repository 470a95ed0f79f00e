import type { DiskUse } from '@slipway/contract/retention';
import { queryOptions } from '@tanstack/react-query';
import { api } from './api.ts';
import { sum } from './sum.ts';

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

export const usedBytes = (use: DiskUse): number => sum(diskParts.map(({ key }) => use[key]));
