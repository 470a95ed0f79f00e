import type { Session } from '@slipway/contract/api/auth';
import { SlipwayError } from '@slipway/contract/errors';
import type { PersonRow } from '@slipway/store/database';
import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Context } from '../context.ts';
import { sessionCookieName } from './authenticate.ts';
import { inDays, issueToken, revokeToken } from './tokens.ts';

type SigningIn = Pick<FastifyRequest, 'actor' | 'headers'>;

const SESSION_DAYS = 30;

export const cookieOptions = ({ headers }: Pick<FastifyRequest, 'headers'>) =>
  ({
    path: '/api',
    httpOnly: true,
    sameSite: 'strict',
    secure: headers.origin?.startsWith('https:') ?? false,
  }) as const;

export const signInRefused = (message: string, nextStep: string, cause?: unknown): SlipwayError =>
  new SlipwayError({ code: 'sign-in-refused', message, nextStep }, { cause });

export const describeSession = ({ name, email, role, passwordHash }: PersonRow): Session => ({
  user: name,
  email,
  role,
  hasPassword: passwordHash !== null,
});

export async function startSession(
  context: Context,
  person: PersonRow,
  request: SigningIn,
  reply: FastifyReply,
): Promise<Session> {
  const { db } = context;
  const { id, name, role, passwordHash } = person;
  const expiresAt = inDays(SESSION_DAYS);
  const token = await issueToken(db, { kind: 'session', subject: id, expiresAt });
  // Read after the session exists, so that a change of password in between either ends it or is seen here.
  if ((await db.person.count({ where: { id, passwordHash, isDisabled: false } })) === 0) {
    await revokeToken(db, token, 'session');
    throw signInRefused('This account has been disabled, or its password has just changed.', 'Ask an admin.');
  }
  // For the audit log.
  request.actor = { id, name, role };
  reply.setCookie(sessionCookieName(context), token, { ...cookieOptions(request), expires: expiresAt });
  return describeSession(person);
}
