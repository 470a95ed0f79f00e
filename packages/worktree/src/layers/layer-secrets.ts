import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { capture, outputOf, startProcess } from '@slipway/system/processes';
import type { KnownSecrets } from '@slipway/system/secrets';

/** Paths are relative to the folder. A file that cannot be read is an error, since it could hold anything. */
export async function findFilesWithSecrets(
  folder: string,
  secrets: KnownSecrets,
  signal: AbortSignal,
): Promise<string[]> {
  if (secrets.isEmpty) return [];
  const grep = startProcess(['grep', '-r', '-l', '--null', '-F', '-D', 'skip', '-f', '-', '--', folder], {
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
  });
  const input = secrets.spellings.filter((spelling) => !spelling.includes('\n')).join('\n');
  const finished = await capture(grep, { input, signal });
  if (finished.code === 1) return [];
  const files = outputOf(finished, 'The search for secrets').split('\0').slice(0, -1);
  return files.map((file) => path.relative(folder, file));
}

/** Every ticket can read a layer, so a credential that setup wrote down would reach every agent. */
export async function refuseSecretsIn(folder: string, secrets: KnownSecrets, signal: AbortSignal): Promise<void> {
  const files = (await findFilesWithSecrets(folder, secrets, signal)).slice(0, 5);
  if (files.length === 0) return;
  const names = files.map((file) => file.replace(/^home\//, '~/').replace(/^(tree|nested)\//, ''));
  throw new SlipwayError({
    code: 'secret-in-layer',
    message: `Setup left a secret in ${names.join(', ')}, where every agent could read it.`,
    nextStep:
      'Have setup read the secret from its variable (in .npmrc, write ${NPM_TOKEN}) or remove the file when it is done. Then retry.',
  });
}
