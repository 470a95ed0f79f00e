import { mkdtemp, realpath } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { removeTree } from '@slipway/system/folders';

/** Runs a task with a private folder, whose path goes through no link, and removes it afterwards. */
export async function withScratchFolder<Result>(
  task: (folder: string) => Promise<Result>,
  parent = tmpdir(),
): Promise<Result> {
  const folder = await mkdtemp(path.join(await realpath(parent), 'slipway-doctor-'));
  try {
    return await task(folder);
  } finally {
    await removeTree(folder);
  }
}
