import type { Ticket } from '@slipway/contract/api/tickets';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Failure } from '../../components/callout.tsx';
import { useCan } from '../../lib/session.tsx';
import { Section } from '../tickets/facts.tsx';
import { openCampaignsQuery, useMoveTicket } from './api.ts';
import { canWait } from './can-wait.ts';
import { CampaignOptions } from './relation-fields.tsx';

export function TicketCampaign({ ticket }: { ticket: Ticket }) {
  const { key, project, campaign, run } = ticket;
  const isMovable = useCan('member') && canWait(ticket) && !run?.startedAt;
  const { data: campaigns = [] } = useQuery({ ...openCampaignsQuery(project), enabled: isMovable });
  const move = useMoveTicket(key);
  const hasChoice = isMovable && campaigns.length > 0;
  if (!campaign && !hasChoice) return null;

  return (
    <Section title="Campaign">
      {campaign && (
        <Link to="/campaigns/$name" params={{ name: campaign }} className="link block">
          {campaign}
        </Link>
      )}
      {hasChoice && (
        <select
          aria-label="Move to a campaign"
          className="control"
          value={(move.isPending ? move.variables : campaign) ?? ''}
          onChange={({ target }) => move.mutate(target.value || null)}
        >
          <CampaignOptions campaigns={campaigns} />
        </select>
      )}
      <Failure error={move.error} />
    </Section>
  );
}
