import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { lazy, Suspense } from 'react';
import { Dialog } from '../components/dialog.tsx';
import { Loaded, Loading } from '../components/loaded.tsx';
import { projectsQuery } from '../features/projects/api/get-projects.ts';
import { runnersQuery } from '../features/runners/get-runners.ts';
import { NewTicketForm } from '../features/tickets/new-ticket-form.tsx';
import { Only } from '../lib/session.tsx';

const AddProjectForm = lazy(async () => ({
  default: (await import('../features/projects/add-project-form.tsx')).AddProjectForm,
}));

export function NewTicketDialog({ onClose }: { onClose: () => void }) {
  const query = useQuery(projectsQuery);
  const { project } = useSearch({ strict: false });
  const { data: runners = [] } = useQuery(runnersQuery);
  const navigate = useNavigate();
  return (
    <Dialog title={query.data?.length === 0 ? 'First, add a repository' : 'New ticket'} onClose={onClose}>
      <Loaded query={query}>
        {(projects) =>
          projects.length === 0 ? (
            <Only role="admin" otherwise={<p className="text-muted">Ask an admin to add one.</p>}>
              <Suspense fallback={<Loading />}>
                <AddProjectForm />
              </Suspense>
            </Only>
          ) : (
            <NewTicketForm
              projects={projects}
              project={project}
              runners={runners}
              onCreated={({ key }, count) => {
                onClose();
                void navigate(
                  count === 1 ? { to: '/tickets/$key', params: { key } } : { to: '/', search: { project } },
                );
              }}
            />
          )
        }
      </Loaded>
    </Dialog>
  );
}
