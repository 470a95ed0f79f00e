import type { Runner } from '@slipway/contract/api/runners';
import { Waterfall } from '../../components/waterfall.tsx';
import { formatDuration } from '../../lib/format.ts';
import { FactList } from './runner-facts.tsx';

export const percent = (rate: number | null): string => (rate === null ? '–' : `${Math.round(rate * 100)}%`);

export function StartPhases({ starts: { steps, medianMs } }: { starts: Runner['starts'] }) {
  if (medianMs === null) return <p className="text-muted">Start times appear after its first run.</p>;
  return (
    <>
      <Waterfall label="Phases" parts={steps.map(({ name, medianMs: ms }) => ({ name, ms }))} />
      <p className="flex justify-between border-t pt-1 font-medium">
        From job to agent <span className="tabular-nums">{formatDuration(medianMs)}</span>
      </p>
    </>
  );
}

const methods = { reflink: 'Reflink', overlay: 'Overlay', copy: 'A full copy, which is slow' };

export function Layers({ runner: { starts, warm } }: { runner: Runner }) {
  return (
    <FactList
      facts={{
        'Warm for': warm.join(', ') || 'No project yet',
        'Shared by': starts.layerMethod ? methods[starts.layerMethod] : '–',
        'Layer hits': percent(starts.layerHitRate),
        'Spare hits': percent(starts.spareHitRate),
        'Copy fallback': percent(starts.copyFallbackRate),
      }}
    />
  );
}
