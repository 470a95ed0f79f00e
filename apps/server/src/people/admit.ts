import type { Role } from '@slipway/contract/roles';
import type { PersonRow, Transaction } from '@slipway/store/database';
import type { OidcIdentity } from '../auth/oidc-provider.ts';
import type { OidcSettings } from '../auth/oidc-settings.ts';
import { signInRefused } from '../auth/sessions.ts';
import { SLIPWAY, type Context } from '../context.ts';
import { firstFree } from '../projects/naming.ts';

/** Changes to people take turns, on all servers. They are rare, and each decides by what the last one left. */
export async function changePeople<Result>(
  { db, live }: Context,
  change: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const result = await db.$transaction(async (tx) => {
    await tx.$executeRaw`SELECT pg_advisory_xact_lock(hashtext('slipway people'))`;
    return change(tx);
  });
  live.publish({ type: 'people' });
  return result;
}

/** The name is the address's first part, with a number if that is taken. */
export async function addPerson(
  tx: Transaction,
  person: { email: string; role: Role; passwordHash?: string; oidcIdentity?: string },
): Promise<PersonRow> {
  const stem = /[a-z\d][\w.-]{0,31}(?=.*@)/.exec(person.email)?.[0] ?? 'person';
  const similar = await tx.person.findMany({ where: { name: { startsWith: stem } }, select: { name: true } });
  const name = firstFree(stem, '-', [SLIPWAY, ...similar.map((one) => one.name)]);
  return tx.person.create({ data: { ...person, name } });
}

export function admitFromOidc(
  context: Context,
  { issuer, subject, email }: OidcIdentity,
  settings: OidcSettings,
): Promise<PersonRow> {
  const oidcIdentity = `${issuer} ${subject}`;
  return changePeople(context, async (tx) => {
    const known = await tx.person.findUnique({ where: { oidcIdentity } });
    if (known) return known;
    if (!email) {
      throw signInRefused('Your provider has not verified your email address.', 'Verify it there, then sign in again.');
    }

    const person = await tx.person.findUnique({ where: { email } });
    // Addresses are given out again when people leave.
    if (person?.oidcIdentity?.startsWith(`${issuer} `)) {
      throw signInRefused(`${email} joined with another account at this provider.`, 'Sign in with that account.');
    }
    if (person) return tx.person.update({ where: { email }, data: { oidcIdentity } });

    const invitation = await tx.invitation.findUnique({ where: { email, expiresAt: { gt: new Date() } } });
    if (!invitation && !settings.domains.some((domain) => email.endsWith(`@${domain}`))) {
      throw signInRefused(`${email} has not been invited.`, 'Ask an admin for an invitation.');
    }
    await tx.invitation.deleteMany({ where: { email } });
    return addPerson(tx, { email, role: invitation?.role ?? settings.role, oidcIdentity });
  });
}
