import type { Ticket } from '@slipway/contract/api/tickets';
import { Link } from '@tanstack/react-router';
import { Markdown } from '../../components/markdown.tsx';
import { Age } from '../../components/time.tsx';
import { formatCost } from '../../lib/format.ts';
import { Facts, Section } from './facts.tsx';
import { History } from './history.tsx';
import { Checks, StartSteps } from './run-report.tsx';
import { agentLabel, priorityLabels } from './states.ts';

export function TicketDetails({ ticket }: { ticket: Ticket }) {
  const { agent, run, head, answer, costUsd } = ticket;
  return (
    <div className="divide-y">
      {/* While the ticket needs input, the answer is at the top of the page. */}
      {answer && (ticket.state !== 'needs_input' || ticket.findings.length > 0) && (
        <Section title="Agent's answer">
          <div tabIndex={0} className="max-h-56 overflow-y-auto">
            <Markdown text={answer} />
          </div>
        </Section>
      )}
      <Section title="Details">
        <Facts
          facts={{
            Agent:
              agent && typeof agent === 'object' ? (
                <pre tabIndex={0} className="terminal max-h-25 overflow-y-auto">
                  {Object.values(agent).join()}
                </pre>
              ) : (
                agentLabel(agent)
              ),
            Priority: priorityLabels[ticket.priority],
            Runner: run?.runner && (
              <Link to="/fleet" className="hover:underline">
                {run.runner}
                {run.slot !== null && `, slot ${run.slot}`}
              </Link>
            ),
            Pushed: head && <code className="text-xs">{head.slice(0, 10)}</code>,
            Cost: costUsd > 0 && formatCost(costUsd),
            Created: <Age at={ticket.createdAt} />,
          }}
        />
      </Section>
      {run && run.checks.length > 0 && <Checks checks={run.checks} />}
      {run?.start && <StartSteps start={run.start} />}
      <History ticketKey={ticket.key} />
    </div>
  );
}
