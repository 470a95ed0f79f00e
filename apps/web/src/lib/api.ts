import type { LiveUpdate } from '@slipway/contract/api/live';
import { createClient } from '@slipway/contract/client';
import { QueryClient, type QueryFilters, type QueryKey } from '@tanstack/react-query';

declare module '@tanstack/react-query' {
  interface Register {
    /** The live updates after which a query is read again, besides the one that its key starts with. */
    queryMeta: { refreshOn?: LiveUpdate['type'][] };
  }
}

export const queryClient = new QueryClient({
  defaultOptions: {
    // Live updates say when data is stale, and a reconnection reads everything again. A server on loopback answers
    // even when the browser counts itself offline.
    queries: { staleTime: Infinity, retry: false, networkMode: 'always' },
    mutations: { networkMode: 'always' },
  },
});

/** Holds null while nobody is signed in. */
export const sessionKey = ['session'];

export const api = createClient({
  url: '',
  fetch: async (url, init) => {
    const response = await fetch(url, init);
    if (response.status === 401) queryClient.setQueryData(sessionKey, null);
    return response;
  },
});

/** Reads again what is on screen, and marks the rest as stale. */
export const refresh = (queryKey: QueryKey): Promise<void> => refreshMatching({ queryKey });

export const refreshWhere = (predicate: QueryFilters['predicate']): Promise<void> => refreshMatching({ predicate });

async function refreshMatching(filters: QueryFilters): Promise<void> {
  // A read that is under way may have been answered before the change.
  await queryClient.cancelQueries(filters);
  await queryClient.invalidateQueries(filters);
}
