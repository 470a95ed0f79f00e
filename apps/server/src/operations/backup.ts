import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import path from 'node:path';
import type { Writable } from 'node:stream';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { withBareDatabase } from '@slipway/store/bare';
import { load, migrationsOf } from '@slipway/store/load';
import { openBackup, verifyBackup, writeBackup } from './backup-file.ts';
import { createKeyFile, findKey, fingerprintOf, keyFileOf, parseKey, type Key } from './key.ts';

export interface Installation {
  home: string;
  env: NodeJS.ProcessEnv;
}

const databaseOf = ({ home, env }: Installation) => ({ url: env.DATABASE_URL, folder: path.join(home, 'server') });

/** From PostgreSQL at any time, and from the embedded database while no server has it. */
export async function backUpDirectly(installation: Installation, destination: Writable): Promise<void> {
  const database = databaseOf(installation);
  const nothingThere = new SlipwayError({
    code: 'no-database',
    message: `Slipway has no data in ${database.url ? 'the database in DATABASE_URL' : installation.home}.`,
    nextStep: 'Set SLIPWAY_HOME or DATABASE_URL as they are for the server.',
  });
  if (!database.url && !existsSync(path.join(database.folder, 'database'))) throw nothingThere;
  await withBareDatabase(database, async (pool) => {
    if ((await pool.query(`SELECT WHERE to_regclass('_slipway_key') IS NULL`)).rowCount) throw nothingThere;
    await writeBackup(pool, destination);
  });
}

/** Touches no database until the file has been read to its end, and its version and its key have been checked. */
export async function restoreBackup(installation: Installation, file: string, keyFile?: string): Promise<number> {
  const { home, env } = installation;
  const backup = await verifyBackup(file);
  migrationsOf(backup);
  const own = await findKey(home, env);
  // A key that is already here is the one that a server will use, and it is never overwritten.
  const key = own ?? (keyFile ? await readKeyFile(keyFile) : undefined);
  const needed = backup.keyFingerprint;
  const isSettled = !needed || env.SLIPWAY_LOST_KEY === needed;
  if (!isSettled && (!key || fingerprintOf(key) !== needed)) throw wrongKey(key, needed, own !== undefined);

  return withBareDatabase(databaseOf(installation), async (pool) => {
    const { header, records } = await openBackup(file);
    const rows = await load(pool, header, records).finally(() => records.return(undefined));
    if (key && !own) await createKeyFile(keyFileOf(home, env), key.bytes);
    return rows;
  });
}

async function readKeyFile(file: string): Promise<Key> {
  const text = await readFile(file, 'utf8').catch((cause: unknown) => {
    const message = `${file} cannot be read: ${messageOf(cause)}.`;
    throw new SlipwayError({ code: 'unreadable-file', message, nextStep: 'Check the path.' });
  });
  return parseKey(text, file);
}

function wrongKey(key: Key | undefined, needed: string, isOwn: boolean): SlipwayError {
  const found = key ? `the one in ${key.source} has ${fingerprintOf(key)}` : 'there is none here';
  const remedy = isOwn
    ? "Set SLIPWAY_KEY to the old server's key, or restore into a new SLIPWAY_HOME with --key-file."
    : "Give the old server's key (server/key in its home) with --key-file, or in SLIPWAY_KEY.";
  return new SlipwayError({
    code: 'wrong-key',
    message: `The backup needs the key with the fingerprint ${needed}, and ${found}.`,
    nextStep: `${remedy} If it is lost for good, set SLIPWAY_LOST_KEY=${needed} for the restore and the first start.`,
  });
}
