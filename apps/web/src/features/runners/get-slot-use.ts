import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import { useEffect } from 'react';
import { api, refresh } from '../../lib/api.ts';
import { batched } from '../../lib/batch.ts';
import { onLiveUpdate } from '../../lib/live.ts';

const KEY = 'slot-use';
/** A busy fleet changes many times a second, and these reads go over every run of the range. */
const PAUSE_MS = 2000;

export const slotUseQuery = (hours: number) =>
  queryOptions({
    queryKey: [KEY, hours],
    queryFn: () => api('GET /slot-use', { query: { hours } }),
    placeholderData: keepPreviousData,
    // Time passes with no update.
    staleTime: 0,
  });

export const slotRunsQuery = (name: string, hours: number) =>
  queryOptions({
    queryKey: [KEY, hours, name],
    queryFn: () => api('GET /runners/:name/runs', { params: { name }, query: { hours } }),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });

const changed = batched<void>(() => refresh([KEY]), PAUSE_MS);

export function useLiveSlotUse(): void {
  useEffect(() => onLiveUpdate(({ type }) => type === 'runners' && changed()), []);
}
