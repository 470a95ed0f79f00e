import type { runnerRoutes } from '@slipway/contract/api/runners';
import { originOf, type Site } from '../auth/origin.ts';
import { subjectOf } from '../auth/tokens.ts';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { findControlledRunner, removeRunner, setMode } from './control.ts';
import { inviteRunner, joinRunner } from './join.ts';
import { runnerRefused } from './reports.ts';
import { StartSummaries } from './starts.ts';
import { describeRunner, listRunners } from './view.ts';

export function runnerHandlers(context: Context, site: Site): RouteHandlers<keyof typeof runnerRoutes> {
  const starts = new StartSummaries(context.db);
  return {
    'GET /runners': () => listRunners(context, starts),

    'POST /runner-invites': ({ actor, host, body }) =>
      inviteRunner(context, { ...body, ownerId: actor.id, url: originOf({ host }, site) }),

    'POST /runners': ({ body }) => joinRunner(context, body),

    async 'PUT /runners/:name/mode'({ params, body, actor }) {
      const { id } = await findControlledRunner(context, params.name, actor);
      await setMode(context, id, body.mode);
      return describeRunner(context, starts, id);
    },

    async 'PUT /runner-mode'({ body }) {
      const id = await subjectOf(context.db, body.token, 'runner');
      if (!id) throw runnerRefused();
      await setMode(context, id, body.mode);
      return describeRunner(context, starts, id);
    },

    async 'DELETE /runners/:name'({ params, actor }) {
      const { id } = await findControlledRunner(context, params.name, actor);
      await removeRunner(context, id);
      return describeRunner(context, starts, id);
    },
  };
}
