import { SlipwayError, type Problem } from '@slipway/contract/errors';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Context } from '../context.ts';
import { checkHost, checkOrigin, type Site } from './origin.ts';
import { hashOf, subjectOf } from './tokens.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Who may call the route. A signed-in user, unless it says otherwise. */
    access?: 'anyone' | 'runner';
  }
  interface FastifyRequest {
    /** The user's name, or on the runner socket the runner's id. */
    actor: string;
  }
}

const API_TOKEN_CACHE_MS = 30_000;

/** Cookies ignore ports, so two servers on one machine need different names. */
export const sessionCookieName = ({ localRunnerId }: Context): string => `slipway_${localRunnerId.slice(0, 8)}`;

/** Guards every route that is registered on `api`. */
export function requireSignIn(api: FastifyInstance, context: Context, site: Site): void {
  const { db } = context;
  // Saves a query on the way from a new ticket to its run. Only accepted tokens are kept, so it stays small.
  const recent = new Map<string, { user: string; until: number }>();

  async function userOfToken(token: string): Promise<string | undefined> {
    const hash = hashOf(token);
    const known = recent.get(hash);
    if (known && known.until > Date.now()) return known.user;
    const user = await subjectOf(db, token, 'api');
    if (user) recent.set(hash, { user, until: Date.now() + API_TOKEN_CACHE_MS });
    return user;
  }

  async function identify({ headers, cookies, routeOptions }: FastifyRequest): Promise<string | undefined> {
    const token = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];
    if (routeOptions.config.access === 'runner') return token && subjectOf(db, token, 'runner');
    if (token) return userOfToken(token);
    const session = cookies[sessionCookieName(context)];
    return session && subjectOf(db, session, 'session');
  }

  api.decorateRequest('actor', '');
  api.addHook('onRequest', async (request) => {
    const refusal = checkHost(request.headers, site) ?? checkOrigin(request.headers, site);
    if (refusal) throw new SlipwayError(refusal);
    if (request.routeOptions.config.access === 'anyone') return;
    const actor = await identify(request);
    if (!actor) throw new SlipwayError(unauthorized);
    request.actor = actor;
  });
}

const unauthorized: Problem = {
  code: 'unauthorized',
  message: 'You are not signed in, or the token is not valid here.',
  nextStep: 'Open the link that `slipway sign-in` prints, or send the token in $SLIPWAY_HOME/client.json.',
};
