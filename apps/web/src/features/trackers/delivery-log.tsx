import type { Delivery, DeliveryOutcome } from '@slipway/contract/api/trackers';
import { useInfiniteQuery, useQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import { Badge, type Tone } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Failure, Message } from '../../components/callout.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Moment } from '../../components/moment.tsx';
import { PagedList } from '../../components/paged-list.tsx';
import { api } from '../../lib/api.ts';
import { deliveriesQuery, payloadQuery, useTrackerChange, type TrackerParams } from './api.ts';

const SHOWN_CHARACTERS = 200_000;

const looks: Record<DeliveryOutcome, [Tone, string]> = {
  waiting: ['warn', 'Waiting'],
  started: ['good', 'Started'],
  filed: ['accent', 'Filed'],
  updated: ['accent', 'Updated'],
  cancelled: ['warn', 'Cancelled'],
  refused: ['warn', 'Refused'],
  hinted: ['muted', 'Pull request'],
  unchanged: ['muted', 'No change'],
  ignored: ['muted', 'Ignored'],
  failed: ['bad', 'Failed'],
};

function indented(payload: string): string {
  try {
    return JSON.stringify(JSON.parse(payload), null, 2);
  } catch {
    return payload;
  }
}

function Payload({ params, id }: { params: TrackerParams; id: number }) {
  return (
    <Loaded query={useQuery(payloadQuery(params, id))}>
      {({ payload }) => (
        <textarea
          aria-label="Payload"
          readOnly
          rows={12}
          value={indented(payload).slice(0, SHOWN_CHARACTERS)}
          className="control h-auto font-mono text-xs"
        />
      )}
    </Loaded>
  );
}

function DeliveryRow({ params, delivery }: { params: TrackerParams; delivery: Delivery }) {
  const { id, source, event, receivedAt, copies, outcome, detail, issue, ticket } = delivery;
  const [showsPayload, setShowsPayload] = useState(false);
  const replay = useTrackerChange(() =>
    api('POST /projects/:name/trackers/:kind/deliveries/:id/replay', { params: { ...params, id } }),
  );
  const [tone, label] = looks[outcome];
  return (
    <li className="space-y-1 py-2">
      <div className="flex flex-wrap items-start gap-x-2">
        <div className="min-w-0 grow basis-64">
          <div className="flex flex-wrap items-center gap-x-2">
            <Badge tone={tone}>{label}</Badge>
            {issue && <span className="min-w-0 font-medium">{issue}</span>}
            {ticket && (
              <Link to="/tickets/$key" params={{ key: ticket }} className="link">
                {ticket}
              </Link>
            )}
            <span className="text-xs text-muted">
              {source === 'poll' ? 'Polling' : `Webhook ${event}`}
              {copies > 1 && `, ${copies} copies`} · <Moment at={receivedAt} />
            </span>
          </div>
          <p className="mt-0.5 text-muted">
            <Message text={detail} />
          </p>
        </div>
        <div className="flex">
          {source === 'webhook' && (
            <Button variant="quiet" aria-expanded={showsPayload} onClick={() => setShowsPayload(!showsPayload)}>
              Payload
            </Button>
          )}
          <Button variant="quiet" disabled={replay.isPending} onClick={() => replay.mutate(undefined)}>
            Replay
          </Button>
        </div>
      </div>
      <Failure error={replay.error} />
      {showsPayload && <Payload params={params} id={id} />}
    </li>
  );
}

export function DeliveryLog({ params }: { params: TrackerParams }) {
  return (
    <PagedList
      label="Deliveries"
      query={useInfiniteQuery(deliveriesQuery(params))}
      empty={<p className="border-t pt-3 text-muted">Nothing has arrived in the last 14 days.</p>}
    >
      {(delivery) => <DeliveryRow params={params} delivery={delivery} />}
    </PagedList>
  );
}
