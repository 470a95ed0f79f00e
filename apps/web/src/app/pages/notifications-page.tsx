import type { Destination } from '@slipway/contract/api/notifications';
import { useQuery } from '@tanstack/react-query';
import { BellRing, Plus } from 'lucide-react';
import { useState } from 'react';
import { Button } from '../../components/button.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Empty, Page } from '../../components/page.tsx';
import { destinationsQuery } from '../../features/notifications/api.ts';
import { DestinationCard } from '../../features/notifications/destination-card.tsx';
import { DestinationDialog } from '../../features/notifications/destination-dialog.tsx';
import { projectsQuery } from '../../features/projects/api/get-projects.ts';

export function NotificationsPage() {
  const [editing, setEditing] = useState<{ destination?: Destination }>();
  const { data: projects = [] } = useQuery(projectsQuery);
  const add = (
    <Button variant="primary" onClick={() => setEditing({})}>
      <Plus /> Add a destination
    </Button>
  );
  return (
    <Page
      title="Notifications"
      subtitle="Tell Slack or a webhook when a ticket needs a person, is ready for review or has failed."
      action={add}
    >
      <Loaded query={useQuery(destinationsQuery)}>
        {(destinations) =>
          destinations.length === 0 ? (
            <Empty icon={BellRing} title="Nobody is told yet">
              Add a Slack channel or a webhook of your own as a destination, then send it a test.
            </Empty>
          ) : (
            destinations.map((destination) => (
              <DestinationCard
                key={destination.name}
                destination={destination}
                onEdit={() => setEditing({ destination })}
              />
            ))
          )
        }
      </Loaded>
      {editing && (
        <DestinationDialog
          {...editing}
          projects={projects.map(({ name }) => name)}
          onClose={() => setEditing(undefined)}
        />
      )}
    </Page>
  );
}
