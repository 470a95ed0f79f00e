import type { Runner } from '@slipway/contract/api/runners';
import { formatDuration } from '../../lib/format.ts';
import { sum } from '../../lib/storage.ts';
import { FactList } from './runner-facts.tsx';

export const percent = (rate: number | null): string => (rate === null ? '–' : `${Math.round(rate * 100)}%`);

/** Each phase starts where the one before it ends. */
export function StartPhases({ starts: { steps, medianMs } }: { starts: Runner['starts'] }) {
  if (medianMs === null) return <p className="text-muted">Start times appear after its first run.</p>;
  const times = steps.map((step) => step.medianMs);
  const share = (ms: number): string => `${(100 * ms) / (sum(times) || 1)}%`;
  return (
    <dl className="space-y-1">
      {steps.map(({ name, medianMs: ms }, index) => (
        <div key={name} className="flex items-center gap-2">
          <dt className="w-20 shrink-0 text-muted capitalize">{name}</dt>
          <dd className="flex flex-1 items-center gap-2">
            <span className="flex-1">
              <span
                className="block h-2 min-w-0.5 rounded-xs bg-accent/70"
                style={{ marginLeft: share(sum(times.slice(0, index))), width: share(ms) }}
              />
            </span>
            <span className="w-18 text-right tabular-nums">{formatDuration(ms)}</span>
          </dd>
        </div>
      ))}
      <div className="flex justify-between border-t pt-1 font-medium">
        <dt>From job to agent</dt>
        <dd className="tabular-nums">{formatDuration(medianMs)}</dd>
      </div>
    </dl>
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
