import type { authRoutes } from '@slipway/contract/api/auth';
import { SlipwayError } from '@slipway/contract/errors';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { sessionCookieName } from './authenticate.ts';
import type { Site } from './origin.ts';
import { issueToken, revokeToken, subjectOf } from './tokens.ts';

const inDays = (days: number): Date => new Date(Date.now() + days * 86_400_000);

export function authHandlers(context: Context, { publicUrl }: Site): RouteHandlers<keyof typeof authRoutes> {
  const { db } = context;
  const cookieName = sessionCookieName(context);
  const cookie = { path: '/api', httpOnly: true, sameSite: 'strict' } as const;

  return {
    async 'POST /sign-in-links'({ actor, host }) {
      const expiresAt = inDays(1);
      const code = await issueToken(db, { kind: 'sign_in', subject: actor.id, expiresAt });
      return { url: `${publicUrl?.origin ?? `http://${host}`}/sign-in#${code}`, expiresAt: expiresAt.toISOString() };
    },

    async 'POST /session'({ body: { code }, headers }, reply) {
      const user = await subjectOf(db, code, 'sign_in');
      if (!user || !(await revokeToken(db, code, 'sign_in'))) {
        throw new SlipwayError({
          code: 'sign-in-refused',
          message: 'This sign-in link has been used, has expired, or is not whole.',
          nextStep: 'Run `slipway sign-in` for a new link.',
        });
      }
      const expiresAt = inDays(30);
      const session = await issueToken(db, { kind: 'session', subject: user, expiresAt });
      const secure = headers.origin?.startsWith('https:') ?? false;
      reply.setCookie(cookieName, session, { ...cookie, secure, expires: expiresAt });
      return { user };
    },

    'GET /session': ({ actor }) => ({ user: actor.name }),

    async 'DELETE /session'({ cookies }, reply) {
      await revokeToken(db, cookies[cookieName] ?? '', 'session');
      reply.clearCookie(cookieName, cookie);
      return {};
    },
  };
}
