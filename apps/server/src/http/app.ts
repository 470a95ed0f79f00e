import cookie from '@fastify/cookie';
import helmet from '@fastify/helmet';
import { fastifySSE } from '@fastify/sse';
import swagger from '@fastify/swagger';
import websocket from '@fastify/websocket';
import { API_PREFIX } from '@slipway/contract/client';
import { limits } from '@slipway/contract/limits';
import { VERSION } from '@slipway/system/version';
import { fastify, LogController, type FastifyInstance } from 'fastify';
import { jsonSchemaTransform } from 'fastify-type-provider-zod';
import { auditRequests } from '../audit/record.ts';
import { limitStrangers } from '../auth/attempts.ts';
import { requireSignIn, sessionCookieName } from '../auth/authenticate.ts';
import type { Site } from '../auth/origin.ts';
import { authHandlers } from '../auth/routes.ts';
import { campaignHandlers } from '../campaigns/routes.ts';
import type { Context } from '../context.ts';
import { importHandlers } from '../imports/routes.ts';
import { trackerHandlers } from '../intake/routes.ts';
import { registerWebhookRoute } from '../intake/webhook-route.ts';
import { registerLiveRoute } from '../live/routes.ts';
import { notificationHandlers } from '../notifications/routes.ts';
import { registerBackupRoute } from '../operations/backup-route.ts';
import { registerMetricsRoute } from '../operations/metrics-route.ts';
import { peopleHandlers } from '../people/routes.ts';
import { projectHandlers } from '../projects/routes.ts';
import { fleetHandlers } from '../runners/fleet-routes.ts';
import { runnerHandlers } from '../runners/routes.ts';
import { registerRunnerSocket } from '../runners/socket.ts';
import { stepHandlers } from '../runs/routes.ts';
import { registerScreenshotRoute } from '../runs/screenshots.ts';
import { boardHandlers } from '../tickets/board-routes.ts';
import { ticketHandlers } from '../tickets/routes.ts';
import { usageHandlers } from '../usage/routes.ts';
import { worktreeHandlers } from '../worktrees/routes.ts';
import { serveDashboard } from './dashboard.ts';
import { handleError } from './errors.ts';
import { limitJsonBodies } from './json-body.ts';
import { registerRoutes, zodCompilers } from './routes.ts';

/** Without `upgrade-insecure-requests`, which would break the dashboard over plain HTTP. */
const contentSecurityPolicy = {
  useDefaults: false,
  directives: {
    defaultSrc: ["'self'"],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'self'"],
    frameAncestors: ["'none'"],
  },
};

const hidden = { schema: { hide: true } };

export async function buildApp(context: Context, site: Site & { webRoot?: string }): Promise<FastifyInstance> {
  const app: FastifyInstance = fastify({
    loggerInstance: context.log,
    logController: new LogController({ disableRequestLogging: true }),
    bodyLimit: limits.requestBytes,
    trustProxy: site.trustedProxies,
    forceCloseConnections: true,
    frameworkErrors: handleError,
    schemaController: zodCompilers,
    routerOptions: { maxParamLength: 256 },
  });
  app.setErrorHandler(handleError);
  app.removeContentTypeParser('text/plain');
  limitJsonBodies(app);
  await registerPlugins(app, context, site);

  context.health.register(app);
  registerMetricsRoute(app, context);
  await registerWebhookRoute(app, context);

  await app.register(
    async (api) => {
      requireSignIn(api, context, site);
      limitStrangers(api, context.db);
      auditRequests(api, context);
      api.addHook('onRequest', async (_request, reply) => void reply.header('cache-control', 'no-store'));
      registerRoutes(api, {
        ...authHandlers(context, site),
        ...peopleHandlers(context, site),
        ...projectHandlers(context),
        ...ticketHandlers(context),
        ...boardHandlers(context),
        ...campaignHandlers(context),
        ...stepHandlers(context),
        ...runnerHandlers(context, site),
        ...usageHandlers(context),
        ...worktreeHandlers(context),
        ...trackerHandlers(context, site),
        ...fleetHandlers(context),
        ...importHandlers(context),
        ...notificationHandlers(context, site),
      });
      registerLiveRoute(api, context);
      registerRunnerSocket(api, context);
      registerBackupRoute(api, context);
      registerScreenshotRoute(api, context);
      api.get('/openapi.json', { ...hidden, config: { access: 'anyone' } }, () => app.swagger());
    },
    { prefix: API_PREFIX },
  );
  await serveDashboard(app, site.webRoot);
  return app;
}

async function registerPlugins(app: FastifyInstance, context: Context, { publicUrl }: Site): Promise<void> {
  await app.register(helmet, { contentSecurityPolicy, strictTransportSecurity: publicUrl?.protocol === 'https:' });
  await app.register(cookie);
  await app.register(fastifySSE, { heartbeatInterval: 15_000 });
  await app.register(websocket, {
    options: { maxPayload: limits.runnerMessageBytes },
    // A polite close would wait half a minute for a runner that is frozen.
    preClose(done) {
      for (const socket of app.websocketServer.clients) socket.terminate();
      app.websocketServer.close(() => done());
    },
  });
  await app.register(swagger, {
    transform: jsonSchemaTransform,
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Slipway', version: VERSION },
      security: [{ token: [] }, { session: [] }],
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer' },
          session: { type: 'apiKey', in: 'cookie', name: sessionCookieName(context) },
        },
      },
    },
  });
}
