import type { Ticket } from '@slipway/contract/api/tickets';
import { Callout } from '../../components/callout.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { Findings } from './findings.tsx';

/** Why the ticket is not moving, and what a person can do about it. */
export function TicketStatus({ ticket }: { ticket: Ticket }) {
  const { state, error, waiting, findings, answer } = ticket;
  const needsInput = state === 'needs_input';
  const needsApproval = needsInput && findings.length > 0;
  if (!error && !waiting && !needsInput) return null;

  return (
    <section aria-label="Next step" tabIndex={0} className="max-h-[32dvh] space-y-2 overflow-y-auto rounded-lg">
      {error && <Callout tone="bad" message={error.message} nextStep={error.nextStep} />}
      {needsApproval && <Findings ticket={ticket} />}
      {!needsApproval && (waiting || needsInput) && (
        <Callout
          tone={needsInput ? 'warn' : 'muted'}
          message={waiting?.message ?? 'The agent waits for you.'}
          nextStep={waiting?.nextStep ?? 'Reply to start another run, or decline the ticket.'}
        >
          {needsInput && answer && <Markdown text={answer} />}
        </Callout>
      )}
    </section>
  );
}
