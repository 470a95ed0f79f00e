import type { Progress } from '@slipway/contract/api/campaigns';
import { describeProgress } from '@slipway/contract/relation-text';

const colours = {
  merged: 'bg-merged',
  inReview: 'bg-good',
  running: 'bg-accent',
  needsPerson: 'bg-amber',
  waiting: 'bg-line',
};

export function ProgressBar({ progress }: { progress: Progress }) {
  const parts = Object.entries(colours)
    .map(([name, colour]) => ({ colour, count: progress[name as keyof typeof colours] }))
    .filter(({ count }) => count > 0);
  return (
    <div className="space-y-1.5">
      <div aria-hidden className="flex h-1.5 gap-0.5 overflow-hidden rounded-full bg-inset">
        {parts.map(({ colour, count }) => (
          <span key={colour} className={colour} style={{ flexGrow: count }} />
        ))}
      </div>
      {/* Lines break only after a comma. */}
      <p className="text-xs text-muted">{describeProgress(progress).replace(/(?<!,) /g, '\u00a0')}</p>
    </div>
  );
}
