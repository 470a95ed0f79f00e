import type { Runner } from '@slipway/contract/api/runners';
import type { Ticket } from '@slipway/contract/api/tickets';
import { Link } from '@tanstack/react-router';
import { ChevronRight, GitBranch, GitPullRequestArrow } from 'lucide-react';
import { Badge } from '../../components/badge.tsx';
import { buttonClass } from '../../components/button.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { ExternalLink } from '../../components/external-link.tsx';
import { Menu } from '../../components/menu.tsx';
import { Age } from '../../components/time.tsx';
import { useCommands } from '../../lib/commands.ts';
import { BatchNavigation } from './batch-navigation.tsx';
import { StateBadge } from './state-icon.tsx';
import { ActionButtons, useTicketActions } from './ticket-actions.tsx';

function pullRequestLabel({ state, draft, number }: NonNullable<Ticket['pullRequest']>): string {
  const kind = { open: draft ? 'Draft' : 'Open', merged: 'Merged', closed: 'Closed' }[state];
  return `${kind} pull request #${number}`;
}

export function TicketHeader({ ticket, runners }: { ticket: Ticket; runners: Runner[] }) {
  const { key, state, pullRequest, externalKey, externalUrl } = ticket;
  const { actions, feedback } = useTicketActions(ticket, runners);
  useCommands(actions.map((action) => ({ ...action, label: `${action.label} ${key}` })));

  return (
    <div className="space-y-2">
      <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 grow basis-96 space-y-1">
          <div className="flex items-center gap-1 text-xs text-muted">
            <Link to="/" search={{ project: ticket.project }} className="truncate hover:text-ink">
              {ticket.project}
            </Link>
            <ChevronRight />
            <span className="mr-1 shrink-0">{key}</span>
            {externalUrl && (
              <ExternalLink href={externalUrl} className="link mr-1 truncate">
                {externalKey ?? 'Tracker'}
              </ExternalLink>
            )}
            <BatchNavigation ticket={ticket} />
          </div>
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
            {pullRequest?.staleSince && (
              <Badge tone="warn">
                Stale since <Age at={pullRequest.staleSince} />
              </Badge>
            )}
            <span className="flex min-w-0 items-center gap-1">
              <GitBranch />
              <code className="truncate">{ticket.branch}</code>
              <CopyButton text={ticket.branch} label="Copy the branch name" />
            </span>
          </div>
        </div>
        <div className="flex flex-wrap gap-2 empty:hidden">
          <Menu label="More actions" items={actions.filter(({ isRare }) => isRare)} />
          <ActionButtons actions={actions} />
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
      {feedback}
    </div>
  );
}
