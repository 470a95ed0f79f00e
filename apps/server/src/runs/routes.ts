import type { stepRoutes } from '@slipway/contract/api/steps';
import type { Context } from '../context.ts';
import { listComments, reviewInSlipway } from '../follow-ups/comments.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { describeTicket, findTicket, findTicketId, whereKey } from '../tickets/view.ts';
import { approvePlan, readDossier } from './dossier.ts';
import { screenshotUrl } from './screenshots.ts';

export function stepHandlers(context: Context): RouteHandlers<keyof typeof stepRoutes> {
  const dossierOf = async (key: string) => readDossier(context.db, await findTicketId(context, key));

  return {
    'GET /tickets/:key/plan': ({ params }) => dossierOf(params.key),

    async 'POST /tickets/:key/plan/approve'({ params: { key }, body, actor }) {
      await approvePlan(context, await findTicketId(context, key), body, actor.name);
      return describeTicket(context, await findTicket(context, key));
    },

    async 'GET /tickets/:key/evidence'({ params }) {
      const { evidence } = await dossierOf(params.key);
      const { key } = whereKey(params.key);
      const screenshots = evidence.screenshots.map((one) => ({ ...one, url: screenshotUrl(key, one.name) }));
      return { ...evidence, screenshots };
    },

    'GET /tickets/:key/comments': async ({ params }) => listComments(context, await findTicketId(context, params.key)),

    async 'POST /tickets/:key/comments'({ params: { key }, body, actor }) {
      await reviewInSlipway(context, await findTicketId(context, key), body, actor.name);
      return describeTicket(context, await findTicket(context, key));
    },
  };
}
