import type { Destination } from '@slipway/contract/api/notifications';
import { eventLabels } from '@slipway/contract/notification-text';
import { Hash, Webhook } from 'lucide-react';
import { useState } from 'react';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Callout, Failure } from '../../components/callout.tsx';
import { ConfirmButton } from '../../components/confirm.tsx';
import { api } from '../../lib/api.ts';
import { useDestinationChange } from './api.ts';
import { NotificationLog } from './notification-log.tsx';

function Status({ destination: { paused, latest } }: { destination: Destination }) {
  if (paused) return <Badge tone="warn">Paused</Badge>;
  if (latest?.problem) return <Badge tone="bad">Failing</Badge>;
  return latest ? <Badge tone="good">Working</Badge> : <Badge>Nothing sent yet</Badge>;
}

export function DestinationCard({ destination, onEdit }: { destination: Destination; onEdit: () => void }) {
  const { name, kind, host, project, events, paused, pending, latest } = destination;
  const params = { name };
  const [showsLog, setShowsLog] = useState(false);

  const test = useDestinationChange(() => api('POST /destinations/:name/test', { params }));
  const change = useDestinationChange((work: () => Promise<unknown>) => work());
  const Icon = kind === 'slack' ? Hash : Webhook;
  return (
    <section aria-label={name} className="card space-y-3 p-4">
      <div>
        <div className="flex flex-wrap items-center gap-2">
          <h2 className="flex min-w-0 gap-2 text-[15px] font-semibold">
            <Icon className="mt-1 text-muted" /> {name}
          </h2>
          <Status destination={destination} />
          {pending > 0 && <Badge>{pending} pending</Badge>}
        </div>
        <p className="mt-1 text-muted">
          {kind === 'slack' ? 'Slack' : 'Signed webhook'} at {host} · {project ?? 'All projects'} ·{' '}
          {events.map((event) => eventLabels[event]).join(', ')}
        </p>
      </div>
      {latest?.problem && (
        <Callout
          tone="bad"
          role={test.data ? 'alert' : undefined}
          message={latest.problem.message}
          nextStep={latest.problem.nextStep}
        />
      )}
      {test.data?.state === 'sent' && !latest?.problem && (
        <Callout tone="muted" role="status" message={`${host} took the test message.`} />
      )}
      <Failure error={test.error ?? change.error} />
      <div className="flex flex-wrap gap-y-1 max-sm:[&>button]:px-2 sm:gap-1">
        <Button disabled={test.isPending} onClick={() => test.mutate(undefined)}>
          Send a test
        </Button>
        <Button variant="quiet" onClick={onEdit}>
          Change
        </Button>
        <Button
          variant="quiet"
          onClick={() => change.mutate(() => api('PATCH /destinations/:name', { params, body: { paused: !paused } }))}
        >
          {paused ? 'Resume' : 'Pause'}
        </Button>
        {(latest !== null || pending > 0) && (
          <Button variant="quiet" aria-expanded={showsLog} onClick={() => setShowsLog(!showsLog)}>
            Log
          </Button>
        )}
        <ConfirmButton
          variant="quiet"
          className="sm:ml-auto"
          question={`Remove ${name}?`}
          effect="Its log goes with it, and what is pending is never sent."
          action="Remove destination"
          onConfirm={() => change.mutate(() => api('DELETE /destinations/:name', { params }))}
        >
          Remove
        </ConfirmButton>
      </div>
      {showsLog && <NotificationLog name={name} />}
    </section>
  );
}
