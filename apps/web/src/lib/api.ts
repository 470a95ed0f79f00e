import { createClient } from '@slipway/contract/client';
import { QueryClient, type QueryKey } from '@tanstack/react-query';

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
export async function refresh(queryKey: QueryKey): Promise<void> {
  // A read that is under way may have been answered before the change.
  await queryClient.cancelQueries({ queryKey });
  await queryClient.invalidateQueries({ queryKey });
}
