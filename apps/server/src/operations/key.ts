import { hkdfSync, randomBytes, randomUUID } from 'node:crypto';
import { link, mkdir, readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { hasCode, SlipwayError } from '@slipway/contract/errors';
import { claimKeyFingerprint, readKeyFingerprint } from '@slipway/store/key-ledger';
import type { Store } from '@slipway/store/services';
import { readTextIfExists, writePrivateFile } from '@slipway/system/files';

/** What stored credentials and checkpoints are encrypted with. It never enters the database. */
export interface Key {
  bytes: Buffer;
  /** The variable or the file that it came from. */
  source: string;
}

/** Names a key without giving it away. */
export const fingerprintOf = ({ bytes }: Pick<Key, 'bytes'>): string =>
  Buffer.from(hkdfSync('sha256', bytes, '', 'fingerprint', 8)).toString('hex');

export const keyFileOf = (home: string, env: NodeJS.ProcessEnv): string =>
  env.SLIPWAY_KEY_FILE || path.join(home, 'server', 'key');

export function parseKey(text: string, source: string): Key {
  if (/^[0-9a-f]{64}$/i.test(text.trim())) return { bytes: Buffer.from(text.trim(), 'hex'), source };
  throw new SlipwayError({
    code: 'key-damaged',
    message: `${source} does not hold a key, which is 64 hexadecimal digits.`,
    nextStep: 'Put back the key that the database was used with. For a new database, `openssl rand -hex 32` makes one.',
  });
}

/** From SLIPWAY_KEY, or else from the file. */
export async function findKey(home: string, env: NodeJS.ProcessEnv): Promise<Key | undefined> {
  if (env.SLIPWAY_KEY) return parseKey(env.SLIPWAY_KEY, 'SLIPWAY_KEY');
  const file = keyFileOf(home, env);
  const text = await readTextIfExists(file);
  return text === undefined ? undefined : parseKey(text, file);
}

/** Never replaces a key: of two servers that start at once in one home, both get the first one's. */
export async function createKeyFile(file: string, bytes: Buffer): Promise<Key> {
  await mkdir(path.dirname(file), { recursive: true, mode: 0o700 });
  const draft = `${file}.${randomUUID()}`;
  await writePrivateFile(draft, `${bytes.toString('hex')}\n`);
  try {
    await link(draft, file);
  } catch (error) {
    if (!hasCode(error, 'EEXIST')) throw error;
  } finally {
    await rm(draft);
  }
  return parseKey(await readFile(file, 'utf8'), file);
}

/** The key of the store's database. A new database takes the key that it is given, or has one made. */
export async function openKey({ pool }: Store, home: string, env: NodeJS.ProcessEnv): Promise<Key> {
  const expected = await readKeyFingerprint(pool);
  const file = keyFileOf(home, env);
  let key = await findKey(home, env);
  if (!key) {
    if (expected && expected !== env.SLIPWAY_LOST_KEY) throw wrongKey(`There is no key in ${file}`, expected);
    key = await createKeyFile(file, randomBytes(32));
  }
  const own = fingerprintOf(key);
  const actual = own === expected ? own : await claimKeyFingerprint(pool, own, env.SLIPWAY_LOST_KEY);
  if (actual !== own) throw wrongKey(`The key in ${key.source} has the fingerprint ${own}`, actual);
  return key;
}

const wrongKey = (found: string, expected: string | undefined): SlipwayError =>
  new SlipwayError({
    code: 'wrong-key',
    message: `${found}, and the database needs the key with the fingerprint ${expected}.`,
    nextStep:
      'Give every server the same key, in SLIPWAY_KEY or in the file that SLIPWAY_KEY_FILE names. If it is lost for ' +
      `good, start once with SLIPWAY_LOST_KEY=${expected}, then set the projects' tokens and secrets again.`,
  });
