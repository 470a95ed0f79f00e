import type { Ticket } from '@slipway/contract/api/tickets';
import { campaignBranchOf } from '@slipway/contract/relation-text';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate, useParams, useSearch } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { lazy, Suspense, useEffect, type ReactNode } from 'react';
import { Callout } from '../../components/callout.tsx';
import { Loaded, Loading } from '../../components/loaded.tsx';
import { PageTitle } from '../../components/page.tsx';
import { TicketRelations } from '../../features/campaigns/ticket-relations.tsx';
import { runnersQuery } from '../../features/runners/get-runners.ts';
import { ticketQuery } from '../../features/tickets/api/get-ticket.ts';
import { Evidence } from '../../features/tickets/evidence.tsx';
import { focusReply, ReplyForm } from '../../features/tickets/reply-form.tsx';
import { RunSteps } from '../../features/tickets/run-steps.tsx';
import { TicketDetails } from '../../features/tickets/ticket-details.tsx';
import { TicketHeader } from '../../features/tickets/ticket-header.tsx';
import { hasStatus, TicketStatus } from '../../features/tickets/ticket-status.tsx';
import { Transcript } from '../../features/transcript/transcript.tsx';
import { Only } from '../../lib/session.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { useIsWide } from '../../lib/use-is-wide.ts';

const DiffView = lazy(() => import('../../features/diff/diff-view.tsx'));

const tabs = [
  { label: 'Conversation', tab: undefined },
  { label: 'Changes', tab: 'changes' },
  { label: 'Evidence', tab: 'evidence' },
  { label: 'Details', tab: 'details' },
] as const;
type Tab = (typeof tabs)[number]['tab'];

function Tabs({ ticketKey: key, tab }: { ticketKey: string; tab: Tab }) {
  const search = useSearch({ from: '/app/tickets/$key' });
  const navigate = useNavigate();
  const linkTo = (next: Tab) =>
    ({ to: '/tickets/$key', params: { key }, search: { ...search, tab: next }, replace: true }) as const;
  useShortcuts(Object.fromEntries(tabs.map((item, index) => [index + 1, () => void navigate(linkTo(item.tab))])));
  return (
    <nav aria-label="Ticket" className="mt-1 flex gap-4 border-b sm:gap-5 px-3 sm:px-5">
      {tabs.map((item) => (
        <Link
          key={item.label}
          {...linkTo(item.tab)}
          activeOptions={{ explicitUndefined: true }}
          className={clsx(
            '-mb-px border-b-2 py-2 font-medium',
            item.tab === tab ? 'border-ink' : 'border-transparent text-muted hover:text-ink',
            item.tab === 'details' && tab !== 'details' && 'xl:hidden',
          )}
        >
          {item.label}
        </Link>
      ))}
    </nav>
  );
}

/** Takes the room that it is given, and scrolls within it. */
function Pane({ children }: { children: ReactNode }) {
  return (
    <div className="relative min-w-0 flex-1">
      <div tabIndex={0} className="inset-0 overflow-y-auto md:absolute">
        {children}
      </div>
    </div>
  );
}

function NextStep({ ticket }: { ticket: Ticket }) {
  const isOnlyPushed = ticket.state === 'in_review' && !ticket.pullRequest && !ticket.waiting;
  if (!hasStatus(ticket) && !isOnlyPushed) return null;
  return (
    <section aria-label="Next step" tabIndex={0} className="space-y-2 overflow-y-auto rounded-lg sm:max-h-[36dvh]">
      <TicketStatus ticket={ticket} />
      {isOnlyPushed && (
        <Callout
          tone="muted"
          message={`The branch is pushed. Read the changes, then merge it${ticket.campaign ? ` into ${campaignBranchOf(ticket.campaign)}` : ''} with git.`}
        />
      )}
    </section>
  );
}

function TicketView({ ticket }: { ticket: Ticket }) {
  const search = useSearch({ from: '/app/tickets/$key' });
  const tab = tabs.find((item) => item.tab === search.tab)?.tab;
  const { data: runners = [] } = useQuery(runnersQuery);
  const isWide = useIsWide('xl');
  const isSplit = isWide && tab === 'changes';
  useShortcuts({ r: () => focusReply(document) });

  const details = (
    <Pane>
      <TicketDetails ticket={ticket}>
        <TicketRelations ticket={ticket} />
      </TicketDetails>
    </Pane>
  );
  const reply = (
    <Only role="member">
      <ReplyForm ticket={ticket} className="sticky bottom-0 z-10 border-t bg-surface p-2.5 sm:px-5" />
    </Only>
  );
  return (
    <div className="flex flex-1 bg-surface">
      <PageTitle>{`${ticket.key} ${ticket.title}`}</PageTitle>
      <div className="flex min-w-0 flex-1 flex-col">
        <div className="space-y-2.5 px-3 pt-2 sm:px-5 sm:pt-3">
          <TicketHeader ticket={ticket} runners={runners} />
          {ticket.run && <RunSteps run={ticket.run} />}
          <NextStep ticket={ticket} />
        </div>
        <Tabs ticketKey={ticket.key} tab={tab} />
        <div className="flex min-h-80 flex-1">
          {(tab === undefined || isSplit) && (
            <div className={clsx('flex min-w-0 flex-col', isSplit ? 'w-[30%] shrink-0 border-r' : 'flex-1')}>
              <Transcript ticket={ticket} />
              {isSplit && reply}
            </div>
          )}
          {tab === 'changes' && (
            <div className="flex min-w-0 flex-1 flex-col">
              <Suspense fallback={<Loading />}>
                <DiffView ticket={ticket} />
              </Suspense>
            </div>
          )}
          {tab === 'evidence' && (
            <Pane>
              <Evidence ticket={ticket} />
            </Pane>
          )}
          {tab === 'details' && details}
        </div>
        {!isSplit && reply}
      </div>
      {isWide && !isSplit && tab !== 'details' && (
        <aside aria-label="About this ticket" className="flex w-80 shrink-0 border-l bg-page">
          {details}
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
