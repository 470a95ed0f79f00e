import type { RouteRequest, RouteResponse } from '@slipway/contract/api/routes';
import type { Ticket } from '@slipway/contract/api/tickets';
import type { TicketRow } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { findProject } from '../projects/view.ts';
import { writeTable } from './write-table.ts';

const PAGE_ROWS = 500;

const COLUMNS: Record<string, (ticket: TicketRow) => string | null | undefined> = {
  'Slipway key': ({ key }) => key,
  'External key': ({ externalKey }) => externalKey,
  Title: ({ title }) => title,
  Description: ({ body }) => body,
  State: ({ state }) => state,
  Priority: ({ priority }) => priority,
  Labels: ({ labels }) => labels.join(', '),
  URL: ({ externalUrl }) => externalUrl,
  Branch: ({ branch }) => branch,
  'Pull request': ({ pullRequest }) => (pullRequest as Ticket['pullRequest'])?.url,
  'Cost (USD)': ({ costUsd }) => costUsd.toFixed(2),
  Created: ({ createdAt }) => createdAt.toISOString(),
  Updated: ({ updatedAt }) => updatedAt.toISOString(),
};

export async function exportTickets(
  context: Context,
  { project, separator, cursor }: RouteRequest<'GET /export'>['query'],
): Promise<RouteResponse<'GET /export'>> {
  const { id: projectId } = await findProject(context, project);
  const tickets = await context.db.ticket.findMany({
    where: { projectId, id: { gt: Number(cursor ?? 0) } },
    orderBy: { id: 'asc' },
    take: PAGE_ROWS,
  });
  const rows = tickets.map((ticket) => Object.values(COLUMNS).map((cellOf) => cellOf(ticket) ?? ''));
  return {
    text: writeTable(cursor ? rows : [Object.keys(COLUMNS), ...rows], separator, !cursor),
    count: rows.length,
    nextCursor: rows.length === PAGE_ROWS ? String(tickets.at(-1)?.id) : null,
  };
}
