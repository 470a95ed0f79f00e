import type { importRoutes } from '@slipway/contract/api/imports';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';

export const importHandlers = (context: Context): RouteHandlers<keyof typeof importRoutes> => ({
  'POST /imports': async ({ body, actor }) => (await import('./import-tickets.ts')).importTickets(context, body, actor),
  'GET /export': async ({ query }) => (await import('./export-tickets.ts')).exportTickets(context, query),
});
