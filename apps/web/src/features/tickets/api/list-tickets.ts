import type { TicketFilter, TicketState } from '@slipway/contract/api/tickets';
import { limits } from '@slipway/contract/limits';
import { infiniteQueryOptions, keepPreviousData, queryOptions, useQuery } from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';
import type { Column } from '../states.ts';

export type Filter = Omit<TicketFilter, 'state'>;
export type ListKey = readonly [typeof LISTS, TicketState[], Filter, number];

export const LISTS = 'ticket-list';

export const ticketListQuery = ({ states, order }: Column, filter: Filter, limit = 20) =>
  infiniteQueryOptions({
    queryKey: [LISTS, states, filter, limit] satisfies ListKey,
    queryFn: ({ pageParam: cursor }) =>
      api('GET /tickets', { query: { ...filter, state: states, order, cursor, limit, bodies: 'false' } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor ?? undefined,
    placeholderData: keepPreviousData,
  });

export const countsQuery = (filter: Filter) =>
  queryOptions({
    queryKey: ['ticket-counts', filter],
    queryFn: () => api('GET /ticket-counts', { query: filter }),
    placeholderData: keepPreviousData,
    meta: { refreshOn: ['ticket', 'projects'] },
  });

/** `isMore` if the server stopped counting. */
export function useCount({ states }: Column, filter: Filter): { count: number; isMore: boolean } | undefined {
  const { data } = useQuery(countsQuery(filter));
  if (!data) return undefined;
  const counts = states.map((state) => data[state] ?? 0);
  return { count: counts.reduce((sum, count) => sum + count), isMore: counts.includes(limits.countedTickets) };
}

export const neighboursQuery = (key: string, { states, order }: Column, filter: Filter) =>
  queryOptions({
    queryKey: ['neighbours', key, states, filter],
    queryFn: () => api('GET /tickets/:key/neighbours', { params: { key }, query: { ...filter, state: states, order } }),
    meta: { refreshOn: ['ticket'] },
  });

/** Live updates pass this by, so it is read each time that it is shown. */
export const foundTicketsQuery = (words: string) =>
  queryOptions({
    queryKey: ['found-tickets', words],
    queryFn: () =>
      api('GET /tickets', { query: { q: words.slice(0, limits.searchCharacters), limit: 20, bodies: 'false' } }),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
