import type { Project } from '@slipway/contract/api/projects';
import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Columns3, List, SearchX } from 'lucide-react';
import { lazy, Suspense, useMemo } from 'react';
import { Button } from '../../components/button.tsx';
import { Loaded, Loading, ReadFailure } from '../../components/loaded.tsx';
import { Empty, PageTitle } from '../../components/page.tsx';
import { projectsQuery } from '../../features/projects/api/get-projects.ts';
import { runnersQuery } from '../../features/runners/get-runners.ts';
import { SlotMeter } from '../../features/runners/slot-meter.tsx';
import { countsQuery } from '../../features/tickets/api/list-tickets.ts';
import { readFilter } from '../../features/tickets/board-search.ts';
import { Board } from '../../features/tickets/board/board.tsx';
import { FilterBar } from '../../features/tickets/board/filter-bar.tsx';
import { useCommands } from '../../lib/commands.ts';
import { sessionQuery, useCan } from '../../lib/session.tsx';

const FirstRun = lazy(() => import('./first-run.tsx'));

function Tickets({ projects }: { projects: Project[] }) {
  const search = useSearch({ from: '/app/' });
  const filter = useMemo(() => readFilter(search), [search]);
  const navigate = useNavigate();
  const counts = useQuery(countsQuery(filter));
  const { data: runners = [] } = useQuery(runnersQuery);
  const { data: session } = useQuery(sessionQuery);
  const canBegin = useCan(projects.length === 0 ? 'admin' : 'member');

  const isList = search.view === 'list';
  // Typing a search leaves one step in the history.
  const change = (next: Record<string, string | undefined>): void =>
    void navigate({ to: '/', search: { ...search, ...next }, replace: Boolean(next.q && search.q) });
  const switchView = (): void => change({ view: isList ? undefined : 'list' });
  const otherView = isList ? 'Show as a board' : 'Show as a list';
  useCommands([{ label: otherView, keys: 'v', run: switchView }]);

  const isFiltered = Object.keys(filter).length > 0;
  const isEmpty = counts.data && !counts.isPlaceholderData && Object.values(counts.data).every((count) => !count);
  if (canBegin && !isFiltered && (isEmpty || projects.length === 0)) {
    return (
      <Suspense fallback={<Loading />}>
        <FirstRun projects={projects} />
      </Suspense>
    );
  }

  const nextStep = canBegin
    ? '“New ticket” files one.'
    : `Ask ${projects.length === 0 ? 'an admin to add a repository' : 'a member to file one'}.`;
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center gap-1.5 px-3 py-2.5">
        <h1 className="sr-only">Board</h1>
        <FilterBar
          filter={filter}
          projects={projects.map(({ name }) => name)}
          runners={runners.map(({ name }) => name)}
          user={session?.user ?? ''}
          onChange={change}
        />
        <span className="ml-auto max-xl:hidden">
          <SlotMeter />
        </span>
        <Button
          className="max-xl:ml-auto"
          aria-label={otherView}
          title={otherView}
          aria-keyshortcuts="v"
          onClick={switchView}
        >
          {isList ? <Columns3 /> : <List />}
        </Button>
      </div>
      {counts.error && !counts.data ? (
        <ReadFailure error={counts.error} onRetry={counts.refetch} />
      ) : isEmpty ? (
        <Empty icon={SearchX} title={isFiltered ? 'No ticket matches' : 'No tickets yet'}>
          {isFiltered && 'Change the search, or clear the filters. '}
          {nextStep}
        </Empty>
      ) : (
        <Board filter={filter} isList={isList} runners={runners} />
      )}
    </>
  );
}

export function BoardPage() {
  return (
    <>
      <PageTitle>Board</PageTitle>
      <Loaded query={useQuery(projectsQuery)}>{(projects) => <Tickets projects={projects} />}</Loaded>
    </>
  );
}
