import type { Worktree } from '@slipway/contract/api/worktrees';
import { infiniteQueryOptions, keepPreviousData, queryOptions, useMutation } from '@tanstack/react-query';
import { api, refresh } from '../../lib/api.ts';
import { isLongHeld } from './holds.ts';

const KEY = 'worktrees';
const SWEEPS_A_PAGE = 20;

/** A ticket that has moved has a worktree on each of its runners. */
export const nameOf = ({ ticket, runner }: Pick<Worktree, 'ticket' | 'runner'>): string => `${ticket}@${runner}`;

export const worktreesQuery = queryOptions({
  queryKey: [KEY, 'list'],
  queryFn: () => api('GET /worktrees', { query: {} }),
  // For whether a runner is online, and whether a ticket has ended.
  meta: { refreshOn: ['runners', 'ticket'] },
});

/** Those that only a person can free. */
export const longHeldWorktreesQuery = queryOptions({
  queryKey: [KEY, 'long-held'],
  queryFn: async () => (await api('GET /worktrees', { query: {} })).filter((one) => isLongHeld(one, Date.now())),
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
