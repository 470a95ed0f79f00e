import type { Storage } from '@slipway/contract/api/worktrees';
import { formatBytes } from '@slipway/contract/number-text';
import { Swatch } from '../../components/time-chart.tsx';
import { diskParts, usedBytes } from '../../lib/storage.ts';

/** What it may still fill before it stops taking tickets. */
const roomOf = ({ use, budgetBytes, minFreeBytes }: Storage): number =>
  Math.max(0, Math.min(use.free - minFreeBytes, (budgetBytes ?? Infinity) - usedBytes(use)));

export const isShortOfDisk = (disk: Storage): boolean => roomOf(disk) < usedBytes(disk.use) / 10;

export function Disk({ disk }: { disk: Storage }) {
  const { use, budgetBytes, minFreeBytes } = disk;
  const parts = diskParts.toReversed();
  const whole = usedBytes(use) + roomOf(disk) || 1;
  return (
    <div className="space-y-2">
      <div aria-hidden className="flex h-2.5 overflow-hidden rounded-full bg-line">
        {parts.map(({ key, color }) => (
          <span key={key} className="opacity-80" style={{ background: color, width: `${(100 * use[key]) / whole}%` }} />
        ))}
      </div>
      <dl className="space-y-1">
        {parts.map(({ key, label, color }) => (
          <div key={key} className="flex justify-between">
            <dt className="flex items-center gap-1.5 text-muted">
              <Swatch color={color} /> {label}
            </dt>
            <dd className="tabular-nums">{formatBytes(use[key])}</dd>
          </div>
        ))}
      </dl>
      <p className="text-xs text-muted">
        {formatBytes(use.free)} free, of which it leaves {formatBytes(minFreeBytes)}.{' '}
        {budgetBytes === null ? 'No budget.' : `Its budget is ${formatBytes(budgetBytes)}.`}
      </p>
    </div>
  );
}
