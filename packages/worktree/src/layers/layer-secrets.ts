import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { capture, startProcess } from '@slipway/system/processes';
import type { KnownSecrets } from '@slipway/system/secrets';

/** Every ticket can read a layer, so a credential that setup wrote down would reach every agent. */
export async function refuseSecretsIn(folder: string, secrets: KnownSecrets, signal: AbortSignal): Promise<void> {
  if (secrets.isEmpty) return;
  const grep = startProcess(['grep', '-r', '-l', '-F', '-D', 'skip', '-f', '-', '--', folder], {
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
  });
  const input = secrets.spellings.filter((spelling) => !spelling.includes('\n')).join('\n');
  const { code, stdout, stderr } = await capture(grep, { input, signal });
  if (code === 1) return;
  const files = stdout.toString().split('\n').filter(Boolean).slice(0, 5);
  const names = files.map((file) =>
    path
      .relative(folder, file)
      .replace(/^(tree|nested)\//, '')
      .replace(/^home\//, '~/'),
  );
  throw new SlipwayError({
    code: 'secret-in-layer',
    message:
      names.length > 0
        ? `Setup left a secret in ${names.join(', ')}, where every agent could read it.`
        : `Setup's output could not be checked for secrets: ${stderr}`,
    nextStep:
      'Have setup read the secret from its variable (in .npmrc, write ${NPM_TOKEN}) or remove the file when it is done. Then retry.',
  });
}
