import type { Runner } from '@slipway/contract/api/runners';
import type { Ticket } from '@slipway/contract/api/tickets';
import { Link } from '@tanstack/react-router';
import { FileDiff } from 'lucide-react';
import { Badge } from '../../components/badge.tsx';
import { buttonClass } from '../../components/button.tsx';
import { Age } from '../../components/time.tsx';
import { Only } from '../../lib/session.tsx';
import { ReplyForm } from '../tickets/reply-form.tsx';
import { FailedOutput } from '../tickets/run-report.tsx';
import { needsYou } from '../tickets/states.ts';
import { ActionButtons, useTicketActions } from '../tickets/ticket-actions.tsx';
import { needLabels, needOf } from '../tickets/ticket-note.ts';
import { TicketStatus } from '../tickets/ticket-status.tsx';

export function InboxItem({ ticket, runners }: { ticket: Ticket; runners: Runner[] }) {
  const { key, title, project, updatedAt, findings, run } = ticket;
  const { actions, feedback } = useTicketActions(ticket, runners);
  const need = needOf(ticket) ?? 'question';
  const failedCheck = need === 'failure' ? run?.checks.find(({ passed }) => !passed) : undefined;
  const page = { to: '/tickets/$key', params: { key } } as const;
  return (
    <li
      aria-label={key}
      className="card scroll-m-4 space-y-2.5 p-3 -outline-offset-1 outline-accent has-[[data-card]:focus-visible]:outline-2 sm:p-4"
    >
      <div className="space-y-1">
        <p className="flex items-center gap-2 text-xs text-muted">
          <Badge tone={need === 'failure' ? 'bad' : 'warn'}>{needLabels[need]}</Badge>
          <span className="min-w-0 flex-1 truncate">
            {key} · {project}
          </span>
          <Age at={updatedAt} />
        </p>
        <h2 dir="auto" className="line-clamp-2 text-[15px] font-semibold">
          <Link
            {...page}
            data-card={key}
            search={{ column: needsYou.id }}
            className="scroll-mt-16 scroll-mb-64 outline-none hover:underline"
          >
            {title}
          </Link>
        </h2>
      </div>
      <div className="space-y-2">
        <TicketStatus ticket={ticket} />
        {failedCheck && <FailedOutput output={failedCheck.output} />}
      </div>
      {feedback}
      <div className="flex flex-wrap items-end justify-end gap-2 empty:hidden">
        <Only role="member">
          {need !== 'blocker' && <ReplyForm ticket={ticket} className="min-w-0 grow basis-80" />}
        </Only>
        {findings.length > 0 && (
          <Link {...page} search={{ column: needsYou.id, tab: 'changes' }} className={buttonClass()}>
            <FileDiff /> Changes
          </Link>
        )}
        <ActionButtons actions={actions.filter(({ label }) => label !== 'Assign')} />
      </div>
    </li>
  );
}
