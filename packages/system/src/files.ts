import { open, readFile, rename, rm, writeFile } from 'node:fs/promises';
import { hasCode } from '@slipway/contract/errors';

/** Resolves to undefined where the file or folder does not exist. */
export async function ifExists<Result>(operation: Promise<Result>): Promise<Result | undefined> {
  try {
    return await operation;
  } catch (error) {
    if (hasCode(error, 'ENOENT', 'ENOTDIR')) return undefined;
    throw error;
  }
}

export const readTextIfExists = (file: string): Promise<string | undefined> => ifExists(readFile(file, 'utf8'));

/** Writes a file that only its owner can read. A crash leaves the old content or the new, never a part. */
export async function writePrivateFile(
  file: string,
  content: string | Uint8Array,
  { flush = true } = {},
): Promise<void> {
  const draft = `${file}.${crypto.randomUUID()}.tmp`;
  try {
    await writeFile(draft, content, { mode: 0o600, flush });
    await rename(draft, file);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/** Waits until a file's content, or a folder's list of names, would outlast a power cut. */
export async function flushToDisk(file: string): Promise<void> {
  const handle = await open(file);
  await handle.sync().finally(() => handle.close());
}
