import type { Blocker } from '@slipway/contract/relations';
import { Link } from '@tanstack/react-router';
import { Badge } from '../../components/badge.tsx';
import { ExternalLink } from '../../components/external-link.tsx';

export function TicketLink({ ticketKey: key }: { ticketKey: string }) {
  return (
    <Link to="/tickets/$key" params={{ key }} className="link">
      {key}
    </Link>
  );
}

export function BlockerLink({ blocker: { key, isTicket, url } }: { blocker: Blocker }) {
  if (isTicket) return <TicketLink ticketKey={key} />;
  return (
    <ExternalLink href={url ?? undefined} className="link">
      {key}
    </ExternalLink>
  );
}

export function BlockerBadge({ blocker: { status, isTicket } }: { blocker: Blocker }) {
  if (status === 'done') return <Badge tone="merged">{isTicket ? 'Merged' : 'Done'}</Badge>;
  return status === 'dropped' ? <Badge tone="warn">Dropped</Badge> : <Badge>Open</Badge>;
}
