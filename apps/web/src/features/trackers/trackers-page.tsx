import type { Tracker } from '@slipway/contract/api/trackers';
import { useQuery } from '@tanstack/react-query';
import { Cable, Plus } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Empty, Page } from '../../components/page.tsx';
import { useCan } from '../../lib/session.tsx';
import { projectsQuery } from '../projects/api/get-projects.ts';
import { trackersQuery } from './api.ts';
import { TrackerCard } from './tracker-card.tsx';
import { TrackerDialog, type Saved } from './tracker-dialog.tsx';

export function TrackersPage() {
  const isAdmin = useCan('admin');
  const query = useQuery(trackersQuery);
  const { data: projects = [] } = useQuery(projectsQuery);
  const [editing, setEditing] = useState<Tracker | 'new'>();
  const [saved, setSaved] = useState<Saved & { at: number }>();
  const connect = isAdmin && projects.length > 0 && (
    <Button variant="primary" onClick={() => setEditing('new')}>
      <Plus /> Connect a tracker
    </Button>
  );
  return (
    <Page
      title="Trackers"
      subtitle="Label or assign an issue where you work, and find its pull request there."
      action={connect}
    >
      <Loaded query={query}>
        {(trackers) =>
          trackers.length === 0 ? (
            <Empty icon={Cable} title="No trackers">
              Tickets can come from GitHub, GitLab, Gitea, Forgejo, Linear, Jira or a webhook of your own.
              {projects.length === 0 && ' Add a project first.'}
            </Empty>
          ) : (
            trackers.map((tracker) => {
              const own = saved?.webhookUrl === tracker.webhookUrl ? saved : undefined;
              return (
                <TrackerCard
                  key={`${tracker.webhookUrl} ${own?.at}`}
                  tracker={tracker}
                  saved={own}
                  onEdit={() => setEditing(tracker)}
                />
              );
            })
          )
        }
      </Loaded>
      {editing && (
        <TrackerDialog
          projects={projects}
          connected={query.data ?? []}
          tracker={editing === 'new' ? undefined : editing}
          onSaved={(result) => setSaved({ ...result, at: Date.now() })}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
