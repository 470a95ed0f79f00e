import type { Invitation } from '@slipway/contract/api/people';
import type { PersonRow, Transaction } from '@slipway/store/database';
import { accountLimit, forgetAttempts } from '../auth/attempts.ts';
import { hashPassword } from '../auth/passwords.ts';
import { signInRefused } from '../auth/sessions.ts';
import { hashOf, inDays, randomToken } from '../auth/tokens.ts';
import type { Context } from '../context.ts';
import { addPerson, changePeople } from './admit.ts';

/** An invitation to the address of someone who has joined is a password link. */
export async function saveInvitation(
  tx: Transaction,
  origin: string,
  { days, ...invitation }: Omit<Invitation, 'expiresAt'> & { days: number },
): Promise<Invitation & { url: string }> {
  const code = randomToken();
  const row = { ...invitation, hash: hashOf(code), expiresAt: inDays(days) };
  await tx.invitation.upsert({ where: { email: row.email }, create: row, update: row });
  // After the #, the code stays out of every proxy's log.
  return { ...invitation, expiresAt: row.expiresAt.toISOString(), url: `${origin}/invitation#${code}` };
}

export async function findInvitation(db: Transaction, code: string) {
  const invitation = await db.invitation.findUnique({ where: { hash: hashOf(code), expiresAt: { gt: new Date() } } });
  if (invitation) return invitation;
  throw signInRefused('This link has been used, has expired, or is not whole.', 'Ask an admin for a new one.');
}

export async function acceptInvitation(
  context: Context,
  { code, password }: { code: string; password: string },
): Promise<PersonRow> {
  const { db, live } = context;
  // A wrong code costs no hash.
  const { email, role } = await findInvitation(db, code);
  const passwordHash = await hashPassword(password);
  const person = await changePeople(context, async (tx) => {
    await findInvitation(tx, code);
    await tx.invitation.deleteMany({ where: { email } });
    const [reset] = await tx.person.updateManyAndReturn({ where: { email }, data: { passwordHash } });
    return reset ?? addPerson(tx, { email, role, passwordHash });
  });
  await db.token.deleteMany({ where: { subject: person.id, kind: 'session' } });
  await forgetAttempts(db, accountLimit(email));
  live.publish({ type: 'people' });
  return person;
}
