import { writeFile } from 'node:fs/promises';
import { hasCode, messageOf, SlipwayError } from '@slipway/contract/errors';

export async function writeNewFile(file: string, data: Buffer | string[], mode?: number): Promise<void> {
  await writeFile(file, data, { flag: 'wx', mode }).catch((cause: unknown) => {
    const message = hasCode(cause, 'EEXIST')
      ? `${file} exists, and is left as it is.`
      : `Cannot write ${file}: ${messageOf(cause)}.`;
    throw new SlipwayError({ code: 'unwritable-file', message, nextStep: 'Choose another path.' }, { cause });
  });
}
