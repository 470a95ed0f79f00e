import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { tryLockFolder } from '@slipway/system/lock';
import { createPostgresBackend, runMigrations } from 'bullmq';
import type pg from 'pg';
import { migrations } from '../gen/migrations.ts';
import { createDatabase } from './database.ts';
import { openEmbedded } from './embedded.ts';
import { createMaintenance } from './maintenance.ts';
import { migrate } from './migrate.ts';
import type { QueueLink, Store } from './services.ts';

export interface EmbeddedStore extends Store {
  /** For one BullMQ queue or worker. Its commits do not wait for the disk, since a lost job is added again. */
  connectQueue(): pg.Pool;
  fsyncCount(): number;
}

export interface StoreOptions {
  /** Runs once the folder is locked, before anything is made in it. */
  beforeOpen?: () => Promise<void>;
  maintenanceMs?: number;
  onMaintenanceError: (error: unknown) => void;
}

/** PGlite has no lock of its own, and two processes in one folder lose writes in silence. */
export function lockFolder(folder: string): () => void {
  const unlock = tryLockFolder(folder);
  if (unlock) return unlock;
  throw new SlipwayError({
    code: 'home-in-use',
    message: `Another Slipway server is using ${folder}.`,
    nextStep: 'Use that server, stop it, or set SLIPWAY_HOME to another folder.',
  });
}

/** Locks the folder, then opens the database in it, creating and migrating it as needed. */
export async function openStore(folder: string, options: StoreOptions): Promise<EmbeddedStore> {
  const unlock = lockFolder(folder);
  try {
    await options.beforeOpen?.();
    const store = await openLocked(path.join(folder, 'database'), options);
    return { ...store, close: () => store.close().finally(unlock) };
  } catch (error) {
    unlock();
    throw error;
  }
}

export async function migrateWithQueues(pool: pg.Pool): Promise<void> {
  const client = await pool.connect();
  await migrate(client, migrations)
    .then(() => runMigrations(client))
    .finally(() => client.release());
}

async function openLocked(
  folder: string,
  { maintenanceMs = 120_000, onMaintenanceError }: StoreOptions,
): Promise<EmbeddedStore> {
  const embedded = await openEmbedded(folder, 'migrated');
  const pool = embedded.createPool();
  try {
    await migrateWithQueues(pool);
  } catch (error) {
    await embedded.close();
    throw error;
  }

  const db = createDatabase(pool);
  const maintain = createMaintenance(pool);
  let pass: Promise<void> | undefined;
  const timer = setInterval(() => {
    pass ??= maintain()
      .catch(onMaintenanceError)
      .finally(() => (pass = undefined));
  }, maintenanceMs).unref();

  const connectQueue = (): pg.Pool => embedded.createPool({ schema: 'bullmq', durable: false });

  return {
    db,
    pool,
    connectQueue,
    linkQueue() {
      const connection = connectQueue();
      const link = { options: { connection }, backend: createPostgresBackend, end: () => connection.end() };
      return link as unknown as QueueLink;
    },
    // The folder's lock makes this the only server: there is nobody to tell, and nobody else to lead.
    openBus: async () => ({ send: async () => {} }),
    async standForElection(onChange) {
      onChange(true);
      return { resign: async () => onChange(false) };
    },
    probes: { database: () => pool.query('SELECT 1') },
    fsyncCount: () => embedded.fsyncCount(),
    async close() {
      clearInterval(timer);
      await db.$disconnect();
      await embedded.close();
    },
  };
}
