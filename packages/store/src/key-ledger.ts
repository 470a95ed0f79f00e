import type pg from 'pg';

type Queryable = Pick<pg.ClientBase, 'query'>;

/** Like the ledger of migrations, it says what can read the database, and so stands outside the schema. */
export const KEY_LEDGER = `
  CREATE TABLE IF NOT EXISTS _slipway_key (
    single boolean PRIMARY KEY DEFAULT true CHECK (single),
    fingerprint text NOT NULL
  )`;

/** The fingerprint of the key that the database's secrets are sealed with, if it has had one. */
export async function readKeyFingerprint(database: Queryable): Promise<string | undefined> {
  return (await database.query<{ fingerprint: string }>('SELECT fingerprint FROM _slipway_key')).rows[0]?.fingerprint;
}

/** Takes effect only if the database has no key, or the one in `replacing`. Resolves to the one that it has now. */
export async function claimKeyFingerprint(
  database: Queryable,
  fingerprint: string,
  replacing?: string,
): Promise<string | undefined> {
  await database.query(
    `INSERT INTO _slipway_key (fingerprint) VALUES ($1)
     ON CONFLICT (single) DO UPDATE SET fingerprint = $1 WHERE _slipway_key.fingerprint = $2`,
    [fingerprint, replacing ?? null],
  );
  return readKeyFingerprint(database);
}
