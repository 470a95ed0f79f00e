import { queryOptions, useMutation } from '@tanstack/react-query';
import { api, queryClient, sessionKey } from '../../lib/api.ts';

export const sessionQuery = queryOptions({
  queryKey: sessionKey,
  queryFn: (): Promise<{ user: string } | null> => api('GET /session'),
  // A sign-in link usually opens in another tab.
  refetchOnWindowFocus: ({ state }) => (state.data ? false : 'always'),
});

export const useSignIn = () =>
  useMutation({
    mutationFn: (code: string) =>
      api('POST /session', { body: { code } }).catch((refusal: unknown) =>
        // People open the same link twice, and are then still signed in from the first time.
        api('GET /session').catch(() => Promise.reject(refusal)),
      ),
    onSuccess: (session) => queryClient.setQueryData(sessionKey, session),
  });

export const useSignOut = () =>
  useMutation({
    mutationFn: () => api('DELETE /session'),
    onSuccess: () => {
      queryClient.setQueryData(sessionKey, null);
      queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== sessionKey[0] });
      sessionStorage.clear();
    },
  });
