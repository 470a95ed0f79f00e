import type { Ticket } from '@slipway/contract/api/tickets';
import { formatUsd } from '@slipway/contract/usage-text';
import { clsx } from 'clsx';
import {
  Bot,
  Check,
  ChevronDown,
  ChevronsUp,
  ChevronUp,
  CircleDashed,
  CloudOff,
  GitMergeConflict,
  GitPullRequestArrow,
  Server,
  SquareTerminal,
  X,
} from 'lucide-react';
import { ExternalLink } from '../../../components/external-link.tsx';
import { Age } from '../../../components/time.tsx';
import { agentLabel, priorityLabels } from '../states.ts';

type Part = { ticket: Ticket; className?: string };

const priorityIcons = {
  urgent: <ChevronsUp className="text-bad" strokeWidth={2.5} />,
  high: <ChevronUp className="text-warn" strokeWidth={2.5} />,
  low: <ChevronDown />,
};

export function PriorityIcon({ ticket: { priority } }: Part) {
  if (priority === 'normal') return null;
  return (
    <span role="img" aria-label={`${priorityLabels[priority]} priority`}>
      {priorityIcons[priority]}
    </span>
  );
}

export function PullOrAge({ ticket: { pullRequest, updatedAt } }: Part) {
  if (!pullRequest) return <Age at={updatedAt} />;
  return (
    <ExternalLink
      href={pullRequest.url}
      draggable={false}
      className="relative z-10 inline-flex items-center gap-1 py-1 text-accent hover:underline"
    >
      <GitPullRequestArrow />
      <span className="sr-only">Pull request </span>#{pullRequest.number}
      {pullRequest.staleSince && <CloudOff role="img" aria-label="may be out of date" className="text-warn" />}
    </ExternalLink>
  );
}

/** Nothing while it is only the project's default. */
export function AgentName({ ticket, className }: Part) {
  const agent = ticket.agent ?? ticket.run?.agent;
  const label = agent ? agentLabel(agent) : undefined;
  return (
    <span className={clsx('flex min-w-0 items-center gap-1', className)}>
      {label && (label === agentLabel('command') ? <SquareTerminal /> : <Bot />)}
      {label && <span className="truncate">{label}</span>}
    </span>
  );
}

export function MachineName({ ticket, className }: Part) {
  const name = ticket.runner ?? ticket.run?.runner;
  return (
    <span className={clsx('flex min-w-0 items-center gap-1', className)}>
      {name && <Server role="img" aria-label="On" />}
      {name && <span className="truncate">{name}</span>}
    </span>
  );
}

const ciLooks = {
  pending: { Icon: CircleDashed, color: 'text-muted' },
  passed: { Icon: Check, color: 'text-good' },
  failed: { Icon: X, color: 'text-bad' },
};

/** Checks, CI, conflicts and cost. */
export function Results({ ticket: { run, ci, conflicts, costUsd }, className }: Part) {
  const checks = run?.checks ?? [];
  const passed = checks.filter((check) => check.passed).length;
  const own = ciLooks[passed === checks.length ? 'passed' : 'failed'];
  const host = ci && ciLooks[ci.state];
  return (
    <span className={clsx('flex items-center gap-2.5 whitespace-nowrap *:flex *:items-center *:gap-0.5', className)}>
      {checks.length > 0 && (
        <span className={own.color}>
          <own.Icon />
          {passed}/{checks.length}
          <span className="sr-only">checks passed</span>
        </span>
      )}
      {host && (
        <span className={host.color}>
          <host.Icon />
          CI<span className="sr-only">{ci.state}</span>
        </span>
      )}
      {conflicts.length > 0 && <GitMergeConflict role="img" aria-label="Conflicts" className="text-warn" />}
      {costUsd > 0 && <span className="ml-auto tabular-nums">{formatUsd(costUsd)}</span>}
    </span>
  );
}
