import type { Actor } from '@slipway/contract/api/people';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import { hasRole, type Role } from '@slipway/contract/roles';
import type { Database } from '@slipway/store/database';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import type { Context } from '../context.ts';
import { checkHost, checkOrigin, type Site } from './origin.ts';
import { hashOf, subjectOf } from './tokens.ts';

declare module 'fastify' {
  interface FastifyContextConfig {
    /** Who may call the route. Only an admin, unless it says otherwise. */
    access?: Role | 'anyone' | 'runner';
  }
  interface FastifyRequest {
    /** Not set on routes for anyone or for runners. */
    actor: Actor;
    /** Set only on routes for runners. */
    runnerId: string;
  }
}

type Credentials = Pick<FastifyRequest, 'headers' | 'cookies'>;

const USE_NOTED_EVERY_MS = 3_600_000;

/** Cookies ignore ports, so two servers on one machine need different names. */
export const sessionCookieName = ({ localRunnerId }: Context): string => `slipway_${localRunnerId.slice(0, 8)}`;

const bearerOf = ({ headers }: Credentials): string | undefined =>
  /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1];

/** Nothing is cached, so a revoked token or a changed role counts at once on every server. */
export async function identifyPerson(context: Context, request: Credentials): Promise<Actor | undefined> {
  const token = bearerOf(request);
  if (token) return holderOf(context.db, token, 'api');
  const session = request.cookies[sessionCookieName(context)];
  return session ? holderOf(context.db, session, 'session') : undefined;
}

async function holderOf(db: Database, token: string, kind: 'api' | 'session'): Promise<Actor | undefined> {
  const [hash, now] = [hashOf(token), new Date()];
  const [row] = await db.$queryRaw<(Actor & { usedAt: Date | null })[]>`
    SELECT p.id, p.name, p.role::text, t."usedAt" FROM "Token" t JOIN "Person" p ON p.id = t.subject
    WHERE t.hash = ${hash} AND t.kind = ${kind}::"TokenKind" AND NOT p."isDisabled"
      AND (t."expiresAt" IS NULL OR t."expiresAt" > ${now}::timestamp)`;
  if (!row) return undefined;
  const { usedAt, ...actor } = row;
  if (!usedAt || now.getTime() - usedAt.getTime() > USE_NOTED_EVERY_MS) {
    await db.token.updateMany({ where: { hash }, data: { usedAt: now } });
  }
  return actor;
}

/** Guards every route that is registered on `api`. */
export function requireSignIn(api: FastifyInstance, context: Context, site: Site): void {
  api.decorateRequest('actor');
  api.decorateRequest('runnerId', '');
  api.addHook('onRequest', async (request, reply) => {
    const refusal = checkHost(request.headers, site) ?? checkOrigin(request.headers, site);
    if (refusal) throw new SlipwayError(refusal);
    const { access = 'admin' } = request.routeOptions.config;
    if (access === 'anyone') return;
    const token = bearerOf(request);
    const credential = token ?? request.cookies[sessionCookieName(context)] ?? '';
    await context.requestRate.check(credential, reply);
    if (access === 'runner')
      request.runnerId = orRefuse(token ? await subjectOf(context.db, token, 'runner') : undefined);
    else request.actor = orRefuse(await identifyPerson(context, request));
    await context.requestRate.count(credential);
    if (access !== 'runner' && !hasRole(request.actor, access))
      throw new SlipwayError(forbidden(request.actor, access));
  });
}

function orRefuse<Caller>(caller: Caller | undefined): Caller {
  if (caller !== undefined) return caller;
  throw new SlipwayError({
    code: 'unauthorized',
    message: 'You are not signed in, or the token is not valid here.',
    nextStep: "Sign in again, with `slipway login URL` in a terminal. On the server's machine, run `slipway sign-in`.",
  });
}

const forbidden = ({ role }: Actor, needed: Role): Problem => ({
  code: 'forbidden',
  message: `This needs the role ${needed}, and yours is ${role}.`,
  nextStep: 'Ask an admin to do it, or to change your role.',
});
