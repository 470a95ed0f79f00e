import type { Actor } from '@slipway/contract/api/people';
import { SlipwayError } from '@slipway/contract/errors';
import type { Role } from '@slipway/contract/roles';
import type { PersonRow, Transaction } from '@slipway/store/database';
import { ADMIN } from '../auth/tokens.ts';
import type { Context } from '../context.ts';
import { revokeRunnersOf } from '../runners/control.ts';
import { changePeople } from './admit.ts';

export async function findPerson(db: Transaction, nameOrEmail: string): Promise<PersonRow> {
  const given = nameOrEmail.toLowerCase();
  const person = await db.person.findFirst({ where: { OR: [{ name: given }, { email: given }] } });
  if (person) return person;
  const nextStep = 'See the names with `slipway people list`.';
  throw new SlipwayError({ code: 'unknown-person', message: `There is nobody named "${nameOrEmail}".`, nextStep });
}

const isAdmin = ({ role, isDisabled }: PersonRow): boolean => role === 'admin' && !isDisabled;

export async function changePerson(
  context: Context,
  name: string,
  { role, disabled }: { role?: Role; disabled?: boolean },
  actor: Actor,
): Promise<PersonRow> {
  const person = await changePeople(context, async (tx) => {
    const before = await findPerson(tx, name);
    const after = await tx.person.update({ where: { id: before.id }, data: { role, isDisabled: disabled } });
    if (isAdmin(before) && !isAdmin(after)) {
      await checkAdminsRemain(tx, before, actor);
      // Or they could come back through a link that they made.
      await tx.invitation.deleteMany({ where: { invitedBy: before.name } });
    }
    // On enabling too, for a token that was being made while they were disabled.
    if (after.isDisabled !== before.isDisabled) {
      await tx.token.deleteMany({ where: { subject: after.id } });
      await tx.invitation.deleteMany({ where: { email: after.email ?? '' } });
    }
    return after;
  });
  // Also when nothing changed, so that repeating the request finishes one that was cut short.
  if (person.isDisabled || person.role === 'viewer') await revokeRunnersOf(context, person.id);
  return person;
}

/** The local admin signs in only from the server's machine, so it does not count as the team's last admin. */
async function checkAdminsRemain(tx: Transaction, leaving: PersonRow, actor: Actor): Promise<void> {
  if (leaving.id === ADMIN) {
    throw new SlipwayError({
      code: 'last-admin',
      message: "The local admin is whoever holds the server's key, so it stays an admin.",
      nextStep: "Limit who can read the server's state folder.",
    });
  }
  const others = { role: 'admin', isDisabled: false, id: { not: ADMIN } } as const;
  if (actor.id === ADMIN || (await tx.person.count({ where: others })) > 0) return;
  const nextStep = 'Make someone else an admin first.';
  throw new SlipwayError({ code: 'last-admin', message: `${leaving.name} is the last admin.`, nextStep });
}
