import type { CampaignTicket } from '@slipway/contract/api/campaigns';
import type { Blocker } from '@slipway/contract/relations';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { memo } from 'react';
import { StateBadge } from '../tickets/state-icon.tsx';
import { BlockerBadge, BlockerLink } from './blocker.tsx';

const CARD = 'card flex h-full flex-col gap-1 px-3 py-2';

/** The graph is drawn again whenever the pointer enters a card, and may have a thousand. */
export const TicketCard = memo(function TicketCard({ ticket }: { ticket: CampaignTicket }) {
  const { key, title, state, waiting, error, pullRequest, blockers, conflicts } = ticket;
  const warning = conflicts.length > 0 && `Will conflict with ${conflicts.map((one) => one.with).join(', ')}`;
  const note =
    warning ||
    ((error ?? waiting)?.message.replaceAll('`', '') ?? (pullRequest && `Pull request #${pullRequest.number}`));
  return (
    <Link to="/tickets/$key" params={{ key }} className={clsx(CARD, 'hover:border-line-strong')}>
      <span className="flex items-center justify-between gap-2">
        <span className="truncate text-xs text-muted">{key}</span>
        <StateBadge state={state} />
      </span>
      <span dir="auto" title={title} className="line-clamp-2 leading-snug font-medium">
        {title}
      </span>
      {/* On a wide screen the arrows say this. */}
      {blockers.length > 0 && waiting?.code !== 'blocked' && (
        <span className="text-xs text-muted md:sr-only">After {blockers.map((one) => one.key).join(', ')}</span>
      )}
      {note && (
        <span
          title={note}
          className={clsx('mt-auto text-xs max-md:line-clamp-3 md:truncate', warning ? 'text-warn' : 'text-muted')}
        >
          {note}
        </span>
      )}
    </Link>
  );
});

export function OutsideCard({ blocker }: { blocker: Blocker }) {
  return (
    <div className={clsx(CARD, 'border-dashed border-line-strong bg-transparent')}>
      <span className="flex items-center justify-between gap-2">
        <span className="truncate text-xs">
          <BlockerLink blocker={blocker} />
        </span>
        <BlockerBadge blocker={blocker} />
      </span>
      <span dir="auto" title={blocker.title} className="line-clamp-2 leading-snug">
        {blocker.title}
      </span>
      <span className="mt-auto text-xs text-muted">Outside this campaign</span>
    </div>
  );
}
