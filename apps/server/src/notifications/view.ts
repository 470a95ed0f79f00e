import type { Destination, NoticeEvent, Notification } from '@slipway/contract/api/notifications';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import type { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { eventIn, type Notice } from './notice.ts';

export type DestinationRow = Prisma.DestinationGetPayload<object>;
export type NotificationRow = Prisma.NotificationGetPayload<object>;

const include = { project: { select: { name: true } } } satisfies Prisma.DestinationInclude;
type NamedDestination = Prisma.DestinationGetPayload<{ include: typeof include }>;

export async function findDestination({ db }: Context, name: string): Promise<NamedDestination> {
  const destination = await db.destination.findUnique({ where: { name }, include });
  if (destination) return destination;
  throw new SlipwayError({
    code: 'unknown-destination',
    message: `There is no destination named "${name}".`,
    nextStep: 'See the names with `slipway notify list`.',
  });
}

export async function listDestinations(context: Context): Promise<Destination[]> {
  const destinations = await context.db.destination.findMany({ orderBy: { name: 'asc' }, include });
  return Promise.all(destinations.map((destination) => describeDestination(context, destination)));
}

export async function describeDestination({ db }: Context, destination: NamedDestination): Promise<Destination> {
  const { id: destinationId, name, kind, host } = destination;
  const latest = await db.notification.findFirst({
    where: { destinationId, attempts: { gt: 0 } },
    orderBy: { id: 'desc' },
  });
  return {
    name,
    kind,
    host,
    events: destination.events as NoticeEvent[],
    project: destination.project?.name ?? null,
    paused: destination.isPaused,
    pending: await db.notification.count({ where: { destinationId, dueAt: { not: null } } }),
    latest: latest && describeNotification(latest),
  };
}

export function describeNotification(row: NotificationRow): Notification {
  const { id, attempts, dueAt, isSent } = row;
  const notice = JSON.parse(row.body) as Notice;
  return {
    id,
    event: eventIn(notice),
    ticket: notice.data.ticket?.key ?? null,
    state: isSent ? 'sent' : dueAt || attempts === 0 ? 'pending' : 'failed',
    attempts,
    createdAt: row.createdAt.toISOString(),
    dueAt: dueAt?.toISOString() ?? null,
    problem: row.problem as Problem | null,
  };
}
