import type { Run } from '@slipway/contract/api/tickets';
import { formatUsd } from '@slipway/contract/usage-text';
import { useQuery } from '@tanstack/react-query';
import { Loaded } from '../../components/loaded.tsx';
import { Age, Elapsed } from '../../components/time.tsx';
import { formatDuration } from '../../lib/format.ts';
import { historyQuery } from './api/get-ticket.ts';
import { Section } from './facts.tsx';
import { StateIcon } from './state-icon.tsx';
import { reasonLabels, stateLabels } from './states.ts';

function RunTime({ run: { startedAt, endedAt } }: { run: Run }) {
  if (!startedAt) return endedAt ? 'Never started' : 'Queued';
  return endedAt ? formatDuration(Date.parse(endedAt) - Date.parse(startedAt)) : <Elapsed since={startedAt} />;
}

export function History({ ticketKey }: { ticketKey: string }) {
  return (
    <Loaded query={useQuery(historyQuery(ticketKey))}>
      {({ runs, changes }) => (
        <>
          {runs.length > 0 && (
            <Section title="Runs">
              <ol className="space-y-1.5">
                {runs.map((run) => (
                  <li key={run.id} className="flex items-baseline justify-between gap-2">
                    {reasonLabels[run.reason]}
                    {run.attempt > 1 && `, attempt ${run.attempt}`}
                    <span className="text-xs text-muted tabular-nums">
                      {run.costUsd > 0 && `${formatUsd(run.costUsd)} · `}
                      <RunTime run={run} />
                    </span>
                  </li>
                ))}
              </ol>
            </Section>
          )}
          <Section title="History">
            <ol className="space-y-2">
              {changes.map(({ at, actor, to, note }, index) => (
                <li key={index} className="grid grid-cols-[auto_1fr_auto] items-center gap-x-2 text-xs text-muted">
                  <StateIcon state={to} />
                  <p>
                    <span className="text-sm text-ink">{stateLabels[to]}</span> · {actor}
                  </p>
                  <Age at={at} />
                  {note && <p className="col-span-2 col-start-2">{note}</p>}
                </li>
              ))}
            </ol>
          </Section>
        </>
      )}
    </Loaded>
  );
}
