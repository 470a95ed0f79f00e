import { makeSecret } from '@slipway/connectors/standard-webhooks';
import type { notificationRoutes } from '@slipway/contract/api/notifications';
import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { originOf, type Site } from '../auth/origin.ts';
import type { Context } from '../context.ts';
import { invalidRequest } from '../http/errors.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { findProject } from '../projects/view.ts';
import { checkAddress } from './address-rules.ts';
import { attempt } from './attempt.ts';
import { testNotice } from './notice.ts';
import { describeDestination, describeNotification, findDestination, listDestinations } from './view.ts';

export function notificationHandlers(context: Context, site: Site): RouteHandlers<keyof typeof notificationRoutes> {
  const { db, vault, network, signals, live } = context;

  async function sealAddress(address: string) {
    const url = new URL(address);
    await checkAddress(url, network);
    return { host: url.host, sealedUrl: vault.seal(url.href), quietUntil: null };
  }
  const projectIdOf = async (name: string | null | undefined) =>
    typeof name === 'string' ? (await findProject(context, name)).id : name;
  function announce(): void {
    signals.emit('feedReaders');
    live.publish({ type: 'destinations' });
  }
  async function announceAndDescribe(name: string, secret: string | null) {
    announce();
    return { ...(await describeDestination(context, await findDestination(context, name))), secret };
  }

  return {
    'GET /destinations': () => listDestinations(context),

    async 'POST /destinations'(request) {
      const { name, kind, url, events, project } = request.body;
      if ((await db.destination.count()) >= limits.destinations) {
        throw invalidRequest(`There are already ${limits.destinations} destinations.`, 'Remove one first.');
      }
      const secret = kind === 'webhook' ? makeSecret() : null;
      const data = {
        ...(await sealAddress(url)),
        name,
        kind,
        events: [...new Set(events)],
        projectId: await projectIdOf(project),
        sealedSecret: secret && vault.seal(secret),
        origin: originOf(request, site),
        since: new Date(),
      };
      if ((await db.destination.createMany({ data, skipDuplicates: true })).count === 0) {
        const message = `There is already a destination named "${name}".`;
        throw new SlipwayError({ code: 'name-taken', message, nextStep: 'Choose another name.' });
      }
      return announceAndDescribe(name, secret);
    },

    async 'PATCH /destinations/:name'({ params: { name }, body: { url, events, project, paused, newSecret } }) {
      const { id, kind, isPaused } = await findDestination(context, name);
      if (newSecret && kind === 'slack') {
        throw invalidRequest('Messages to Slack are not signed: the address is the secret.', 'Give a new address.');
      }
      const secret = newSecret ? makeSecret() : null;
      const data = {
        ...(url !== undefined && (await sealAddress(url))),
        ...(secret !== null && { sealedSecret: vault.seal(secret) }),
        ...(isPaused && paused === false && { since: new Date() }),
        events: events && [...new Set(events)],
        projectId: await projectIdOf(project),
        isPaused: paused,
      };
      await db.destination.updateMany({ where: { id }, data });
      return announceAndDescribe(name, secret);
    },

    async 'DELETE /destinations/:name'({ params: { name } }) {
      await db.destination.deleteMany({ where: { id: (await findDestination(context, name)).id } });
      announce();
      return { name };
    },

    async 'POST /destinations/:name/test'({ params, actor }) {
      const destination = await findDestination(context, params.name);
      const createdAt = new Date();
      const body = JSON.stringify(testNotice(actor.name, createdAt));
      const notification = await db.notification.create({ data: { destinationId: destination.id, body, createdAt } });
      return describeNotification(await attempt(context, destination, notification));
    },

    async 'GET /destinations/:name/notifications'({ params, query: { limit, before } }) {
      const where = { destinationId: (await findDestination(context, params.name)).id, id: { lt: before } };
      return (await db.notification.findMany({ where, orderBy: { id: 'desc' }, take: limit })).map(
        describeNotification,
      );
    },

    async 'POST /destinations/:name/notifications/:id/resend'({ params: { name, id } }) {
      const destination = await findDestination(context, name);
      const notification = await db.notification.findUnique({ where: { id, destinationId: destination.id } });
      if (notification) return describeNotification(await attempt(context, destination, notification));
      throw new SlipwayError({
        code: 'unknown-notification',
        message: `${name} has no notification ${id}.`,
        nextStep: `See \`slipway notify log ${name}\`.`,
      });
    },
  };
}
