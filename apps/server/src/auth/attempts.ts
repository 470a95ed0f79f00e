import { SlipwayError } from '@slipway/contract/errors';
import type { Database } from '@slipway/store/database';
import type { FastifyInstance, FastifyRequest } from 'fastify';
import { hashOf } from './tokens.ts';

interface Limit {
  key: string;
  tries: number;
  minutes: number;
}

/** Applies to addresses that have no account too, or the refusal would tell which do. */
export const accountLimit = (email: string): Limit => ({ key: `account ${hashOf(email)}`, tries: 10, minutes: 15 });

const addressLimit = (address: string): Limit => ({ key: `address ${networkOf(address)}`, tries: 20, minutes: 1 });

/** One IPv6 customer has a whole /64. */
export function networkOf(address: string): string {
  if (address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const zeros = Array.from({ length: 8 - head.length - tail.length }, () => '0');
  return [...head, ...zeros, ...tail].slice(0, 4).join(':');
}

/** Counts before the check is made, and in one statement, so that neither haste nor a second server gains a try. */
export async function countAttempt(db: Database, { key, tries, minutes }: Limit): Promise<void> {
  const now = new Date();
  const [{ count, resetAt }] = await db.$queryRaw<[{ count: number; resetAt: Date }]>`
    INSERT INTO "SignInAttempt" AS old (key, count, "resetAt")
    VALUES (${key}, 1, ${new Date(now.getTime() + minutes * 60_000)}::timestamp)
    ON CONFLICT (key) DO UPDATE SET
      count = CASE WHEN old."resetAt" > ${now}::timestamp THEN old.count + 1 ELSE 1 END,
      "resetAt" = CASE WHEN old."resetAt" > ${now}::timestamp THEN old."resetAt" ELSE excluded."resetAt" END
    RETURNING count, "resetAt"`;
  if (count <= tries) return;
  const wait = Math.ceil((resetAt.getTime() - now.getTime()) / 60_000);
  const nextStep = `Try again in ${wait > 1 ? `${wait} minutes` : 'a minute'}.`;
  throw new SlipwayError({ code: 'rate-limited', message: 'Too many sign-ins have failed.', nextStep });
}

export async function forgetAttempts(db: Database, { key }: Limit): Promise<void> {
  await db.signInAttempt.deleteMany({ where: { key } });
}

/** Limits each network address on the routes that need no sign-in. A try that succeeds is given back. */
export function limitStrangers(api: FastifyInstance, db: Database): void {
  const isAttempt = ({ method, routeOptions }: FastifyRequest): boolean =>
    routeOptions.config.access === 'anyone' && method !== 'GET' && method !== 'HEAD';

  api.addHook('onRequest', async (request) => {
    if (isAttempt(request)) await countAttempt(db, addressLimit(request.ip));
  });
  api.addHook('preSerialization', async (request, { statusCode }, payload) => {
    if (isAttempt(request) && statusCode < 400) {
      const where = { key: addressLimit(request.ip).key, count: { gt: 0 } };
      await db.signInAttempt.updateMany({ where, data: { count: { decrement: 1 } } });
    }
    return payload;
  });
}
