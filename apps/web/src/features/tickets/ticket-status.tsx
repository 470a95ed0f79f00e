import type { Ticket } from '@slipway/contract/api/tickets';
import { needOf } from '@slipway/contract/ticket-needs';
import { Callout } from '../../components/callout.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { BlockerList } from '../campaigns/ticket-blockers.tsx';
import { Findings } from './findings.tsx';
import { PlanApproval } from './plan.tsx';

export const hasStatus = ({ state, error, waiting }: Ticket): boolean =>
  state === 'needs_input' || Boolean(error ?? waiting);

/** Why the ticket is not moving, and what a person can do about it. */
export function TicketStatus({ ticket }: { ticket: Ticket }) {
  const { error, waiting, findings, answer } = ticket;
  const need = needOf(ticket);
  const needsApproval = need !== undefined && findings.length > 0;
  return (
    <>
      {error && <Callout tone="bad" message={error.message} nextStep={error.nextStep} />}
      {needsApproval && <Findings ticket={ticket} />}
      {!needsApproval && (waiting || need === 'question') && (
        <Callout
          tone={need ? 'warn' : 'muted'}
          message={waiting?.message ?? 'The agent waits for your answer.'}
          // For these, the next step is right below.
          nextStep={
            need === 'plan' || need === 'blocker' || waiting?.code === 'question' ? undefined : waiting?.nextStep
          }
        >
          {((need === 'question' || waiting?.code === 'ci-unmended') && answer && <Markdown text={answer} />) ||
            (need === 'plan' && <PlanApproval ticketKey={ticket.key} />) ||
            (need === 'blocker' && <BlockerList ticket={ticket} />)}
        </Callout>
      )}
    </>
  );
}
