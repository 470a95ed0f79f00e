import { createRedisBackend } from 'bullmq';
import { migrations } from '../gen/migrations.ts';
import { createDatabase } from './database.ts';
import { standForElection } from './election.ts';
import { migrate } from './migrate.ts';
import { connectPostgres, refuseForeignTables } from './postgres.ts';
import { connectRedis, openRedisBus } from './redis.ts';
import type { QueueLink, Store } from './services.ts';

export interface SharedStoreOptions {
  databaseUrl: string;
  redisUrl: string;
  onBusError: (error: unknown) => void;
}

/** PostgreSQL and Redis, which any number of servers share. Redis holds nothing that cannot be made again. */
export async function openSharedStore({ databaseUrl, redisUrl, onBusError }: SharedStoreOptions): Promise<Store> {
  const pool = await connectPostgres(databaseUrl);
  const closers: (() => unknown)[] = [() => pool.end()];
  const close = async (): Promise<void> => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };

  try {
    const redis = await connectRedis(redisUrl);
    closers.push(() => redis.disconnect());
    await refuseForeignTables(pool);
    const client = await pool.connect();
    await migrate(client, migrations).finally(() => client.release());
    // Channels ignore Redis's database number, so the name is what keeps two installations on one Redis apart.
    const { rows } = await pool.query<{ name: string }>('SELECT current_database() AS name');
    const prefix = `slipway:${redis.options.db ?? 0}:${rows[0]?.name}`;
    const db = createDatabase(pool);
    closers.push(() => db.$disconnect());
    const queueLink = { options: { connection: redis, prefix }, backend: createRedisBackend, end: async () => {} };

    return {
      db,
      pool,
      linkQueue: () => queueLink as QueueLink,
      async openBus(options) {
        const bus = await openRedisBus(redis, prefix, options, onBusError);
        closers.push(() => bus.close());
        return bus;
      },
      standForElection: (onChange) => standForElection(databaseUrl, onChange),
      probes: {
        database: () => pool.query('SELECT 1'),
        redis: () => (redis.status === 'ready' ? redis.ping() : Promise.reject(new Error('It is not connected.'))),
      },
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
