import { useInfiniteQuery } from '@tanstack/react-query';
import { Loaded } from '../../components/loaded.tsx';
import { Page } from '../../components/page.tsx';
import { columnQuery } from '../../features/tickets/api/get-column.ts';
import { TicketCard } from '../../features/tickets/ticket-card.tsx';

export function InboxPage() {
  const column = { name: 'Needs you', states: ['needs_input', 'failed'] as ['needs_input', 'failed'], whenEmpty: '' };
  return (
    <Page title="Needs you">
      <Loaded query={useInfiniteQuery(columnQuery(column, undefined))}>
        {({ pages }) => (
          <ul className="space-y-2">
            {pages.flatMap(({ items }) => items.map((one) => <TicketCard key={one.key} ticket={one} showsProject />))}
          </ul>
        )}
      </Loaded>
    </Page>
  );
}
