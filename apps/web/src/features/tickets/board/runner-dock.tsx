import type { Runner } from '@slipway/contract/api/runners';
import { clsx } from 'clsx';
import { assigneesOf, type Assignee } from '../assign-dialog.tsx';
import { useDropTarget } from './drop-target.ts';

type OnDrop = (runner: string | null) => void;

function Target({ assignee: { runner, label, hint, isReady }, onDrop }: { assignee: Assignee; onDrop: OnDrop }) {
  return (
    <li
      {...useDropTarget(() => onDrop(runner))}
      className={clsx(
        'flex h-10 max-w-56 items-center gap-2 rounded-lg border border-dashed border-line-strong px-3 *:pointer-events-none',
        'data-over:border-solid data-over:border-accent data-over:bg-accent/10',
        !isReady && 'text-muted',
      )}
    >
      <span className="truncate font-medium">{label}</span>
      <span className="shrink-0 text-xs text-muted">{hint}</span>
    </li>
  );
}

/** Shown while a card is dragged. */
export function RunnerDock({ runners, onDrop }: { runners: Runner[]; onDrop: OnDrop }) {
  return (
    <ul
      aria-label="Drop to assign"
      className="card fixed inset-x-0 bottom-4 z-30 mx-auto flex max-h-[40dvh] w-fit max-w-[calc(100vw-3rem)] flex-wrap gap-1.5 overflow-y-auto border-accent p-3 shadow-2xl ring-4 ring-accent/15"
    >
      {assigneesOf(runners).map((assignee) => (
        <Target key={assignee.label} assignee={assignee} onDrop={onDrop} />
      ))}
    </ul>
  );
}
