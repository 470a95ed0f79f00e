import type { stepRoutes } from '@slipway/contract/api/steps';
import type { Context } from '../context.ts';
import { listComments, reviewInSlipway } from '../follow-ups/comments.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { findTicketId, ticketAfter, whereKey } from '../tickets/view.ts';
import { approvePlan, readDossier } from './dossier.ts';
import { screenshotUrl } from './screenshots.ts';

export function stepHandlers(context: Context): RouteHandlers<keyof typeof stepRoutes> {
  const dossierOf = async (key: string) => readDossier(context.db, await findTicketId(context, key));

  return {
    'GET /tickets/:key/plan': ({ params }) => dossierOf(params.key),

    'POST /tickets/:key/plan/approve': ({ params, body, actor }) =>
      ticketAfter(context, params.key, (id) => approvePlan(context, id, body, actor.name)),

    async 'GET /tickets/:key/evidence'({ params }) {
      const { evidence } = await dossierOf(params.key);
      const { key } = whereKey(params.key);
      const screenshots = evidence.screenshots.map((one) => ({ ...one, url: screenshotUrl(key, one.name) }));
      return { ...evidence, screenshots };
    },

    'GET /tickets/:key/comments': async ({ params }) => listComments(context, await findTicketId(context, params.key)),

    'POST /tickets/:key/comments': ({ params, body, actor }) =>
      ticketAfter(context, params.key, (id) => reviewInSlipway(context, id, body, actor.name)),
  };
}
