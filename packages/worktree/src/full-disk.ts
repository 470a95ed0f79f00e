import { statfs } from 'node:fs/promises';
import { SlipwayError } from '@slipway/contract/errors';
import { MEBIBYTE } from '@slipway/contract/limits';

/** Programs word a full disk in many ways, or not at all. Ask before the half-made files are removed. */
export async function blameFullDisk(folder: string, error: unknown, signal: AbortSignal): Promise<unknown> {
  const disk = await statfs(folder).catch(() => undefined);
  const isFull = disk && (disk.bavail * disk.bsize < MEBIBYTE || (disk.files > 0 && disk.ffree < 16));
  if (!isFull || signal.aborted) return error;
  return new SlipwayError(
    {
      code: 'disk-full',
      message: `The disk that holds ${folder} is full.`,
      nextStep: 'Free some space, for example with `slipway sweep`, then retry.',
    },
    { cause: error },
  );
}
