import type { Ticket } from '@slipway/contract/api/tickets';
import { Callout } from '../../components/callout.tsx';
import { Markdown } from '../../components/markdown.tsx';
import { Findings } from './findings.tsx';

/** Why the ticket is not moving, and what a person can do about it. */
export function TicketStatus({ ticket }: { ticket: Ticket }) {
  const { state, error, waiting, findings, answer } = ticket;
  const needsInput = state === 'needs_input';
  const needsApproval = (needsInput || state === 'failed') && findings.length > 0;
  const isOnlyPushed = state === 'in_review' && !ticket.pullRequest && !waiting;
  if (!error && !waiting && !needsInput && !isOnlyPushed) return null;

  return (
    <section aria-label="Next step" tabIndex={0} className="space-y-2 overflow-y-auto rounded-lg sm:max-h-[36dvh]">
      {error && <Callout tone="bad" message={error.message} nextStep={error.nextStep} />}
      {isOnlyPushed && (
        <Callout
          tone="muted"
          message="The branch is pushed."
          nextStep="Read the changes, then merge the branch with git. Slipway notices the merge."
        />
      )}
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
