import type { Runner } from '@slipway/contract/api/runners';
import type { Ticket } from '@slipway/contract/api/tickets';
import { needOf } from '@slipway/contract/ticket-needs';
import { Link } from '@tanstack/react-router';
import { FileDiff } from 'lucide-react';
import { buttonClass } from '../../components/button.tsx';
import { Only } from '../../lib/session.tsx';
import { ReplyForm } from '../tickets/reply-form.tsx';
import { FailedOutput } from '../tickets/run-report.tsx';
import { needsYou } from '../tickets/states.ts';
import { ActionButtons, useTicketActions } from '../tickets/ticket-actions.tsx';
import { needLabels } from '../tickets/ticket-note.ts';
import { TicketStatus } from '../tickets/ticket-status.tsx';
import { InboxCard } from './inbox-card.tsx';

export function InboxItem({ ticket, runners }: { ticket: Ticket; runners: Runner[] }) {
  const { key, title, project, updatedAt, findings, run } = ticket;
  const { actions, feedback } = useTicketActions(ticket, runners);
  const need = needOf(ticket) ?? 'question';
  const failedCheck = need === 'failure' ? run?.checks.find(({ passed }) => !passed) : undefined;
  return (
    <InboxCard
      ticketKey={key}
      title={title}
      kind={needLabels[need]}
      tone={need === 'failure' ? 'bad' : 'warn'}
      place={project}
      at={updatedAt}
    >
      <div tabIndex={0} className="max-h-[60dvh] space-y-2 overflow-y-auto rounded-lg">
        <TicketStatus ticket={ticket} />
        {failedCheck && <FailedOutput output={failedCheck.output} />}
      </div>
      {feedback}
      <div className="flex flex-wrap items-end justify-end gap-2 empty:hidden">
        <Only role="member">
          {need !== 'blocker' && <ReplyForm ticket={ticket} className="min-w-0 grow basis-80" />}
        </Only>
        {findings.length > 0 && (
          <Link
            to="/tickets/$key"
            params={{ key }}
            search={{ column: needsYou.id, tab: 'changes' }}
            className={buttonClass()}
          >
            <FileDiff /> Changes
          </Link>
        )}
        <ActionButtons actions={actions.filter(({ label }) => label !== 'Assign')} />
      </div>
    </InboxCard>
  );
}
