import type { Ticket } from '@slipway/contract/api/tickets';
import { keepPreviousData, queryOptions } from '@tanstack/react-query';
import { api } from '../../lib/api.ts';

/** A diff can be megabytes, so it is read again only when a hand-off may have happened, not at every update. */
export const diffQuery = ({ key, head, run }: Ticket) =>
  queryOptions({
    queryKey: ['diff', key, head, run?.id, run?.state, (run?.phase === 'checks' || run?.phase === 'push') && run.phase],
    queryFn: () => api('GET /tickets/:key/diff', { params: { key } }),
    placeholderData: keepPreviousData,
    gcTime: 30_000,
  });
