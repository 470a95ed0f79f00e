import type { Session } from '@slipway/contract/api/auth';
import { useMutation } from '@tanstack/react-query';
import { api, queryClient, sessionKey } from '../../lib/api.ts';

/** Nothing that one person has read stays for the next. */
function switchTo(session: Session | null): void {
  queryClient.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== sessionKey[0] });
  queryClient.setQueryData(sessionKey, session);
}

export const useSignIn = <Input>(mutationFn: (input: Input) => Promise<Session>) =>
  useMutation({ mutationFn, onSuccess: switchTo });

export const useSignOut = () =>
  useMutation({
    mutationFn: () => api('DELETE /session'),
    onSuccess: () => {
      switchTo(null);
      sessionStorage.clear();
    },
  });
