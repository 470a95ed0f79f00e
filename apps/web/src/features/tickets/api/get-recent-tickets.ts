import { queryOptions } from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';

/** Live updates pass this by, so it is read each time that it is shown. */
export const recentTicketsQuery = queryOptions({
  queryKey: ['recent-tickets'],
  queryFn: () => api('GET /tickets', { query: { limit: 100 } }),
  refetchOnMount: 'always',
});
