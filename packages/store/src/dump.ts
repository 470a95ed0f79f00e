import pg from 'pg';
import { readKeyFingerprint } from './key-ledger.ts';
import { readAppliedMigrations, type AppliedMigration } from './migrate.ts';

/**
 * A dump is a header, then each table's name followed by its rows, then an end. A row is PostgreSQL's own text for it,
 * which is exact for every type and the same in every version.
 */
export type DumpRecord = { header: DumpHeader } | { table: string } | string | { end: DumpEnd };

export interface DumpHeader {
  migrations: AppliedMigration[];
  keyFingerprint: string | null;
}

export interface DumpEnd {
  rows: number;
  sequences: { name: string; value: string }[];
}

/** How much is held in memory at a time. */
export const BATCH_CHARACTERS = 4 * 1024 * 1024;
const MOST_ROWS_FETCHED = 256;

export const BULK_SETTINGS = `SET LOCAL DateStyle = 'ISO, YMD'; SET LOCAL idle_in_transaction_session_timeout = 0`;

/** Without the ledgers, whose names begin with an underscore. */
export async function listTables(client: pg.ClientBase): Promise<string[]> {
  const { rows } = await client.query<{ name: string }>(
    `SELECT tablename AS name FROM pg_tables WHERE schemaname = current_schema() AND left(tablename, 1) <> '_' ORDER BY 1`,
  );
  return rows.map(({ name }) => name);
}

/** Every table as of one moment, in batches. On the embedded database all else waits until the last has been taken. */
export async function* dump(pool: pg.Pool): AsyncGenerator<DumpRecord[]> {
  const client = await pool.connect();
  try {
    await client.query(`BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY; ${BULK_SETTINGS}`);
    const migrations = await readAppliedMigrations(client);
    yield [{ header: { migrations, keyFingerprint: (await readKeyFingerprint(client)) ?? null } }];
    let rows = 0;
    for (const table of await listTables(client)) {
      yield [{ table }];
      for await (const batch of readRows(client, table)) {
        rows += batch.length;
        yield batch;
      }
    }
    const { rows: sequences } = await client.query<DumpEnd['sequences'][number]>(
      `SELECT sequencename AS name, last_value::text AS value FROM pg_sequences
       WHERE schemaname = current_schema() AND last_value IS NOT NULL`,
    );
    yield [{ end: { rows, sequences } }];
  } finally {
    // Closing the connection ends its transaction, however far it got.
    client.release(true);
  }
}

async function* readRows(client: pg.ClientBase, table: string): AsyncGenerator<string[]> {
  await client.query(`DECLARE dumped NO SCROLL CURSOR FOR SELECT (t.*)::text FROM ${pg.escapeIdentifier(table)} t`);
  for (let count = 1; ;) {
    const { rows } = await client.query<[string]>({ text: `FETCH ${count} FROM dumped`, rowMode: 'array' });
    if (rows.length === 0) break;
    const batch = rows.flat();
    yield batch;
    const longest = Math.max(...batch.map(({ length }) => length));
    count = Math.min(2 * count, Math.ceil(BATCH_CHARACTERS / longest), MOST_ROWS_FETCHED);
  }
  await client.query('CLOSE dumped');
}
