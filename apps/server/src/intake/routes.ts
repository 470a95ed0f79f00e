import { setTimeout as sleep } from 'node:timers/promises';
import type { Delivery, DeliveryOutcome, Tracker, trackerRoutes } from '@slipway/contract/api/trackers';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import { trackerNames, type TrackerKind } from '@slipway/contract/tracker-names';
import { Prisma, type DeliveryRow } from '@slipway/store/database';
import { originOf, type Site } from '../auth/origin.ts';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { findProject } from '../projects/view.ts';
import { saveTracker, testTracker } from './connect.ts';
import { withProject } from './connections.ts';
import { settingsOf } from './settings.ts';
import { WEBHOOK_PATH } from './webhook-route.ts';

const REPLAY_WAIT_MS = 5000;

const include = {
  ...withProject,
  issues: { where: { writeProblem: { not: Prisma.DbNull } }, select: { key: true, writeProblem: true }, take: 20 },
} satisfies Prisma.TrackerInclude;
type FullTracker = Prisma.TrackerGetPayload<{ include: typeof include }>;

const describeTracker = (row: FullTracker, origin: string): Tracker => ({
  ...settingsOf(row),
  project: row.project.name,
  kind: row.kind,
  hasToken: row.sealedToken !== null,
  webhookUrl: `${origin}${WEBHOOK_PATH}/${row.id}`,
  owner: row.owner.name,
  polledAt: row.polledAt?.toISOString() ?? null,
  stale: row.problem as Problem | null,
  refusedAt: row.refusedAt?.toISOString() ?? null,
  unwritten: row.issues.map(({ key, writeProblem }) => ({ issue: key, problem: writeProblem as object as Problem })),
});

const describeDelivery = (row: Omit<DeliveryRow, 'payload'>, tracker: FullTracker): Delivery => ({
  id: row.id,
  source: row.isPolled ? 'poll' : 'webhook',
  event: row.event,
  receivedAt: row.receivedAt.toISOString(),
  copies: row.copies,
  outcome: row.dueAt ? 'waiting' : (row.outcome as DeliveryOutcome),
  detail: row.detail ?? (tracker.problem as Problem | null)?.message ?? 'It is stored, and is handled in its turn.',
  issue: row.issueKey,
  ticket: row.ticketKey,
});

export function trackerHandlers(context: Context, site: Site): RouteHandlers<keyof typeof trackerRoutes> {
  const { db, signals, live } = context;

  async function findTracker({ name, kind }: { name: string; kind: TrackerKind }): Promise<FullTracker> {
    const { id: projectId } = await findProject(context, name);
    const row = await db.tracker.findUnique({ where: { projectId_kind: { projectId, kind } }, include });
    if (row) return row;
    throw new SlipwayError({
      code: 'unknown-tracker',
      message: `The project ${name} is not connected to ${trackerNames[kind]}.`,
      nextStep: 'See the trackers with `slipway tracker list`.',
    });
  }

  async function findDelivery({ id: trackerId }: FullTracker, id: number): Promise<DeliveryRow> {
    const row = await db.delivery.findFirst({ where: { id, trackerId } });
    if (row) return row;
    throw new SlipwayError({
      code: 'unknown-delivery',
      message: `This tracker has no delivery ${id}. They are kept for 14 days.`,
      nextStep: 'See them with `slipway tracker deliveries`.',
    });
  }

  return {
    async 'GET /trackers'(request) {
      const { project } = request.query;
      const where =
        project === undefined
          ? { project: { isRemoved: false } }
          : { projectId: (await findProject(context, project)).id };
      const rows = await db.tracker.findMany({
        where,
        include,
        orderBy: [{ project: { name: 'asc' } }, { kind: 'asc' }],
      });
      return rows.map((row) => describeTracker(row, originOf(request, site)));
    },

    async 'PUT /projects/:name/trackers/:kind'(request) {
      const secret = await saveTracker(context, request, request.actor);
      return { ...describeTracker(await findTracker(request.params), originOf(request, site)), secret };
    },

    async 'DELETE /projects/:name/trackers/:kind'({ params }) {
      const { id, project, kind } = await findTracker(params);
      await db.tracker.deleteMany({ where: { id } });
      signals.emit('feedReaders');
      live.publish({ type: 'trackers' });
      return { project: project.name, kind };
    },

    async 'POST /projects/:name/trackers/:kind/test'({ params }) {
      const checks = await testTracker(context, await findTracker(params));
      return { ok: checks.every(({ ok, required }) => ok || !required), checks };
    },

    async 'GET /projects/:name/trackers/:kind/deliveries'({ params, query: { limit, cursor } }) {
      const tracker = await findTracker(params);
      const rows = await db.delivery.findMany({
        where: { trackerId: tracker.id, id: { lt: cursor } },
        orderBy: { id: 'desc' },
        take: limit + 1,
        omit: { payload: true },
      });
      const items = rows.slice(0, limit).map((row) => describeDelivery(row, tracker));
      return { items, nextCursor: rows.length > limit ? String(items.at(-1)?.id) : null };
    },

    async 'GET /projects/:name/trackers/:kind/deliveries/:id'({ params }) {
      const tracker = await findTracker(params);
      const row = await findDelivery(tracker, params.id);
      return { ...describeDelivery(row, tracker), payload: row.payload };
    },

    async 'POST /projects/:name/trackers/:kind/deliveries/:id/replay'({ params }) {
      const tracker = await findTracker(params);
      const { id } = await findDelivery(tracker, params.id);
      await db.delivery.updateMany({
        where: { id },
        data: { dueAt: new Date(), attempts: 0, detail: null, outcome: 'waiting' },
      });
      signals.emit('tracker', tracker.id);
      live.publish({ type: 'trackers' });
      // Another server may be the one that handles it.
      for (const until = Date.now() + REPLAY_WAIT_MS; ; await sleep(50)) {
        const row = await findDelivery(tracker, id);
        if (!row.dueAt || Date.now() > until) return describeDelivery(row, tracker);
      }
    },
  };
}
