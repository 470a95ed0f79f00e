import type { Notification } from '@slipway/contract/api/notifications';
import { eventLabels } from '@slipway/contract/notification-text';
import { countOf } from '@slipway/contract/number-text';
import { useInfiniteQuery } from '@tanstack/react-query';
import { Link } from '@tanstack/react-router';
import { Badge } from '../../components/badge.tsx';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { Moment } from '../../components/moment.tsx';
import { PagedList } from '../../components/paged-list.tsx';
import { api } from '../../lib/api.ts';
import { logQuery, useDestinationChange } from './api.ts';

const looks = { sent: ['good', 'Sent'], pending: ['warn', 'Pending'], failed: ['bad', 'Failed'] } as const;

function LogRow({ name, notification }: { name: string; notification: Notification }) {
  const { id, event, ticket, state, attempts, createdAt, dueAt, problem } = notification;
  const resend = useDestinationChange(() =>
    api('POST /destinations/:name/notifications/:id/resend', { params: { name, id } }),
  );
  const [tone, label] = looks[state];
  return (
    <li className="space-y-1 py-1.5">
      <div className="flex items-center gap-2">
        <div className="flex min-w-0 flex-1 flex-wrap items-center gap-x-2">
          <Badge tone={tone}>{label}</Badge>
          {ticket && (
            <Link to="/tickets/$key" params={{ key: ticket }} className="link">
              {ticket}
            </Link>
          )}
          {eventLabels[event]}
          <span className="text-xs text-muted">
            <Moment at={createdAt} />
          </span>
        </div>
        <Button variant="quiet" disabled={resend.isPending} onClick={() => resend.mutate(undefined)}>
          {state === 'pending' ? 'Try now' : 'Send again'}
        </Button>
      </div>
      {problem && (
        <p className="text-xs text-muted">
          {problem.message} Tried {countOf(attempts, 'time')}
          {dueAt && (
            <>
              , and again at <Moment at={dueAt} />
            </>
          )}
          .
        </p>
      )}
      <Failure error={resend.error} />
    </li>
  );
}

export function NotificationLog({ name }: { name: string }) {
  return (
    <PagedList
      label="Notifications"
      query={useInfiniteQuery(logQuery(name))}
      empty={<p className="border-t pt-3 text-muted">Nothing was sent in the last 30 days.</p>}
    >
      {(notification) => <LogRow name={name} notification={notification} />}
    </PagedList>
  );
}
