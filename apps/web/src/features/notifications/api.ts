import { infiniteQueryOptions, queryOptions, useMutation } from '@tanstack/react-query';
import { api, refresh } from '../../lib/api.ts';

const KEY = 'destinations';
const PAGE = 10;

export const destinationsQuery = queryOptions({ queryKey: [KEY], queryFn: () => api('GET /destinations') });

export const logQuery = (name: string) =>
  infiniteQueryOptions({
    queryKey: [KEY, name],
    queryFn: ({ pageParam: before }) =>
      api('GET /destinations/:name/notifications', { params: { name }, query: { before, limit: PAGE } }),
    initialPageParam: undefined as number | undefined,
    getNextPageParam: (page) => page[PAGE - 1]?.id,
  });

export const useDestinationChange = <Input, Result>(mutationFn: (input: Input) => Promise<Result>) =>
  useMutation({ mutationFn, onSettled: () => refresh([KEY]) });
