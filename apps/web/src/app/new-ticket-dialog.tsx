import { useQuery } from '@tanstack/react-query';
import { useNavigate, useSearch } from '@tanstack/react-router';
import { Dialog } from '../components/dialog.tsx';
import { Loaded } from '../components/loaded.tsx';
import { AddProjectForm } from '../features/projects/add-project-form.tsx';
import { projectsQuery } from '../features/projects/api/get-projects.ts';
import { runnersQuery } from '../features/runners/get-runners.ts';
import { NewTicketForm } from '../features/tickets/new-ticket-form.tsx';
import { Only } from '../lib/session.tsx';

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
              <AddProjectForm />
            </Only>
          ) : (
            <NewTicketForm
              projects={projects}
              project={project}
              runners={runners}
              onCreated={({ key }) => {
                onClose();
                void navigate({ to: '/tickets/$key', params: { key } });
              }}
            />
          )
        }
      </Loaded>
    </Dialog>
  );
}
