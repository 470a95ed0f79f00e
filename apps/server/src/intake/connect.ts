import { randomBytes } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { tryCheck } from '@slipway/connectors/connection-check';
import type { Actor } from '@slipway/contract/api/people';
import type { ConnectionCheck } from '@slipway/contract/api/projects';
import type { RouteRequest } from '@slipway/contract/api/routes';
import { SlipwayError } from '@slipway/contract/errors';
import type { ProjectSettings } from '@slipway/contract/settings';
import { defaultTrackerSettings, isCodeHost } from '@slipway/contract/tracker-names';
import { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { invalidRequest } from '../http/errors.ts';
import { createTrustCheck } from '../projects/trust.ts';
import { findProject } from '../projects/view.ts';
import { createConnector, mayFile, type TrackerWithProject } from './connections.ts';
import { checkSettings, settingsOf } from './settings.ts';

type Request = RouteRequest<'PUT /projects/:name/trackers/:kind'>;

/** Resolves to the webhook's secret if one was made. It needs no network, so that a tracker can be mended offline. */
export async function saveTracker(context: Context, { params, body }: Request, actor: Actor): Promise<string | null> {
  const { db, vault, signals, live } = context;
  const { kind } = params;
  const { token, secret, ...given } = body;
  const { id: projectId, codeHost } = await findProject(context, params.name);
  const where = { projectId_kind: { projectId, kind } };
  const known = await db.tracker.findUnique({ where, include: { owner: true } });
  const before = known ? settingsOf(known) : defaultTrackerSettings(kind);
  const settings = { ...before, ...given };
  if (settings.start.all === false) delete settings.start.all;

  if (known?.sealedToken && token === undefined && settings.url !== before.url) {
    throw invalidRequest('A stored token is never sent to another address.', 'Give the token again with the address.');
  }
  const sealedToken = token === undefined ? (known?.sealedToken ?? null) : token && vault.seal(token);
  checkSettings(kind, settings, { hasToken: sealedToken !== null, codeHost });

  const made = secret === null || (!known && !secret) ? randomBytes(24).toString('hex') : null;
  const newSecret = secret ?? made;
  const isMoved = settings.url !== before.url || settings.scope !== before.scope;
  const now = new Date();
  const data = {
    settings,
    sealedToken,
    problem: Prisma.DbNull,
    retryAt: null,
    polledAt: null,
    ...(known && !mayFile(known.owner) && { ownerId: actor.id }),
    ...(newSecret && { sealedSecret: vault.seal(newSecret), refusedAt: null }),
    ...((isMoved || !isDeepStrictEqual(settings.start, before.start)) && { watchedSince: now, cursor: null }),
  };
  const id = await db.$transaction(async (tx) => {
    const create = { projectId, kind, ownerId: actor.id, createdAt: now, watchedSince: now, sealedSecret: '', ...data };
    const { id: trackerId } = await tx.tracker.upsert({ where, create, update: data });
    // The same number is another issue there.
    if (isMoved && isCodeHost(kind)) {
      await tx.trackedIssue.deleteMany({ where: { trackerId } });
      await tx.delivery.deleteMany({ where: { trackerId, isPolled: true } });
    }
    await tx.trackedIssue.updateMany({
      where: { trackerId, writeProblem: { not: Prisma.DbNull } },
      data: { writeAt: now, writeAttempts: 0 },
    });
    await tx.delivery.updateMany({
      where: { trackerId, isPolled: true, outcome: 'failed' },
      data: { dueAt: now, attempts: 0, detail: null },
    });
    if (sealedToken) await tx.trackedIssue.updateMany({ where: { trackerId }, data: { snapshot: Prisma.DbNull } });
    return trackerId;
  });
  signals.emit('feedReaders');
  signals.emit('tracker', id);
  live.publish({ type: 'trackers' });
  return made;
}

export async function testTracker(context: Context, row: TrackerWithProject): Promise<ConnectionCheck[]> {
  const settings = settingsOf(row);
  const connecting = createConnector(context)(row);
  const setUp = await tryCheck({ name: 'Read issues' }, () => connecting);
  if (!setUp.ok) return [setUp];
  const { tracker, host } = await connecting;
  const checks = (await tracker?.testConnection(settings)) ?? [];
  if (checks[0]?.ok === false) return checks;

  const trust = await tryCheck({ name: 'Know whom to trust' }, async () => {
    if (host) return createTrustCheck(row.project, host)('slipway-connection-test');
    if (row.kind === 'generic' || settings.trustMembers || (row.project.settings as ProjectSettings).trusted?.length)
      return true;
    throw new SlipwayError({
      code: 'nobody-trusted',
      message: 'The code host does not know the people in this tracker, so nobody can start a ticket.',
      nextStep: `List them in the project's setting \`trusted\`${isCodeHost(row.kind) ? '' : ", or trust the tracker's members"}.`,
    });
  });
  const webhook = await tryCheck(
    { name: 'Receive webhooks', required: !tracker || settings.pollSeconds === 0 },
    async () => {
      const where = { trackerId: row.id, isPolled: false };
      const last = await context.db.delivery.findFirst({
        where,
        orderBy: { id: 'desc' },
        select: { receivedAt: true },
      });
      if (last && !(row.refusedAt && row.refusedAt > last.receivedAt)) return;
      throw new SlipwayError(
        row.refusedAt
          ? {
              code: 'webhook-refused',
              message: 'The last webhook was not signed with the secret.',
              nextStep: 'Give the sender and Slipway the same secret.',
            }
          : {
              code: 'no-webhook',
              message: 'No webhook has arrived yet.',
              nextStep: `Add one with the tracker's address and secret${tracker ? ', or leave it to polling' : ''}.`,
            },
      );
    },
  );
  return [...checks, trust, webhook];
}
