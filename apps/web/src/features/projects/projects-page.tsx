import type { Project } from '@slipway/contract/api/projects';
import { useQuery } from '@tanstack/react-query';
import { Link, useNavigate } from '@tanstack/react-router';
import { ChevronRight, FolderGit2, Plus } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Dialog } from '../../components/dialog.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Page, Panel } from '../../components/page.tsx';
import { useCan } from '../../lib/session.tsx';
import { AddProjectForm } from './add-project-form.tsx';
import { projectsQuery } from './api/get-projects.ts';
import { codeHostLabels } from './code-hosts.ts';

function ProjectRow({ project }: { project: Project }) {
  return (
    <Link
      to="/settings/projects/$name"
      params={{ name: project.name }}
      className="flex items-center gap-3 px-4 py-3 hover:bg-inset/60"
    >
      <FolderGit2 className="size-4 text-muted" />
      <span className="min-w-0 flex-1">
        <span className="block font-medium">{project.name}</span>
        <span className="block truncate text-xs text-muted">{project.remote}</span>
      </span>
      <code className="max-w-40 truncate text-xs text-muted max-sm:hidden">{project.target}</code>
      <Badge>{codeHostLabels[project.codeHost]}</Badge>
      <ChevronRight className="text-muted" />
    </Link>
  );
}

export function ProjectsPage() {
  const query = useQuery(projectsQuery);
  const [isAdding, setIsAdding] = useState(false);
  const isAdmin = useCan('admin');
  const navigate = useNavigate();
  const form = !isAdmin ? (
    <p className="text-muted">Ask an admin to add one.</p>
  ) : (
    <AddProjectForm onAdded={({ name }) => void navigate({ to: '/settings/projects/$name', params: { name } })} />
  );
  const addButton = (
    <Button onClick={() => setIsAdding(true)}>
      <Plus /> New project
    </Button>
  );

  return (
    <Page
      title="Projects"
      subtitle="The repositories that tickets work on."
      action={isAdmin && query.data?.[0] && addButton}
    >
      <Loaded query={query}>
        {(projects) =>
          projects.length === 0 ? (
            <Panel title="Add a repository">{form}</Panel>
          ) : (
            <ul className="card divide-y overflow-hidden">
              {projects.map((project) => (
                <li key={project.name}>
                  <ProjectRow project={project} />
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
      {isAdding && (
        <Dialog title="New project" onClose={() => setIsAdding(false)}>
          {form}
        </Dialog>
      )}
    </Page>
  );
}
