import type { Archive, Worktree } from '@slipway/contract/api/worktrees';
import { formatBytes } from '@slipway/contract/number-text';
import { useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { FolderGit2 } from 'lucide-react';
import { useState } from 'react';
import { Callout } from '../../components/callout.tsx';
import { Choices } from '../../components/choices.tsx';
import { Figures } from '../../components/figures.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Empty, Page } from '../../components/page.tsx';
import { SearchBox } from '../../components/search-box.tsx';
import { useAddressState } from '../../lib/address-state.ts';
import { sum } from '../../lib/sum.ts';
import { archivesQuery, nameOf, useWorktrees } from './api.ts';
import { ArchiveList, Restore } from './archive-list.tsx';
import { isHeld, isLongHeld } from './holds.ts';
import { RunnerFilter } from './runner-filter.tsx';
import { WorktreeDialog, WorktreeList } from './worktree-list.tsx';

const sizeOf = (entries: { bytes: number }[]): string => formatBytes(sum(entries.map(({ bytes }) => bytes)));

/** The server lists the newest first. */
function arrange<Entry extends Worktree | Archive>(
  entries: Entry[],
  filter: Record<string, string | undefined>,
): Entry[] {
  const words = filter.q?.trim().toLowerCase() ?? '';
  const found = entries.filter(
    ({ ticket, title, project, runner }) =>
      runner === (filter.runner ?? runner) && [ticket, title, project].join('\n').toLowerCase().includes(words),
  );
  if (filter.sort === 'size') return found.sort((a, b) => b.bytes - a.bytes);
  return filter.sort === 'age' ? found.reverse() : found;
}

function WorktreeFigures({ worktrees, archives }: { worktrees: Worktree[]; archives: Archive[] }) {
  const [held, overdue] = [worktrees.filter(isHeld), worktrees.filter((one) => isLongHeld(one, Date.now()))];
  return (
    <Figures
      figures={[
        { name: 'Worktrees', value: worktrees.length, note: `${sizeOf(worktrees)}, without layers` },
        { name: 'Held', value: held.length, note: `${sizeOf(held)} that no sweep takes` },
        {
          name: 'Need a decision',
          value: overdue.length,
          note: 'Held past retention',
          tone: overdue.length > 0 ? 'warn' : undefined,
        },
        { name: 'Can be restored', value: archives.length, note: `${sizeOf(archives)} in archives` },
      ]}
    />
  );
}

function Nothing({ view, isFiltered }: { view: string; isFiltered: boolean }) {
  const [title, nextStep] = isFiltered
    ? ['Nothing matches', 'Clear the search, or choose all runners.']
    : view === 'removed'
      ? [
          'Nothing was removed in the last 30 days',
          <>
            A worktree goes in a{' '}
            <Link to="/sweeps" className="link">
              sweep
            </Link>{' '}
            after its ticket has ended.
          </>,
        ]
      : view === 'held'
        ? ['Nothing is held', 'Open any worktree to keep it past its retention.']
        : [
            'No worktrees',
            <>
              A ticket gets one when it first runs. Start one on the{' '}
              <Link to="/" className="link">
                board
              </Link>
              .
            </>,
          ];
  return (
    <Empty icon={FolderGit2} title={title}>
      <p>{nextStep}</p>
    </Empty>
  );
}

function Worktrees({ worktrees, archives }: { worktrees: Worktree[]; archives: Archive[] }) {
  const [filter, change] = useAddressState();
  const { view = '', q, runner, sort = '', open } = filter;
  const [latest, setLatest] = useState<{ archive: Archive; isRestored: boolean }>();
  const onRestored = (archive: Archive): void => setLatest({ archive, isRestored: true });
  const [present, removed] = [arrange(worktrees, filter), arrange(archives, filter)];
  const held = present.filter(isHeld);
  const shown = view === 'held' ? held : present;
  const opened = worktrees.find((worktree) => nameOf(worktree) === open);

  return (
    <>
      <WorktreeFigures worktrees={worktrees} archives={archives} />
      <div className="flex flex-wrap gap-2">
        <Choices
          label="Show"
          value={view}
          onChange={(value) => change({ view: value })}
          choices={[
            ['', 'All', present.length],
            ['held', 'Held', held.length],
            ['removed', 'Removed', removed.length],
          ]}
        />
        <SearchBox label="Find a worktree" placeholder="Ticket or project" />
        <RunnerFilter
          names={[...worktrees, ...archives].map((one) => one.runner)}
          value={runner}
          onChange={(name) => change({ runner: name })}
        />
        <select
          aria-label="Order"
          value={sort}
          onChange={({ target }) => change({ sort: target.value })}
          className="control w-auto"
        >
          <option value="">Newest first</option>
          <option value="age">Oldest first</option>
          <option value="size">Largest first</option>
        </select>
      </div>
      {latest && (
        <Callout
          tone="muted"
          role="status"
          message={`${latest.isRestored ? 'Restored' : 'Removed'} the worktree of ${latest.archive.ticket}.`}
        >
          {!latest.isRestored && view !== 'removed' && <Restore archive={latest.archive} onRestored={onRestored} />}
        </Callout>
      )}
      {(view === 'removed' ? removed : shown).length === 0 ? (
        <Nothing view={view} isFiltered={Boolean(q ?? runner)} />
      ) : view === 'removed' ? (
        <ArchiveList archives={removed} onRestored={onRestored} />
      ) : (
        <WorktreeList worktrees={shown} onOpen={(name) => change({ open: name })} />
      )}
      {opened && (
        <WorktreeDialog
          key={open}
          worktree={opened}
          onClose={() => change({ open: undefined })}
          onRemoved={(archive) => {
            setLatest({ archive, isRestored: false });
            change({ open: undefined });
          }}
        />
      )}
    </>
  );
}

export function WorktreesPage() {
  const [worktrees, archives] = [useWorktrees(), useQuery(archivesQuery)];
  return (
    <Page wide title="Worktrees" subtitle="Each ticket's own repository. One goes only when its work exists elsewhere.">
      <Loaded query={worktrees}>
        {(present) => (
          <Loaded query={archives}>{(removed) => <Worktrees worktrees={present} archives={removed} />}</Loaded>
        )}
      </Loaded>
    </Page>
  );
}
