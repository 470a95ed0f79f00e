import { formatDuration } from '../lib/format.ts';
import { sum } from '../lib/sum.ts';

/** The parts of a time, each starting where the one before it ends. */
export function Waterfall({ label, parts }: { label: string; parts: readonly { name: string; ms: number }[] }) {
  const times = parts.map(({ ms }) => ms);
  const share = (ms: number): string => `${(100 * ms) / (sum(times) || 1)}%`;
  return (
    <ol aria-label={label} className="space-y-1 text-xs text-muted">
      {parts.map(({ name, ms }, index) => (
        <li key={index} className="flex items-center gap-2">
          <span className="w-20 shrink-0 first-letter:uppercase">{name}</span>
          <span className="h-1.5 flex-1 overflow-hidden rounded-full bg-ink/7">
            <span
              className="block h-full min-w-0.5 rounded-full bg-accent"
              style={{ marginLeft: share(sum(times.slice(0, index))), width: share(ms) }}
            />
          </span>
          <span className="min-w-12 text-right whitespace-nowrap tabular-nums">{formatDuration(ms)}</span>
        </li>
      ))}
    </ol>
  );
}
