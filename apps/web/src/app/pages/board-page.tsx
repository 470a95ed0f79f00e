import type { Project } from '@slipway/contract/api/projects';
import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Loaded } from '../../components/loaded.tsx';
import { PageTitle } from '../../components/page.tsx';
import { projectsQuery } from '../../features/projects/api/get-projects.ts';
import { SlotMeter } from '../../features/runners/slot-meter.tsx';
import { Board, useIsBoardEmpty } from '../../features/tickets/board.tsx';
import { useCan } from '../../lib/session.tsx';
import { FirstRun } from './first-run.tsx';

function ProjectFilter({ projects, project }: { projects: Project[]; project: string | undefined }) {
  const navigate = useNavigate();
  const names = new Set([...projects.map(({ name }) => name), ...(project ? [project] : [])]);
  return (
    <select
      aria-label="Project filter"
      className="control w-auto max-w-44 min-w-0"
      value={project ?? ''}
      onChange={({ target }) => void navigate({ to: '/', search: { project: target.value || undefined } })}
    >
      <option value="">All projects</option>
      {[...names].map((name) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}

export function BoardPage() {
  const { project } = useSearch({ from: '/app/' });
  const isEmpty = useIsBoardEmpty(project);
  const isAdmin = useCan('admin');
  const canFile = useCan('member');
  return (
    <Loaded query={useQuery(projectsQuery)}>
      {(projects) => (
        <>
          <PageTitle>Board</PageTitle>
          {(projects.length === 0 ? isAdmin : canFile && isEmpty && !project) ? (
            <FirstRun projects={projects} />
          ) : (
            <>
              <div className="flex h-13 shrink-0 items-center gap-3 px-3">
                <h1 className="sr-only">Board</h1>
                <ProjectFilter projects={projects} project={project} />
                <p className="mr-auto text-muted">
                  {isEmpty && `No tickets yet.${canFile ? ' “New ticket” files the first.' : ''}`}
                </p>
                <SlotMeter />
              </div>
              <Board project={project} showsProject={!project && projects.length > 1} />
            </>
          )}
        </>
      )}
    </Loaded>
  );
}
