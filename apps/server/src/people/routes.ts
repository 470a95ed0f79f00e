import type { peopleRoutes, Person } from '@slipway/contract/api/people';
import { SlipwayError } from '@slipway/contract/errors';
import type { PersonRow } from '@slipway/store/database';
import { readAudit } from '../audit/read.ts';
import { originOf, type Site } from '../auth/origin.ts';
import { ADMIN } from '../auth/tokens.ts';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { changePeople } from './admit.ts';
import { tokenHandlers } from './api-tokens.ts';
import { changePerson, findPerson } from './change.ts';
import { saveInvitation } from './invitations.ts';

export function peopleHandlers(context: Context, site: Site): RouteHandlers<keyof typeof peopleRoutes> {
  const { db, live } = context;
  return {
    ...tokenHandlers(context),
    'GET /audit': ({ query }) => readAudit(db, query),
    'GET /people': async () => (await db.person.findMany({ orderBy: { name: 'asc' } })).map(describePerson),

    'PATCH /people/:name': async ({ params, body, actor }) =>
      describePerson(await changePerson(context, params.name, body, actor)),

    'POST /people/:name/password-link': (request) =>
      changePeople(context, async (tx) => {
        const { name, email, role, isDisabled } = await findPerson(tx, request.params.name);
        if (email && !isDisabled) {
          return saveInvitation(tx, originOf(request, site), { email, role, invitedBy: request.actor.name, days: 1 });
        }
        throw new SlipwayError({
          code: 'wrong-state',
          message: email ? `${name} is disabled.` : 'The local admin has no password.',
          nextStep: email ? 'Enable them first.' : "Run `slipway sign-in` on the server's machine.",
        });
      }),

    'POST /invitations': (request) =>
      changePeople(context, async (tx) => {
        const { body, actor } = request;
        const person = await tx.person.findUnique({ where: { email: body.email } });
        if (!person) return saveInvitation(tx, originOf(request, site), { ...body, invitedBy: actor.name });
        throw new SlipwayError({
          code: 'name-taken',
          message: `${body.email} has already joined, as ${person.name}.`,
          nextStep: 'Change their role, enable them, or make them a password link.',
        });
      }),

    async 'GET /invitations'() {
      const rows = await db.invitation.findMany({
        where: { expiresAt: { gt: new Date() } },
        orderBy: { email: 'asc' },
      });
      return rows.map((row) => ({ ...row, expiresAt: row.expiresAt.toISOString() }));
    },

    async 'DELETE /invitations/:email'({ params: { email } }) {
      if ((await db.invitation.deleteMany({ where: { email } })).count === 0) {
        const nextStep = 'If they have joined, disable them. `slipway people list` shows who has.';
        throw new SlipwayError({ code: 'unknown-invitation', message: `${email} has no invitation.`, nextStep });
      }
      live.publish({ type: 'people' });
      return { email };
    },
  };
}

function describePerson({
  id,
  name,
  email,
  role,
  isDisabled,
  passwordHash,
  oidcIdentity,
  createdAt,
}: PersonRow): Person {
  const signsInWith: Person['signsInWith'] = id === ADMIN ? ['link'] : [];
  if (passwordHash) signsInWith.push('password');
  if (oidcIdentity) signsInWith.push('oidc');
  return { name, email, role, disabled: isDisabled, signsInWith, createdAt: createdAt.toISOString() };
}
