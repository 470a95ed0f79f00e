import type { Ticket } from '@slipway/contract/api/tickets';
import { TicketBlockers } from './ticket-blockers.tsx';
import { TicketCampaign } from './ticket-campaign.tsx';
import { TicketForecast } from './ticket-forecast.tsx';
import { TicketPaths } from './ticket-paths.tsx';

/** The sections of a ticket's page that are about other tickets. */
export function TicketRelations({ ticket }: { ticket: Ticket }) {
  return (
    <>
      <TicketForecast ticket={ticket} />
      <TicketCampaign ticket={ticket} />
      <TicketBlockers ticket={ticket} />
      <TicketPaths ticket={ticket} />
    </>
  );
}
