import type { Ticket } from '@slipway/contract/api/tickets';
import { Link } from '@tanstack/react-router';
import { Ban, ChevronRight, GitBranch, GitPullRequestArrow, Play, RotateCw, Square } from 'lucide-react';
import { useState } from 'react';
import { Button, buttonClass } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { ExternalLink } from '../../components/external-link.tsx';
import { Elapsed } from '../../components/time.tsx';
import { phaseLabels } from '../../lib/format.ts';
import { useCan } from '../../lib/session.tsx';
import { useTicketAction } from './api/change-ticket.ts';
import { StateBadge } from './state-icon.tsx';
import { actionsByState } from './states.ts';

const actionLooks = {
  start: { label: 'Start', Icon: Play, variant: 'primary' },
  retry: { label: 'Retry', Icon: RotateCw, variant: 'primary' },
  cancel: { label: 'Cancel', Icon: Square, variant: 'secondary' },
  decline: { label: 'Decline', Icon: Ban, variant: 'secondary' },
} as const;

function pullRequestLabel({ state, draft, number }: NonNullable<Ticket['pullRequest']>): string {
  const kind = { open: draft ? 'Draft' : 'Open', merged: 'Merged', closed: 'Closed' }[state];
  return `${kind} pull request #${number}`;
}

export function TicketHeader({ ticket }: { ticket: Ticket }) {
  const { key, state, run, pullRequest } = ticket;
  const action = useTicketAction(key);
  const actions = useCan('member') ? actionsByState[state] : [];
  const [isDeclining, setIsDeclining] = useState(false);
  const decline = (): void => {
    setIsDeclining(false);
    action.mutate('decline');
  };

  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 grow basis-96 space-y-1">
          <p className="flex items-center gap-1 text-xs text-muted">
            <Link to="/" search={{ project: ticket.project }} className="truncate hover:text-ink">
              {ticket.project}
            </Link>
            <ChevronRight />
            <span className="shrink-0">{key}</span>
          </p>
          <h1
            dir="auto"
            title={ticket.title}
            className="line-clamp-2 text-lg leading-snug font-semibold tracking-tight sm:text-xl"
          >
            {ticket.title}
          </h1>
          <div className="flex items-center gap-2.5 text-xs text-muted">
            <span role="status" aria-label="State" className="flex">
              <StateBadge state={state} />
            </span>
            {state === 'running' && run?.startedAt && (
              <span className="shrink-0">
                {run.phase ? phaseLabels[run.phase] : 'Starting'} · <Elapsed since={run.startedAt} />
              </span>
            )}
            <span className="flex min-w-0 items-center gap-1">
              <GitBranch />
              <code className="truncate">{ticket.branch}</code>
              <CopyButton text={ticket.branch} label="Copy the branch name" />
            </span>
          </div>
        </div>
        <div className="flex flex-wrap gap-2 empty:hidden">
          {actions.map((name) => {
            const { label, Icon, variant } = actionLooks[name];
            return (
              <Button
                key={name}
                variant={variant}
                disabled={action.isPending}
                onClick={() => (name === 'decline' ? setIsDeclining(true) : action.mutate(name))}
              >
                <Icon /> {label}
              </Button>
            );
          })}
          {pullRequest && (
            <ExternalLink
              href={pullRequest.url}
              className={buttonClass(state === 'in_review' ? 'primary' : 'secondary')}
            >
              <GitPullRequestArrow /> {pullRequestLabel(pullRequest)}
            </ExternalLink>
          )}
        </div>
      </div>
      <Failure error={action.error} />
      {isDeclining && (
        <Dialog title={`Decline ${key}?`} onClose={() => setIsDeclining(false)}>
          <p className="text-muted">
            This ends the ticket{pullRequest?.state === 'open' && ' and closes its pull request'}. It cannot be run
            again.
          </p>
          <div className="mt-4 flex justify-end gap-2">
            <Button data-autofocus onClick={() => setIsDeclining(false)}>
              Keep it
            </Button>
            <Button variant="primary" onClick={decline}>
              Decline ticket
            </Button>
          </div>
        </Dialog>
      )}
    </div>
  );
}
