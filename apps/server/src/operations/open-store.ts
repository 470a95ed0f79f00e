import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import type { Store } from '@slipway/store/services';
import { openStore } from '@slipway/store/store';
import type { FastifyBaseLogger } from 'fastify';

/** PostgreSQL and Redis where the environment names them, and otherwise the embedded database in the home. */
export async function openConfiguredStore(
  home: string,
  { DATABASE_URL: databaseUrl, REDIS_URL: redisUrl }: NodeJS.ProcessEnv,
  log: FastifyBaseLogger,
  beforeOpen: () => Promise<void>,
): Promise<Store> {
  if (!databaseUrl && !redisUrl) {
    const onMaintenanceError = (error: unknown): void => log.warn({ err: error }, 'Could not vacuum the database');
    return openStore(path.join(home, 'server'), { beforeOpen, onMaintenanceError });
  }
  if (!databaseUrl || !redisUrl) {
    throw new SlipwayError({
      code: 'invalid-service-url',
      message: databaseUrl
        ? 'DATABASE_URL is set, and REDIS_URL is not.'
        : 'REDIS_URL is set, and DATABASE_URL is not.',
      nextStep: 'Set both to run on PostgreSQL and Redis, or unset both to use the embedded database.',
    });
  }
  await beforeOpen();
  // An embedded server never loads the Redis client.
  const { openSharedStore } = await import('@slipway/store/shared-store');
  const onBusError = (error: unknown): void => log.warn({ err: error }, "Could not read another server's message");
  return openSharedStore({ databaseUrl, redisUrl, onBusError });
}
