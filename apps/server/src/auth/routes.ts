import type { authRoutes } from '@slipway/contract/api/auth';
import { SlipwayError } from '@slipway/contract/errors';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { acceptInvitation, findInvitation } from '../people/invitations.ts';
import { accountLimit, countAttempt, forgetAttempts } from './attempts.ts';
import { sessionCookieName } from './authenticate.ts';
import { oidcHandlers } from './oidc-routes.ts';
import { originOf, type Site } from './origin.ts';
import { hashPassword, isPassword } from './passwords.ts';
import { cookieOptions, describeSession, signInRefused, startSession } from './sessions.ts';
import { ADMIN, hashOf, inDays, issueToken, revokeToken, subjectOf } from './tokens.ts';

export function authHandlers(context: Context, site: Site): RouteHandlers<keyof typeof authRoutes> {
  const { db, live } = context;
  const cookieName = sessionCookieName(context);
  const personById = (id: string) => db.person.findUniqueOrThrow({ where: { id } });

  async function personWithPassword(email: string, password: string) {
    await countAttempt(db, accountLimit(email));
    const person = await db.person.findUnique({ where: { email, isDisabled: false } });
    if (!(await isPassword(password, person?.passwordHash))) return null;
    await forgetAttempts(db, accountLimit(email));
    return person;
  }

  return {
    ...oidcHandlers(context, site),

    'GET /sign-in-methods': async () => ({
      password: (await db.person.findFirst({ where: { passwordHash: { not: null } }, select: { id: true } })) !== null,
      oidc: site.oidc?.issuer.host ?? null,
    }),

    async 'POST /sign-in-links'(request) {
      // Anyone else's token could make a session that outlives the token's revocation.
      if (request.actor.id !== ADMIN) {
        const nextStep = 'Open the dashboard, and sign in there.';
        throw new SlipwayError({ code: 'forbidden', message: 'Only the local admin signs in by link.', nextStep });
      }
      const expiresAt = inDays(1);
      const code = await issueToken(db, { kind: 'sign_in', subject: ADMIN, expiresAt });
      return { url: `${originOf(request, site)}/sign-in#${code}`, expiresAt: expiresAt.toISOString() };
    },

    async 'POST /session'(request, reply) {
      const { code } = request.body;
      const id = await subjectOf(db, code, 'sign_in');
      if (!id || !(await revokeToken(db, code, 'sign_in'))) {
        const message = 'This sign-in link has been used, has expired, or is not whole.';
        throw signInRefused(message, 'Run `slipway sign-in` for a new link.');
      }
      return startSession(context, await personById(id), request, reply);
    },

    async 'POST /session/password'(request, reply) {
      const person = await personWithPassword(request.body.email, request.body.password);
      if (person) return startSession(context, person, request, reply);
      throw signInRefused(
        'The email address or the password is wrong.',
        'Try again, or ask an admin for a password link.',
      );
    },

    async 'POST /invitations/read'({ body }) {
      const invitation = await findInvitation(db, body.code);
      return { ...invitation, isReset: (await db.person.count({ where: { email: invitation.email } })) > 0 };
    },

    'POST /invitations/accept': async (request, reply) =>
      startSession(context, await acceptInvitation(context, request.body), request, reply),

    'GET /session': async ({ actor }) => describeSession(await personById(actor.id)),

    async 'DELETE /session'(request, reply) {
      await revokeToken(db, request.cookies[cookieName] ?? '', 'session');
      live.publish({ type: 'people' });
      reply.clearCookie(cookieName, cookieOptions(request));
      return {};
    },

    async 'PUT /password'({ actor: { id }, body, cookies }) {
      const { email } = await personById(id);
      if (!email || !(await personWithPassword(email, body.current))) {
        const nextStep = 'Try again, or ask an admin for a password link.';
        throw new SlipwayError({ code: 'wrong-password', message: 'That is not your present password.', nextStep });
      }
      const passwordHash = await hashPassword(body.password);
      await db.$transaction(async (tx) => {
        await tx.invitation.deleteMany({ where: { email } });
        await tx.person.update({ where: { id }, data: { passwordHash } });
      });
      const hash = { not: hashOf(cookies[cookieName] ?? '') };
      await db.token.deleteMany({ where: { subject: id, kind: 'session', hash } });
      live.publish({ type: 'people' });
      return {};
    },
  };
}
