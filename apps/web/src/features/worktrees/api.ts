import type { Worktree } from '@slipway/contract/api/worktrees';
import { infiniteQueryOptions, keepPreviousData, queryOptions, useMutation, useQuery } from '@tanstack/react-query';
import { api, refresh } from '../../lib/api.ts';
import { isLongHeld, isUninspected } from './holds.ts';

const KEY = 'worktrees';
const SWEEPS_A_PAGE = 20;

/** A ticket that has moved has a worktree on each of its runners. */
export const nameOf = ({ ticket, runner }: Pick<Worktree, 'ticket' | 'runner'>): string => `${ticket}@${runner}`;

const worktreesQuery = queryOptions({
  queryKey: [KEY, 'list'],
  queryFn: () => api('GET /worktrees', { query: {} }),
  // For whether a runner is online.
  meta: { refreshOn: ['runners'] },
});

/** A runner looks into a worktree only once it is due, so a page that finds unknown ones asks once. Reports follow. */
export function useWorktrees() {
  const query = useQuery(worktreesQuery);
  useQuery({
    queryKey: ['inspection'],
    queryFn: () => api('GET /worktrees', { query: { inspect: 'true' } }),
    enabled: query.data?.some((worktree) => worktree.online && isUninspected(worktree)) ?? false,
    gcTime: 0,
  });
  return query;
}

/** Those that only a person can free. */
export const longHeldWorktreesQuery = queryOptions({
  queryKey: [KEY, 'long-held'],
  queryFn: async () =>
    (await api('GET /worktrees', { query: { due: 'true' } })).filter((one) => isLongHeld(one, Date.now())),
});

export const archivesQuery = queryOptions({
  queryKey: [KEY, 'archives'],
  queryFn: () => api('GET /archives', { query: {} }),
  meta: { refreshOn: ['runners'] },
});

/** Not read again on an update: an inspection causes one, and a discard must match the list that a person has read. */
export const lossQuery = (key: string) =>
  queryOptions({
    queryKey: ['loss', key],
    queryFn: () => api('GET /worktrees/:key/loss', { params: { key } }),
    gcTime: 0,
  });

export const sweepsQuery = (runner: string | undefined, isEventful: boolean) =>
  infiniteQueryOptions({
    queryKey: [KEY, 'sweeps', runner, isEventful],
    queryFn: ({ pageParam: before }) =>
      api('GET /sweeps', { query: { runner, before, limit: SWEEPS_A_PAGE, eventful: isEventful ? 'true' : 'false' } }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page[SWEEPS_A_PAGE - 1]?.id,
    placeholderData: keepPreviousData,
  });

/** By the hour, so it is read when the page opens and after a sweep from here. */
export const diskHistoryQuery = (runner: string | undefined, days: number) =>
  queryOptions({
    queryKey: ['disk-history', runner, days],
    queryFn: () => api('GET /storage/history', { query: { runner, days } }),
    placeholderData: keepPreviousData,
    staleTime: 0,
  });

export const useWorktreeChange = <Input, Result>(mutationFn: (input: Input) => Promise<Result>) =>
  useMutation({ mutationFn, onSettled: () => void refresh([KEY]) });
