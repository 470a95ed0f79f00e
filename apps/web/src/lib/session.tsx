import type { Session } from '@slipway/contract/api/auth';
import { hasRole, type Role } from '@slipway/contract/roles';
import { queryOptions, useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api, sessionKey } from './api.ts';

export const sessionQuery = queryOptions({
  queryKey: sessionKey,
  queryFn: (): Promise<Session | null> => api('GET /session'),
  meta: { refreshOn: ['people'] },
  // A sign-in link usually opens in another tab.
  refetchOnWindowFocus: ({ state }) => (state.data ? false : 'always'),
});

/** Only decides what to show. The server decides what is allowed. */
export function useCan(role: Role): boolean {
  const { data: session } = useQuery(sessionQuery);
  return session ? hasRole(session, role) : false;
}

export function Only({ role, otherwise, children }: { role: Role; otherwise?: ReactNode; children: ReactNode }) {
  return useCan(role) ? children : otherwise;
}
