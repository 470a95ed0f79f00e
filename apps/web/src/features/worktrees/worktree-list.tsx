import type { Archive, Worktree } from '@slipway/contract/api/worktrees';
import { formatBytes } from '@slipway/contract/number-text';
import { Link } from '@tanstack/react-router';
import { clsx } from 'clsx';
import type { ReactNode } from 'react';
import { Dialog } from '../../components/dialog.tsx';
import { FirstFew } from '../../components/first-few.tsx';
import { Age } from '../../components/time.tsx';
import { nameOf } from './api.ts';
import { HeldWorktree } from './held-worktree.tsx';
import { Due, HoldBadges } from './hold-list.tsx';
import { isUninspected } from './holds.ts';

const ROW =
  'flex flex-wrap items-center gap-x-3 gap-y-1 px-4 lg:grid lg:grid-cols-[minmax(0,1fr)_10rem_4.5rem_5rem_19rem]';

interface ListProps<Entry> {
  label: string;
  headings: [age: string, last: string];
  entries: Entry[];
  keyOf: (entry: Entry) => string;
  cells: (entry: Entry) => { name: ReactNode; at: string; last: ReactNode };
}

/** A table on a wide screen, and on a phone a few lines for each entry. */
export function EntryList<Entry extends Worktree | Archive>({
  label,
  headings,
  entries,
  keyOf,
  cells,
}: ListProps<Entry>) {
  return (
    <FirstFew items={entries} count={100}>
      {(shown) => (
        <div className="card">
          <div aria-hidden className={clsx(ROW, 'border-b py-2 text-xs font-medium text-muted max-lg:hidden')}>
            <span>Ticket</span>
            <span>Runner</span>
            <span className="text-right">Size</span>
            <span className="text-right">{headings[0]}</span>
            <span className="pl-3">{headings[1]}</span>
          </div>
          <ul aria-label={label} className="divide-y">
            {shown.map((entry) => {
              const { name, at, last } = cells(entry);
              return (
                <li key={keyOf(entry)} className={clsx(ROW, 'relative min-h-11 py-2 hover:bg-inset/50')}>
                  <span className="min-w-0 basis-full">{name}</span>
                  <span title={entry.runner} className="flex max-w-44 gap-1 text-muted max-lg:text-xs">
                    <span className="truncate">{entry.runner}</span>
                    {!entry.online && <span className="shrink-0 text-warn">offline</span>}
                  </span>
                  <span className="text-right tabular-nums max-lg:text-xs">{formatBytes(entry.bytes)}</span>
                  <span className="text-right text-muted max-lg:text-xs">
                    <Age at={at} />
                  </span>
                  <span className="flex basis-full flex-wrap items-center gap-1 lg:pl-3">{last}</span>
                </li>
              );
            })}
          </ul>
        </div>
      )}
    </FirstFew>
  );
}

export function TicketName({ entry: { ticket, title } }: { entry: Worktree | Archive }) {
  return (
    <span className="flex items-baseline gap-2">
      <span className="shrink-0 text-xs text-muted lg:min-w-16">{ticket}</span>{' '}
      <span className={clsx('truncate', title ? 'font-medium' : 'text-muted')}>
        {title ?? 'The ticket was deleted'}
      </span>
    </span>
  );
}

function KeptBy({ worktree }: { worktree: Worktree }) {
  if (isUninspected(worktree)) return <span className="text-muted">Not inspected yet</span>;
  return worktree.holds.length > 0 ? <HoldBadges holds={worktree.holds} /> : <Due dueAt={worktree.dueAt} />;
}

export function WorktreeList({ worktrees, onOpen }: { worktrees: Worktree[]; onOpen: (name: string) => void }) {
  return (
    <EntryList
      label="Worktrees"
      headings={['Made', 'Kept by']}
      entries={worktrees}
      keyOf={({ runner, path }) => `${runner} ${path}`}
      cells={(worktree) => ({
        name: (
          <button
            type="button"
            aria-haspopup="dialog"
            onClick={() => onOpen(nameOf(worktree))}
            className="w-full text-left after:absolute after:inset-0"
          >
            <TicketName entry={worktree} />
          </button>
        ),
        at: worktree.createdAt,
        last: <KeptBy worktree={worktree} />,
      })}
    />
  );
}

interface WorktreeDialogProps {
  worktree: Worktree;
  onRemoved: (archive: Archive) => void;
  onClose: () => void;
}

export function WorktreeDialog({ worktree, onRemoved, onClose }: WorktreeDialogProps) {
  const { ticket, title, runner, bytes, usedAt, path } = worktree;
  return (
    <Dialog title={`The worktree of ${ticket}`} onClose={onClose}>
      <div className="mb-4 space-y-1">
        {title !== null && (
          <Link to="/tickets/$key" params={{ key: ticket }} className="link line-clamp-3">
            {title}
          </Link>
        )}
        <p className="text-muted">
          {formatBytes(bytes)} on {runner}, last used <Age at={usedAt} />
        </p>
        <p className="font-mono text-xs text-muted">{path}</p>
      </div>
      <HeldWorktree inspect worktree={worktree} onRemoved={onRemoved} />
    </Dialog>
  );
}
