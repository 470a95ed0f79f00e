import type { RouteResponse } from '@slipway/contract/api/routes';
import type { Ticket, TicketState } from '@slipway/contract/api/tickets';
import type { InfiniteData, Query } from '@tanstack/react-query';
import { api, queryClient, refresh, refreshWhere } from '../../../lib/api.ts';
import { ticketQuery } from './get-ticket.ts';
import { LISTS, type ListKey } from './list-tickets.ts';

type ListData = InfiniteData<RouteResponse<'GET /tickets'>>;

const statesOf = ({ queryKey }: Query): TicketState[] => (queryKey as ListKey)[1];

/** However many tickets changed, this costs about one read for each list on screen. */
export async function refreshTickets(keys: string[]): Promise<void> {
  const known = keys
    .map((key) => ticketQuery(key).queryKey)
    .filter((queryKey) => queryClient.getQueryCache().find({ queryKey, exact: false }));
  await Promise.all([refreshLists(keys), ...known.map(refresh)]);
}

/** Why these tickets wait depends on the runners, and changes with no update of their own. */
export function refreshWaitingTickets(): Promise<void> {
  const canWait = (state: string | undefined): boolean => state === 'queued' || state === 'running';
  return refreshWhere((query) =>
    query.queryKey[0] === LISTS
      ? statesOf(query).some(canWait)
      : query.queryKey[0] === 'ticket' && canWait((query.state.data as Partial<Ticket> | undefined)?.state),
  );
}

async function refreshLists(keys: string[]): Promise<void> {
  const queryKey = [LISTS];
  // Lists that are not on screen are read afresh when they next are.
  await queryClient.invalidateQueries({ queryKey, type: 'inactive', refetchType: 'none' });
  const lists = queryClient.getQueryCache().findAll({ queryKey, type: 'active' });
  if (keys.length >= lists.length) return refresh(queryKey);

  const reads = keys.map((key) => api('GET /tickets/:key', { params: { key } }));
  const tickets = await Promise.all(reads).catch(() => undefined);
  await (tickets ? Promise.all(lists.map((list) => updateList(list, tickets))) : refresh(queryKey));
}

/** A ticket that stays in its list is replaced in place. Only a list that may gain or lose one is read again. */
async function updateList(list: Query, changed: Ticket[]): Promise<void> {
  const data = list.state.data as ListData | undefined;
  const shown = new Set(data?.pages.flatMap(({ items }) => items.map(({ key }) => key)));
  const hasMoves = changed.some(({ key, state }) => shown.has(key) !== statesOf(list).includes(state));
  const mayLoseOne = Object.keys((list.queryKey as ListKey)[2]).length > 0 && changed.some(({ key }) => shown.has(key));
  if (!data || hasMoves || mayLoseOne || list.state.fetchStatus !== 'idle') return refreshWhere((one) => one === list);

  const latest = (ticket: Ticket): Ticket => changed.find(({ key }) => key === ticket.key) ?? ticket;
  const pages = data.pages.map((page) => ({ ...page, items: page.items.map(latest) }));
  queryClient.setQueryData(list.queryKey, { ...data, pages });
}
