import { createHash, randomUUID } from 'node:crypto';
import { SlipwayError } from '@slipway/contract/errors';
import type pg from 'pg';
import { KEY_LEDGER } from './key-ledger.ts';

export interface Migration {
  name: string;
  sql: string;
}

export interface AppliedMigration {
  name: string;
  checksum: string;
}

/** The same lock and ledger as Prisma's own CLI uses. */
const LOCK_AND_LEDGER = `
  SELECT pg_advisory_xact_lock(72707369);
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count int NOT NULL DEFAULT 0
  )`;

const checksumOf = ({ sql }: Migration): string => createHash('sha256').update(sql).digest('hex');

export const isSameMigration = (known: Migration, { name, checksum }: AppliedMigration): boolean =>
  known.name === name && checksumOf(known) === checksum;

export async function readAppliedMigrations(client: pg.ClientBase): Promise<AppliedMigration[]> {
  const sql = 'SELECT migration_name AS name, checksum FROM _prisma_migrations ORDER BY 1';
  return (await client.query<AppliedMigration>(sql)).rows;
}

/** Applies the migrations that are missing, all or none. */
export async function migrate(client: pg.ClientBase, migrations: readonly Migration[]): Promise<void> {
  await client.query('BEGIN');
  try {
    await client.query(`${LOCK_AND_LEDGER}; ${KEY_LEDGER}`);
    const applied = await readAppliedMigrations(client);
    for (const { name, checksum } of applied) {
      if (migrations.some((known) => isSameMigration(known, { name, checksum }))) continue;
      throw new SlipwayError({
        code: 'database-newer',
        message: `The database was written by a newer or different version of Slipway (migration ${name}).`,
        nextStep:
          'Upgrade Slipway, or give it another SLIPWAY_HOME or DATABASE_URL. The database has not been changed.',
      });
    }
    for (const migration of migrations) {
      if (applied.some(({ name }) => name === migration.name)) continue;
      await client.query(migration.sql);
      await client.query(
        `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
         VALUES ($1, $2, $3, now(), 1)`,
        [randomUUID(), checksumOf(migration), migration.name],
      );
    }
    await client.query('COMMIT');
  } catch (error) {
    await client.query('ROLLBACK');
    throw error;
  }
}
