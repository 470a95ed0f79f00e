import type { Tracker } from '@slipway/contract/api/trackers';
import { infiniteQueryOptions, queryOptions, useMutation } from '@tanstack/react-query';
import { api, refresh } from '../../lib/api.ts';

export type TrackerParams = ReturnType<typeof paramsOf>;

export const paramsOf = ({ project, kind }: Pick<Tracker, 'project' | 'kind'>) => ({ name: project, kind });

export const trackersQuery = queryOptions({
  queryKey: ['trackers'],
  queryFn: () => api('GET /trackers', { query: {} }),
  // No update announces a poll that found nothing.
  refetchInterval: 30_000,
  refetchOnMount: 'always',
});

export const deliveriesQuery = (params: TrackerParams) =>
  infiniteQueryOptions({
    queryKey: ['trackers', params],
    queryFn: ({ pageParam: cursor }) =>
      api('GET /projects/:name/trackers/:kind/deliveries', { params, query: { cursor, limit: 20 } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    gcTime: 0,
  });

export const payloadQuery = (params: TrackerParams, id: number) =>
  queryOptions({
    queryKey: ['payload', id],
    queryFn: () => api('GET /projects/:name/trackers/:kind/deliveries/:id', { params: { ...params, id } }),
  });

export const useTrackerChange = <Input, Result>(mutationFn: (input: Input) => Promise<Result>) =>
  useMutation({ mutationFn, onSuccess: () => refresh(['trackers']) });
