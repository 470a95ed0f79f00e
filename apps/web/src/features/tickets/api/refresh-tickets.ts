import type { RouteResponse } from '@slipway/contract/api/routes';
import type { Ticket } from '@slipway/contract/api/tickets';
import type { InfiniteData } from '@tanstack/react-query';
import { api, queryClient, refresh } from '../../../lib/api.ts';
import { columns, type Column } from '../states.ts';
import { columnKey } from './get-column.ts';
import { ticketQuery } from './get-ticket.ts';

type ColumnData = InfiniteData<RouteResponse<'GET /tickets'>>;

const BOARD = ['board'];

/** However many tickets changed, the board costs about one read for each column. */
export async function refreshTickets(keys: string[]): Promise<void> {
  const known = keys.map((key) => ticketQuery(key).queryKey).filter((queryKey) => queryClient.getQueryState(queryKey));
  await Promise.all([refreshBoard(keys), ...known.map(refresh)]);
}

/** Why these tickets wait depends on the runners, and changes with no update of their own. */
export async function refreshWaitingTickets(): Promise<void> {
  const canWait = (state: string | undefined): boolean => state === 'queued' || state === 'running';
  const tickets = queryClient
    .getQueriesData<Partial<Ticket>>({ queryKey: ['ticket'] })
    .filter(([, data]) => canWait(data?.state));
  const lists = columns.filter(({ states }) => states.some(canWait));
  await Promise.all([...tickets.map(([queryKey]) => queryKey), ...lists.map(columnKey)].map(refresh));
}

async function refreshBoard(keys: string[]): Promise<void> {
  // Boards that are not on screen are read afresh when they next are.
  await queryClient.invalidateQueries({ queryKey: BOARD, type: 'inactive', refetchType: 'none' });
  if (!queryClient.getQueryCache().find({ queryKey: BOARD, exact: false, type: 'active' })) return;
  if (keys.length >= columns.length) return refresh(BOARD);

  const reads = keys.map((key) => api('GET /tickets/:key', { params: { key } }));
  const tickets = await Promise.all(reads).catch(() => undefined);
  await (tickets ? Promise.all(columns.map((column) => updateColumn(column, tickets))) : refresh(BOARD));
}

/** A card that stays in its column is replaced in place. Only a column that gains or loses one is read again. */
async function updateColumn(column: Column, changed: Ticket[]): Promise<void> {
  const filters = { queryKey: columnKey(column), type: 'active' } as const;
  const shown = new Set(
    queryClient
      .getQueriesData<ColumnData>(filters)
      .flatMap(([, data]) => data?.pages.flatMap(({ items }) => items.map(({ key }) => key)) ?? []),
  );
  const hasMoves = changed.some(({ key, state }) => shown.has(key) !== column.states.includes(state));
  if (hasMoves || queryClient.isFetching(filters) > 0) return refresh(filters.queryKey);

  const latest = (ticket: Ticket): Ticket => changed.find(({ key }) => key === ticket.key) ?? ticket;
  queryClient.setQueriesData<ColumnData>(
    filters,
    (data) => data && { ...data, pages: data.pages.map((page) => ({ ...page, items: page.items.map(latest) })) },
  );
}
