import type { Tracker } from '@slipway/contract/api/trackers';
import { canBeRead, describeStartRule, describeStates, isPolled, trackerNames } from '@slipway/contract/tracker-names';
import { useQuery } from '@tanstack/react-query';
import { useState, type ReactNode } from 'react';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Callout, Failure } from '../../components/callout.tsx';
import { ConfirmButton } from '../../components/confirm.tsx';
import { ConnectionChecks } from '../../components/connection-checks.tsx';
import { CopyButton } from '../../components/copy-button.tsx';
import { Moment } from '../../components/moment.tsx';
import { ShownOnce } from '../../components/shown-once.tsx';
import { api } from '../../lib/api.ts';
import { Only } from '../../lib/session.tsx';
import { paramsOf, useTrackerChange } from './api.ts';
import { DeliveryLog } from './delivery-log.tsx';
import type { Saved } from './tracker-dialog.tsx';

function Fact({ name, children }: { name: string; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{name}</dt>
      <dd className="min-w-0">{children}</dd>
    </>
  );
}

function Facts({ tracker }: { tracker: Tracker }) {
  const { start, states, pollSeconds, polledAt, webhookUrl, refusedAt, owner } = tracker;
  return (
    <dl className="grid grid-cols-[auto_1fr] gap-x-4 gap-y-1">
      <Fact name="Starts">{describeStartRule(start)}</Fact>
      {canBeRead(tracker.kind, tracker.hasToken) && Object.keys(states).length > 0 && (
        <Fact name="States">{describeStates(states)}</Fact>
      )}
      <Fact name="Owner">{owner}</Fact>
      <Fact name="Polling">
        {isPolled(tracker) ? `every ${pollSeconds} s` : 'off'}
        {isPolled(tracker) && polledAt && (
          <>
            , last at <Moment at={polledAt} />
          </>
        )}
      </Fact>
      <Fact name="Webhook">
        <span className="flex items-center gap-1">
          <code className="min-w-0 font-mono text-xs break-all">{webhookUrl}</code>
          <CopyButton text={webhookUrl} label="Copy the address" />
        </span>
        {refusedAt && (
          <span className="text-warn">
            One with a wrong signature was refused at <Moment at={refusedAt} />.
          </span>
        )}
      </Fact>
    </dl>
  );
}

/** With `saved`, it has just been connected or changed, and tests itself. */
export function TrackerCard({ tracker, saved, onEdit }: { tracker: Tracker; saved?: Saved; onEdit: () => void }) {
  const { project, kind, scope, stale, unwritten } = tracker;
  const [params, title] = [paramsOf(tracker), `${trackerNames[kind]} for ${project}`];
  const [showsLog, setShowsLog] = useState(false);
  const test = useQuery({
    queryKey: ['tracker test', params, saved],
    queryFn: () => api('POST /projects/:name/trackers/:kind/test', { params }),
    enabled: (query) => saved !== undefined && query.state.dataUpdateCount === 0,
    gcTime: 0,
  });
  const renew = useTrackerChange(() => api('PUT /projects/:name/trackers/:kind', { params, body: { secret: null } }));
  const disconnect = useTrackerChange(() => api('DELETE /projects/:name/trackers/:kind', { params }));
  const secret = renew.data?.secret ?? saved?.secret;

  return (
    <section aria-label={title} className="card space-y-3 p-4">
      <div className="flex flex-wrap items-center gap-2">
        <h2 className="min-w-0 text-[15px] font-semibold">{title}</h2>
        {scope && <Badge>{scope}</Badge>}
        {stale && <Badge tone="warn">Stale</Badge>}
      </div>
      <Facts tracker={tracker} />
      {secret && (
        <ShownOnce label="Webhook secret" value={secret}>
          For webhooks, give the tracker the address above and this secret. It is shown only now.
        </ShownOnce>
      )}
      {stale && (
        <Callout
          tone="warn"
          message={stale.message}
          nextStep={`${stale.nextStep} Its tickets stay as they are meanwhile.`}
        />
      )}
      {unwritten.map(({ issue, problem }) => (
        <Callout
          key={issue}
          tone="bad"
          message={`Could not write to ${issue}: ${problem.message}`}
          nextStep={problem.nextStep}
        />
      ))}
      <Failure error={test.error ?? renew.error ?? disconnect.error} />
      {test.data && <ConnectionChecks checks={test.data.checks} />}
      <Only role="admin">
        <div className="flex flex-wrap gap-1">
          <Button disabled={test.isFetching} onClick={() => void test.refetch()}>
            {test.isFetching ? 'Testing…' : 'Test connection'}
          </Button>
          <Button variant="quiet" aria-expanded={showsLog} onClick={() => setShowsLog(!showsLog)}>
            Deliveries
          </Button>
          <Button variant="quiet" onClick={onEdit}>
            Change
          </Button>
          <ConfirmButton
            variant="quiet"
            question="Replace the webhook's secret?"
            effect="Webhooks with the old secret will be refused."
            action="Replace secret"
            onConfirm={() => renew.mutate(undefined)}
          >
            New secret
          </ConfirmButton>
          <ConfirmButton
            variant="quiet"
            className="sm:ml-auto"
            question={`Disconnect ${title}?`}
            effect="Its tickets stay, and no longer follow their issues."
            action="Disconnect tracker"
            onConfirm={() => disconnect.mutate(undefined)}
          >
            Disconnect
          </ConfirmButton>
        </div>
        {showsLog && <DeliveryLog params={params} />}
      </Only>
    </section>
  );
}
