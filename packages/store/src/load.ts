import { SlipwayError } from '@slipway/contract/errors';
import pg from 'pg';
import { migrations } from '../gen/migrations.ts';
import { BATCH_CHARACTERS, BULK_SETTINGS, listTables, type DumpEnd, type DumpHeader, type DumpRecord } from './dump.ts';
import { claimKeyFingerprint } from './key-ledger.ts';
import { isSameMigration, migrate, type Migration } from './migrate.ts';

/** The migrations that made the dump's tables. Throws if this version does not have them all. */
export function migrationsOf(header: DumpHeader): Migration[] {
  const unknown = header.migrations.find((applied) => !migrations.some((known) => isSameMigration(known, applied)));
  if (!unknown) return migrations.filter((known) => header.migrations.some(({ name }) => name === known.name));
  throw new SlipwayError({
    code: 'backup-newer',
    message: `The backup was made by a newer or different version of Slipway (migration ${unknown.name}).`,
    nextStep: 'Upgrade Slipway, then restore it. Nothing has been changed.',
  });
}

/** Fills an empty database with all of a dump's rows, or with none. The next start migrates an older one. */
export async function load(pool: pg.Pool, header: DumpHeader, records: AsyncIterable<DumpRecord>): Promise<number> {
  const client = await pool.connect();
  try {
    await refuseRows(client);
    await migrate(client, migrationsOf(header));
    await client.query(`BEGIN; ${BULK_SETTINGS}`);
    const addForeignKeys = await dropForeignKeys(client);
    // A server may have started in between. From here on the tables are locked.
    await refuseRows(client);
    const { rows, sequences } = await insertRows(client, records);
    await addForeignKeys();
    for (const { name, value } of sequences) {
      await client.query('SELECT setval($1::regclass, $2::bigint)', [pg.escapeIdentifier(name), value]);
    }
    if (header.keyFingerprint) await claimKeyFingerprint(client, header.keyFingerprint);
    await client.query('COMMIT');
    for (const table of await listTables(client)) await client.query(`ANALYZE ${pg.escapeIdentifier(table)}`);
    return rows;
  } finally {
    client.release(true);
  }
}

async function refuseRows(client: pg.ClientBase): Promise<void> {
  for (const table of await listTables(client)) {
    if ((await client.query(`SELECT FROM ${pg.escapeIdentifier(table)} LIMIT 1`)).rowCount === 0) continue;
    throw new SlipwayError({
      code: 'target-not-empty',
      message: `The database is in use already: its table ${table} has rows. It has not been changed.`,
      nextStep: 'Restore into a new SLIPWAY_HOME or a new PostgreSQL database, before any server has started on it.',
    });
  }
}

/** Lets the tables come in any order. Adding the keys again checks every row. */
async function dropForeignKeys(client: pg.ClientBase): Promise<() => Promise<void>> {
  const { rows: keys } = await client.query<{ drop: string; add: string }>(
    `SELECT format('ALTER TABLE %s DROP CONSTRAINT %I', conrelid::regclass, conname) AS drop,
       format('ALTER TABLE %s ADD CONSTRAINT %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) AS add
     FROM pg_constraint WHERE contype = 'f' AND connamespace = current_schema()::regnamespace`,
  );
  for (const { drop } of keys) await client.query(drop);
  return async () => {
    for (const { add } of keys) await client.query(add);
  };
}

async function insertRows(client: pg.ClientBase, records: AsyncIterable<DumpRecord>): Promise<DumpEnd> {
  const batch: string[] = [];
  let [table, characters, inserted] = ['', 0, 0];
  let end: DumpEnd | undefined;
  async function flush(): Promise<void> {
    if (batch.length === 0) return;
    const sql = `INSERT INTO ${table} SELECT * FROM unnest($1::text[]::${table}[])`;
    inserted += (await client.query(sql, [batch.splice(0)])).rowCount ?? 0;
    characters = 0;
  }

  for await (const record of records) {
    if (typeof record === 'string') {
      batch.push(record);
      characters += record.length;
      if (characters > BATCH_CHARACTERS) await flush();
      continue;
    }
    await flush();
    if ('table' in record) table = pg.escapeIdentifier(record.table);
    if ('end' in record) end = record.end;
  }
  if (end?.rows !== inserted) throw new Error('Rows are missing from it.');
  return end;
}
