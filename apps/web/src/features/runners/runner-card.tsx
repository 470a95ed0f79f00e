import type { Runner } from '@slipway/contract/api/runners';
import { Link } from '@tanstack/react-router';
import { Server } from 'lucide-react';
import { Badge } from '../../components/badge.tsx';
import { Age } from '../../components/time.tsx';
import { countOf, formatDuration, phaseLabels } from '../../lib/format.ts';
import { Health, HealthBadge } from './health.tsx';
import { RunnerActions } from './runner-actions.tsx';
import { RunnerFacts } from './runner-facts.tsx';

const percent = (rate: number | null): string | null => (rate === null ? null : `${Math.round(rate * 100)}%`);

function Slot({ slot: { number, ticket } }: { slot: Runner['slots'][number] }) {
  if (!ticket) {
    return (
      <div className="h-full rounded-md border border-dashed border-line-strong p-2.5 text-xs text-muted">
        Slot {number}
        <p className="mt-1.5 text-sm">Free</p>
      </div>
    );
  }
  return (
    <Link
      to="/tickets/$key"
      params={{ key: ticket.key }}
      className="block h-full rounded-md border border-accent/30 p-2.5 hover:border-accent"
    >
      <span className="flex flex-wrap items-center justify-between gap-x-2 text-xs text-muted">
        Slot {number} · {ticket.key}
        {ticket.phase && <Badge tone="accent">{phaseLabels[ticket.phase]}</Badge>}
      </span>
      <span className="mt-1 line-clamp-2 font-medium">{ticket.title}</span>
    </Link>
  );
}

function Starts({ starts }: { starts: Runner['starts'] }) {
  const figures = [
    ['Median start', starts.medianMs === null ? null : formatDuration(starts.medianMs), 'From job to agent'],
    ['Spare hits', percent(starts.spareHitRate), 'Worktree made ahead'],
    ['Layer hits', percent(starts.layerHitRate), 'Setup already done'],
    ['Copy fallback', percent(starts.copyFallbackRate), 'Layer copied in full'],
  ] as const;
  return (
    <dl className="grid grid-cols-2 gap-x-2 gap-y-3 sm:grid-cols-4">
      {figures.map(([name, value, meaning]) => (
        <div key={name}>
          <dt className="text-xs font-medium">{name}</dt>
          <dd>
            <span className="block text-xl font-semibold tracking-tight tabular-nums">{value ?? '–'}</span>
            <span className="text-xs text-muted">{meaning}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function RunnerCard({ runner }: { runner: Runner }) {
  const heading = 'mb-2.5 text-xs font-medium text-muted';
  return (
    <section aria-label={runner.name} className="card divide-y *:px-4 *:py-3.5">
      <div className="flex flex-wrap items-center gap-2">
        <Server className="text-muted" />
        <h2 className="text-[15px] font-semibold">{runner.name}</h2>
        <HealthBadge runner={runner} />
        {!runner.online && runner.seenAt && (
          <span className="text-xs text-muted">
            Last seen: <Age at={runner.seenAt} />
          </span>
        )}
        <RunnerActions runner={runner} />
      </div>
      {runner.mode !== 'removed' && runner.seenAt && (
        <>
          <ul aria-label="Slots" className="grid gap-2 empty:hidden sm:grid-cols-[repeat(auto-fit,minmax(12rem,1fr))]">
            {runner.slots.map((slot) => (
              <li key={slot.number}>
                <Slot slot={slot} />
              </li>
            ))}
          </ul>
          <RunnerFacts runner={runner} />
          <div>
            <h3 className={heading}>
              {runner.starts.count > 0
                ? `Over the last ${countOf(runner.starts.count, 'start')}`
                : 'Start times appear after the first run'}
            </h3>
            <Starts starts={runner.starts} />
          </div>
        </>
      )}
      <div>
        <h3 className={heading}>Health</h3>
        <Health runner={runner} />
      </div>
    </section>
  );
}
