import type { ChangedFile } from '@slipway/contract/work';

export function LineCounts({ added, deleted }: Pick<ChangedFile, 'added' | 'deleted'>) {
  if (added === null) return <span className="shrink-0 text-xs text-muted">binary</span>;
  return (
    <span className="shrink-0 text-xs tabular-nums">
      <span className="text-good">+{added}</span> <span className="text-bad">−{deleted}</span>
    </span>
  );
}
