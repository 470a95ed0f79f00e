import type { Priority, Ticket } from '@slipway/contract/api/tickets';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { Bot, Check, ChevronDown, ChevronsUp, ChevronUp, GitPullRequestArrow, SquareTerminal, X } from 'lucide-react';
import { memo } from 'react';
import { ExternalLink } from '../../components/external-link.tsx';
import { Age, Elapsed } from '../../components/time.tsx';
import { countOf, formatCost, phaseLabels } from '../../lib/format.ts';
import { StateIcon } from './state-icon.tsx';
import { agentLabel, priorityLabels, stateLabels } from './states.ts';

/** More than a card's few lines can show. */
const NOTE_CHARACTERS = 300;

function noteOf({ state, error, waiting, findings, answer }: Ticket): { text: string; color: string } | undefined {
  if (state === 'needs_input' && findings.length > 0) {
    return { text: `${countOf(findings.length, 'finding')} to approve before the push`, color: 'text-warn' };
  }
  if (error) return { text: error.message, color: 'text-bad' };
  if (state === 'needs_input') return { text: answer ?? waiting?.message ?? 'Waits for a reply', color: 'text-warn' };
  return waiting ? { text: waiting.message, color: 'text-muted' } : undefined;
}

const priorityIcons = {
  urgent: <ChevronsUp className="text-bad" strokeWidth={2.5} />,
  high: <ChevronUp className="text-warn" strokeWidth={2.5} />,
  low: <ChevronDown />,
};

function PriorityIcon({ priority }: { priority: Exclude<Priority, 'normal'> }) {
  return (
    <span role="img" aria-label={`${priorityLabels[priority]} priority`}>
      {priorityIcons[priority]}
    </span>
  );
}

interface TicketCardProps {
  ticket: Ticket;
  showsProject: boolean;
}

export const TicketCard = memo(function TicketCard({ ticket, showsProject }: TicketCardProps) {
  const { key, state, priority, run, pullRequest, costUsd } = ticket;
  const agent = ticket.agent ?? run?.agent ?? null;
  const note = noteOf(ticket);
  const checks = run?.checks ?? [];
  const passed = checks.filter((check) => check.passed).length;

  return (
    <li className="card relative space-y-1.5 p-2.5 text-xs text-muted -outline-offset-1 outline-accent hover:border-line-strong has-[[data-card]:focus-visible]:outline-2">
      <div className="flex h-5 items-center gap-1.5 whitespace-nowrap">
        <span role="img" aria-label={stateLabels[state]}>
          <StateIcon state={state} live />
        </span>
        <span className="min-w-0 flex-1 truncate">
          {key}
          {showsProject && ` · ${ticket.project}`}
        </span>
        {priority !== 'normal' && <PriorityIcon priority={priority} />}
        {pullRequest ? (
          <ExternalLink
            href={pullRequest.url}
            className="relative z-10 flex items-center gap-1 py-1 text-accent hover:underline"
          >
            <GitPullRequestArrow />
            <span className="sr-only">Pull request </span>#{pullRequest.number}
          </ExternalLink>
        ) : (
          <Age at={ticket.updatedAt} />
        )}
      </div>
      <Link
        data-card
        dir="auto"
        to="/tickets/$key"
        params={{ key }}
        className="line-clamp-3 scroll-m-20 text-sm font-medium text-ink outline-none after:absolute after:inset-0"
      >
        {ticket.title}
      </Link>
      {state === 'running' && run?.startedAt && (
        <p className="text-accent">
          {run.phase ? phaseLabels[run.phase] : 'Starting'} · <Elapsed since={run.startedAt} />
        </p>
      )}
      {note && (
        <p className={clsx('line-clamp-3', note.color)}>{note.text.slice(0, NOTE_CHARACTERS).replace(/`|\*\*/g, '')}</p>
      )}
      <div className="flex items-center gap-2 pt-0.5 whitespace-nowrap *:flex *:items-center *:gap-1">
        <span className="mr-auto min-w-0">
          {agent && agent !== 'claude-code' ? <SquareTerminal /> : <Bot />}
          <span className="truncate">{agentLabel(agent)}</span>
        </span>
        {costUsd > 0 && <span>{formatCost(costUsd)}</span>}
        {checks.length > 0 && (
          <span className={passed === checks.length ? 'text-good' : 'text-bad'}>
            {passed === checks.length ? <Check /> : <X />}
            {passed}/{checks.length}
            <span className="sr-only">checks passed</span>
          </span>
        )}
      </div>
    </li>
  );
});
