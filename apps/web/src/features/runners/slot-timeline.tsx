import type { SlotUse } from '@slipway/contract/api/fleet';
import type { Runner } from '@slipway/contract/api/runners';
import { MOST_SLOT_RUNS, SLOT_USE_PERIODS } from '@slipway/contract/slot-use';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import { Loaded } from '../../components/loaded.tsx';
import { formatMoment } from '../../components/moment.tsx';
import { TimeAxis, TimeChart } from '../../components/time-chart.tsx';
import { formatDuration } from '../../lib/format.ts';
import { sum } from '../../lib/sum.ts';
import { slotRunsQuery } from './get-slot-use.ts';

export function FleetTimeline({ use }: { use: SlotUse }) {
  const [from, to] = [Date.parse(use.from), Date.parse(use.to)];
  const times = Array.from(
    { length: SLOT_USE_PERIODS },
    (_, period) => from + ((to - from) * period) / SLOT_USE_PERIODS,
  );
  const values = times.map((_, period) => sum(use.runners.map(({ busy }) => busy[period] ?? 0)));
  if (use.runners.length === 0)
    return <p className="text-muted">Nothing ran in this time. Start a ticket on the board.</p>;
  return (
    <TimeChart
      label="Busy slots over time"
      times={times}
      end={to}
      series={[{ label: 'Busy slots, on average', color: 'var(--color-accent)', values }]}
      format={(value) => String(Number(value.toFixed(value < 1 ? 2 : 1)))}
    />
  );
}

/** One runner's share of the fleet's timeline. */
export function UseStrip({ busy = [], slots }: { busy?: number[]; slots: number }) {
  const shares = busy.map((count) => Math.min(1, count / Math.max(1, slots)));
  const label = `Its slots were busy ${Math.round((100 * sum(shares)) / SLOT_USE_PERIODS)}% of the time`;
  const bars = shares.map((share, period) => (share > 0 ? `M${period},1v${-Math.max(0.08, share)}h1V1z` : ''));
  return (
    <svg
      role="img"
      aria-label={label}
      viewBox={`0 0 ${SLOT_USE_PERIODS} 1`}
      preserveAspectRatio="none"
      className="h-5 w-full rounded-xs bg-inset"
    >
      <title>{label}</title>
      <path d={bars.join('')} className="fill-accent/70" />
    </svg>
  );
}

export function SlotRuns({ runner, hours }: { runner: Runner; hours: number }) {
  const query = useQuery(slotRunsQuery(runner.name, hours));
  const to = query.dataUpdatedAt || Date.now();
  const from = to - hours * 3_600_000;
  const place = (time: number): number => Math.min(100, Math.max(0, (100 * (time - from)) / (to - from)));
  return (
    <Loaded query={query}>
      {(runs) => (
        <div className="grid grid-cols-[auto_minmax(0,1fr)] items-center gap-x-2 gap-y-1">
          {Array.from({ length: Math.max(runner.slots.length, ...runs.map(({ slot }) => slot)) }, (_, index) => [
            <span key={`name ${index}`} className="text-xs text-muted">
              Slot {index + 1}
            </span>,
            <div key={`runs ${index}`} className="relative h-6 overflow-hidden rounded bg-inset">
              {runs
                .filter(({ slot }) => slot === index + 1)
                .map(({ ticket, title, startedAt, endedAt }) => {
                  const [began, ended] = [Date.parse(startedAt), endedAt ? Date.parse(endedAt) : to];
                  const label = `${ticket} ${title}, ${formatMoment(began)}, ${endedAt ? formatDuration(ended - began) : 'running'}`;
                  return (
                    <Link
                      key={`${ticket} ${startedAt}`}
                      to="/tickets/$key"
                      params={{ key: ticket }}
                      title={label}
                      aria-label={label}
                      tabIndex={-1}
                      className={clsx(
                        'absolute inset-y-0.5 min-w-1 rounded-xs hover:bg-ink',
                        endedAt ? 'bg-accent/55' : 'bg-good',
                      )}
                      style={{ right: `${100 - place(ended)}%`, width: `${place(ended) - place(began)}%` }}
                    />
                  );
                })}
            </div>,
          ])}
          <div className="col-start-2">
            <TimeAxis from={from} to={to} />
            {runs.length === MOST_SLOT_RUNS && (
              <p className="text-xs text-muted">Only the latest runs are drawn. Choose a shorter range.</p>
            )}
          </div>
        </div>
      )}
    </Loaded>
  );
}
