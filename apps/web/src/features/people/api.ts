import { infiniteQueryOptions, queryOptions, useMutation } from '@tanstack/react-query';
import { api, refresh } from '../../lib/api.ts';

const peopleKey = ['people'];

export const peopleQuery = queryOptions({ queryKey: [...peopleKey, 'list'], queryFn: () => api('GET /people') });

export const invitationsQuery = queryOptions({
  queryKey: [...peopleKey, 'invitations'],
  queryFn: () => api('GET /invitations'),
});

export const tokensQuery = queryOptions({
  queryKey: [...peopleKey, 'tokens'],
  queryFn: () => api('GET /tokens'),
  // No update announces a token's use.
  refetchOnMount: 'always',
});

export const auditQuery = (person: string | undefined) =>
  infiniteQueryOptions({
    queryKey: ['audit', person],
    queryFn: ({ pageParam: cursor }) => api('GET /audit', { query: { cursor, person } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    gcTime: 0,
  });

export const usePeopleChange = <Input, Result>(mutationFn: (input: Input) => Promise<Result>) =>
  useMutation({ mutationFn, onSuccess: () => refresh(peopleKey) });
