import type { RouteResponse } from '@slipway/contract/api/routes';
import { countOf, formatBytes } from '@slipway/contract/number-text';
import { useInfiniteQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '../../components/badge.tsx';
import { Moment } from '../../components/moment.tsx';
import { PagedList } from '../../components/paged-list.tsx';
import { formatDuration } from '../../lib/format.ts';
import { sweepsQuery } from './api.ts';
import { SweepOutcome } from './sweep-outcome.tsx';

type Sweep = RouteResponse<'GET /sweeps'>[number];

const triggers: Record<Sweep['trigger'], string> = {
  schedule: 'Hourly',
  request: 'On request',
  disk: 'Disk pressure',
  agent: 'Asked by an agent',
};

function SweepRow({ sweep }: { sweep: Sweep }) {
  const { startedAt, runner, trigger, removed, kept, warnings, bytesFreed, ms } = sweep;
  const [isOpen, setIsOpen] = useState(false);
  return (
    <li>
      <button
        type="button"
        aria-expanded={isOpen}
        onClick={() => setIsOpen(!isOpen)}
        className="grid w-full grid-cols-[auto_minmax(0,1fr)] items-center gap-x-4 px-4 py-2.5 text-left hover:bg-inset/50 md:grid-cols-[9rem_12rem_minmax(0,1fr)_auto]"
      >
        <span className="flex items-center gap-1.5 font-medium">
          <ChevronRight className={clsx('text-muted', isOpen && 'rotate-90')} />
          <Moment at={startedAt} />
        </span>
        <span className="truncate text-muted">{runner}</span>
        <span className="flex flex-wrap items-center gap-x-2 max-md:col-span-2 max-md:pl-5">
          {removed.length > 0 ? `Removed ${removed.length}, freeing ${formatBytes(bytesFreed)}.` : 'Removed nothing.'}{' '}
          Kept {kept.length}.{warnings.length > 0 && <Badge tone="warn">{countOf(warnings.length, 'warning')}</Badge>}
        </span>
        <span className="text-xs text-muted max-md:col-span-2 max-md:pl-5">
          {triggers[trigger]}, {formatDuration(ms)}
        </span>
      </button>
      {isOpen && (
        <div className="px-4 pt-1 pb-4 md:pl-9">
          <SweepOutcome outcome={sweep} />
        </div>
      )}
    </li>
  );
}

export function SweepHistory({ runner, isEventful }: { runner?: string; isEventful: boolean }) {
  const query = useInfiniteQuery(sweepsQuery(runner, isEventful));
  const nothing = isEventful
    ? 'No sweep has removed anything in the last 30 days. Choose "All" to see the others.'
    : 'No sweeps yet. A runner sweeps every hour, and you can preview one now.';
  return (
    <PagedList label="Past sweeps" query={query} empty={<p className="border-t p-4 text-muted">{nothing}</p>}>
      {(sweep) => <SweepRow sweep={sweep} />}
    </PagedList>
  );
}
