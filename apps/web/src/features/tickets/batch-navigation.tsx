import type { Ticket } from '@slipway/contract/api/tickets';
import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { ChevronDown, ChevronUp } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { useCommands } from '../../lib/commands.ts';
import { neighboursQuery } from './api/list-tickets.ts';
import { readFilter } from './board-search.ts';
import { columns, needsYou } from './states.ts';

/** Steps through the column that the ticket was opened from, even once the ticket has left it. */
export function BatchNavigation({ ticket }: { ticket: Ticket }) {
  const search = useSearch({ from: '/app/tickets/$key' });
  const navigate = useNavigate();
  const [opened] = useState(ticket.state);
  const column =
    columns.find(({ id }) => id === search.column) ?? columns.find(({ states }) => states.includes(opened)) ?? needsYou;
  const { data } = useQuery(neighboursQuery(ticket.key, column, readFilter(search)));

  const steps = [
    { label: `Previous in ${column.name}`, keys: 'p', key: data?.previous, Icon: ChevronUp },
    { label: `Next in ${column.name}`, keys: 'n', key: data?.next, Icon: ChevronDown },
  ].map(({ key, ...step }) => ({
    ...step,
    isThere: Boolean(key),
    run: () => {
      if (key) void navigate({ to: '/tickets/$key', params: { key }, search: { ...search, column: column.id } });
    },
  }));
  useCommands(steps.filter(({ isThere }) => isThere));

  return steps.map(({ label, keys, Icon, isThere, run }) => (
    <Button
      key={keys}
      variant="quiet"
      aria-label={label}
      aria-keyshortcuts={keys}
      title={`${label} (${keys.toUpperCase()})`}
      disabled={!isThere}
      className="h-6! px-1.5! disabled:opacity-35!"
      onClick={run}
    >
      <Icon />
    </Button>
  ));
}
