import type { Archive } from '@slipway/contract/api/worktrees';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { api } from '../../lib/api.ts';
import { useCan } from '../../lib/session.tsx';
import { nameOf, useWorktreeChange } from './api.ts';
import { holdLabels, isWork } from './holds.ts';
import { EntryList, TicketName } from './worktree-list.tsx';

interface RestoreProps {
  archive: Archive;
  onRestored: (archive: Archive) => void;
}

export function Restore({ archive, onRestored }: RestoreProps) {
  const restore = useWorktreeChange(async () => {
    await api('POST /worktrees/:key/restore', { params: { key: nameOf(archive) }, body: { archive: archive.id } });
    onRestored(archive);
  });
  if (!useCan('member')) return null;
  return (
    <>
      <Button
        aria-label={`Restore ${archive.ticket}`}
        disabled={restore.isPending}
        onClick={() => restore.mutate(undefined)}
      >
        Restore
      </Button>
      {restore.error && (
        <div className="mt-1 basis-full">
          <Failure error={restore.error} />
        </div>
      )}
    </>
  );
}

function Removal({ archive: { removedBy, expiresAt, discarded } }: { archive: Archive }) {
  const lost = discarded.filter(isWork);
  return (
    <span className="min-w-0 flex-1 text-xs text-muted">
      By {removedBy === 'sweep' ? 'a sweep' : removedBy}. Kept until{' '}
      {new Date(expiresAt).toLocaleDateString([], { month: 'short', day: 'numeric' })}.
      {lost.length > 0 && (
        <span title={lost.map(({ detail }) => detail).join('\n')} className="block text-warn">
          Discarded: {[...new Set(lost.map(({ kind }) => holdLabels[kind].toLowerCase()))].join(', ')}
        </span>
      )}
    </span>
  );
}

export function ArchiveList({ archives, onRestored }: Pick<RestoreProps, 'onRestored'> & { archives: Archive[] }) {
  return (
    <EntryList
      label="Removed worktrees"
      headings={['Removed', '']}
      entries={archives}
      keyOf={({ runner, path }) => `${runner} ${path}`}
      cells={(archive) => ({
        name: <TicketName entry={archive} />,
        at: archive.removedAt,
        last: (
          <>
            <Removal archive={archive} />
            <Restore archive={archive} onRestored={onRestored} />
          </>
        ),
      })}
    />
  );
}
