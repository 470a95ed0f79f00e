import { SlipwayError } from '@slipway/contract/errors';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { admitFromOidc } from '../people/admit.ts';
import { sessionCookieName } from './authenticate.ts';
import type { OidcChecks, OidcProvider } from './oidc-provider.ts';
import { originOf, type Site } from './origin.ts';
import { cookieOptions, signInRefused, startSession } from './sessions.ts';

const FLOW_SECONDS = 600;

type Flow = OidcChecks & { until: number };

/**
 * The provider returns to a page of the dashboard, which posts the answer from Slipway's own origin. So no route takes
 * a request from another site. The flow's state is in an encrypted cookie, which any server can read.
 */
export function oidcHandlers(
  context: Context,
  site: Site,
): RouteHandlers<'POST /session/oidc/start' | 'POST /session/oidc'> {
  const { vault } = context;
  const cookieName = `${sessionCookieName(context)}_oidc`;
  let loading: Promise<OidcProvider> | undefined;

  function loadProvider(): Promise<OidcProvider> {
    const { oidc } = site;
    if (oidc) return (loading ??= import('./oidc-provider.ts').then((module) => new module.OidcProvider(oidc)));
    const nextStep = 'Sign in another way, or set SLIPWAY_OIDC_ISSUER on the server.';
    throw new SlipwayError({ code: 'oidc-not-set-up', message: 'This Slipway has no OIDC provider.', nextStep });
  }

  function readFlow(cookie = ''): Flow | undefined {
    try {
      return JSON.parse(vault.unseal(cookie, 'the sign-in cookie')) as Flow;
    } catch {
      return undefined;
    }
  }

  return {
    async 'POST /session/oidc/start'(request, reply) {
      const { url, checks } = await (await loadProvider()).begin(`${originOf(request, site)}/sign-in/oidc`);
      const flow: Flow = { ...checks, until: Date.now() + FLOW_SECONDS * 1000 };
      reply.setCookie(cookieName, vault.seal(JSON.stringify(flow)), {
        ...cookieOptions(request),
        maxAge: FLOW_SECONDS,
      });
      return { url };
    },

    async 'POST /session/oidc'(request, reply) {
      const provider = await loadProvider();
      const flow = readFlow(request.cookies[cookieName]);
      reply.clearCookie(cookieName, cookieOptions(request));
      if (!flow || !(flow.until > Date.now())) {
        throw signInRefused('This sign-in began in another browser, or took too long.', 'Sign in again.');
      }
      const identity = await provider.finish(request.body.search, flow);
      return startSession(context, await admitFromOidc(context, identity, provider.settings), request, reply);
    },
  };
}
