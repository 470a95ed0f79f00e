import type { Ticket } from '@slipway/contract/api/tickets';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { lazy, Suspense, useEffect } from 'react';
import { Loaded, Loading } from '../../components/loaded.tsx';
import { PageTitle } from '../../components/page.tsx';
import { ticketQuery } from '../../features/tickets/api/get-ticket.ts';
import { ReplyForm } from '../../features/tickets/reply-form.tsx';
import { TicketDetails } from '../../features/tickets/ticket-details.tsx';
import { TicketHeader } from '../../features/tickets/ticket-header.tsx';
import { TicketStatus } from '../../features/tickets/ticket-status.tsx';
import { Transcript } from '../../features/transcript/transcript.tsx';
import { Only } from '../../lib/session.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';

const DiffView = lazy(() => import('../../features/diff/diff-view.tsx'));

const tabs = [
  { label: 'Conversation', tab: undefined },
  { label: 'Changes', tab: 'changes' },
  { label: 'Details', tab: 'details' },
] as const;

function TicketView({ ticket }: { ticket: Ticket }) {
  const { tab } = useSearch({ from: '/app/tickets/$key' });
  const navigate = useNavigate();
  const linkTo = (next: typeof tab) =>
    ({ to: '/tickets/$key', params: { key: ticket.key }, search: { tab: next }, replace: true }) as const;
  useShortcuts({ 1: () => void navigate(linkTo(undefined)), 2: () => void navigate(linkTo('changes')) });

  return (
    <div className="flex flex-1 bg-surface">
      <PageTitle>{`${ticket.key} ${ticket.title}`}</PageTitle>
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="space-y-3 px-3 pt-3 sm:px-5 sm:pt-4">
          <TicketHeader ticket={ticket} />
          <TicketStatus ticket={ticket} />
        </div>
        <nav aria-label="Ticket" className="mt-1 flex gap-5 border-b px-3 sm:px-5">
          {tabs.map((item) => (
            <Link
              key={item.label}
              {...linkTo(item.tab)}
              activeOptions={{ explicitUndefined: true }}
              className={clsx(
                '-mb-px border-b-2 py-2 font-medium',
                item.tab === tab ? 'border-ink' : 'border-transparent text-muted hover:text-ink',
                item.tab === 'details' && tab !== 'details' && 'lg:hidden',
              )}
            >
              {item.label}
            </Link>
          ))}
        </nav>
        <div className="flex min-h-80 flex-1 flex-col">
          {tab === undefined && <Transcript ticket={ticket} />}
          {tab === 'details' && <TicketDetails ticket={ticket} />}
          <Suspense fallback={<Loading />}>{tab === 'changes' && <DiffView ticket={ticket} />}</Suspense>
        </div>
        <Only role="member">
          <ReplyForm ticket={ticket} />
        </Only>
      </div>
      {tab !== 'details' && (
        <aside aria-label="About this ticket" className="relative w-80 shrink-0 border-l bg-page max-lg:hidden">
          <div tabIndex={0} className="absolute inset-0 overflow-y-auto">
            <TicketDetails ticket={ticket} />
          </div>
        </aside>
      )}
    </div>
  );
}

export function TicketPage() {
  const { key } = useParams({ from: '/app/tickets/$key' });
  const navigate = useNavigate();
  const query = useQuery(ticketQuery(key));
  // Live updates name a ticket by its key as the server spells it.
  const spelled = query.data?.key ?? key;
  useEffect(() => {
    if (spelled !== key) void navigate({ to: '/tickets/$key', params: { key: spelled }, search: true, replace: true });
  }, [key, spelled, navigate]);
  return <Loaded query={query}>{(ticket) => <TicketView key={ticket.key} ticket={ticket} />}</Loaded>;
}
