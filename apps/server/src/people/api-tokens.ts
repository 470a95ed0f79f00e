import type { ApiToken } from '@slipway/contract/api/people';
import { SlipwayError } from '@slipway/contract/errors';
import type { Prisma } from '@slipway/store/database';
import { hashOf, inDays, randomToken } from '../auth/tokens.ts';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';

/** Leaves out the local admin's own token, which has no name. */
const madeBy = (subject: string) => ({ kind: 'api', subject, name: { not: null } }) as const;

const describeToken = ({ id, name, createdAt, usedAt, expiresAt }: Prisma.TokenModel): ApiToken => ({
  id,
  name: name ?? '',
  createdAt: createdAt.toISOString(),
  usedAt: usedAt?.toISOString() ?? null,
  expiresAt: expiresAt?.toISOString() ?? null,
});

export function tokenHandlers({
  db,
  live,
}: Context): RouteHandlers<'POST /tokens' | 'GET /tokens' | 'DELETE /tokens/:id'> {
  return {
    async 'POST /tokens'({ actor, body: { name, days } }) {
      const token = `slipway_${randomToken()}`;
      const expiresAt = days === null ? null : inDays(days);
      const row = await db.token.create({ data: { ...madeBy(actor.id), hash: hashOf(token), name, expiresAt } });
      live.publish({ type: 'people' });
      return { ...describeToken(row), token };
    },

    'GET /tokens': async ({ actor }) =>
      (await db.token.findMany({ where: madeBy(actor.id), orderBy: { createdAt: 'desc' } })).map(describeToken),

    async 'DELETE /tokens/:id'({ actor, params: { id } }) {
      if ((await db.token.deleteMany({ where: { ...madeBy(actor.id), id } })).count === 0) {
        const nextStep = 'See yours with `slipway token list`.';
        throw new SlipwayError({ code: 'unknown-token', message: `You have no token with the id ${id}.`, nextStep });
      }
      live.publish({ type: 'people' });
      return { id };
    },
  };
}
