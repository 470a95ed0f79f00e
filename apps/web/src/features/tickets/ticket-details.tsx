import type { Ticket } from '@slipway/contract/api/tickets';
import type { TicketCi } from '@slipway/contract/steps';
import { formatUsd } from '@slipway/contract/usage-text';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Badge } from '../../components/badge.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { ExternalLink } from '../../components/external-link.tsx';
import { Age } from '../../components/time.tsx';
import { Facts, Section } from './facts.tsx';
import { History } from './history.tsx';
import { Checks, StartSteps } from './run-report.tsx';
import { agentLabel, priorityLabels } from './states.ts';

const ciLooks = {
  pending: { label: 'Running', tone: 'muted' },
  passed: { label: 'Passed', tone: 'good' },
  failed: { label: 'Failed', tone: 'bad' },
} as const;

function Ci({ ci: { state, failed } }: { ci: TicketCi }) {
  return (
    <span className="flex flex-wrap items-center gap-x-2">
      <Badge tone={ciLooks[state].tone}>{ciLooks[state].label}</Badge>
      {failed.map(({ name, url }, index) => (
        <ExternalLink key={index} href={url ?? undefined} className="link">
          {name}
        </ExternalLink>
      ))}
    </span>
  );
}

function Agent({ ticket: { agent, run } }: { ticket: Ticket }) {
  if (!agent || typeof agent === 'string') return agentLabel(agent ?? run?.agent ?? null);
  return (
    <pre tabIndex={0} className="terminal max-h-25 overflow-y-auto">
      {Object.values(agent).join()}
    </pre>
  );
}

/** These two need a terminal, so the page can only offer their commands. */
function InTerminal({ ticketKey }: { ticketKey: string }) {
  return (
    <Section title="In a terminal">
      <div>
        {[`slipway ticket checkout ${ticketKey}`, `slipway worktree shell ${ticketKey}`].map((command) => (
          <p key={command} className="flex items-center justify-between gap-2">
            <code className="text-xs text-muted">{command}</code>
            <CopyButton text={command} label={`Copy ${command}`} />
          </p>
        ))}
      </div>
    </Section>
  );
}

/** `children` are further sections. */
export function TicketDetails({ ticket, children }: { ticket: Ticket; children: ReactNode }) {
  const { run, head, costUsd, tokens, ci, labels, runnerLabels } = ticket;
  const runner = ticket.runner ?? run?.runner;
  return (
    <div className="divide-y">
      <Section title="Details">
        <Facts
          facts={{
            Agent: <Agent ticket={ticket} />,
            Model: ticket.model,
            Priority: priorityLabels[ticket.priority],
            Runner: runner && (
              <Link to="/fleet" className="hover:underline">
                {runner}
                {run?.runner === runner && run.slot !== null && `, slot ${run.slot}`}
                {ticket.runner && ' (chosen)'}
              </Link>
            ),
            Worktree: run?.startedAt && (
              <Link to="/worktrees" search={{ q: ticket.key }} className="link">
                Inspect or hold
              </Link>
            ),
            Needs: runnerLabels.join(', '),
            Labels: labels.length > 0 && labels.join(', '),
            Source: !ticket.externalUrl && ticket.externalKey,
            Pushed: head && <code className="text-xs">{head.slice(0, 10)}</code>,
            CI: ci && <Ci ci={ci} />,
            Cost: costUsd > 0 && formatUsd(costUsd),
            Tokens: Object.entries(tokens)
              .filter(([, count]) => count > 0)
              .map(([kind, count]) => `${count.toLocaleString('en')} ${kind}`)
              .join(', '),
            Created: <Age at={ticket.createdAt} />,
          }}
        />
      </Section>
      {run && run.checks.length > 0 && <Checks title="Checks" checks={run.checks} />}
      {children}
      {run?.start && <StartSteps start={run.start} />}
      <History ticketKey={ticket.key} />
      {run?.startedAt && <InTerminal ticketKey={ticket.key} />}
    </div>
  );
}
