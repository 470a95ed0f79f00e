import { existsSync } from 'node:fs';
import { mkdir, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import type { LayerMethod } from '@slipway/contract/work';
import { seenAs, type Sandboxes } from '@slipway/sandbox/sandbox';
import { removeTree } from '@slipway/system/folders';
import { capture, outputOf, runProgram } from '@slipway/system/processes';
import { copyContents } from './attach.ts';

export interface ProbedMethod {
  method: LayerMethod;
  /** Why each better method was passed over. */
  passedOver: string[];
}

const BEST_FIRST: readonly LayerMethod[] = ['reflink', 'overlay', 'copy'];

/** On macOS `cp -c` falls back to copying in silence, so it proves nothing by itself. */
async function requireOneApfsVolume(from: string, to: string): Promise<void> {
  if ((await stat(from)).dev !== (await stat(to)).dev) throw new Error('the folders are on different volumes');
  if (!(await runProgram(['df', '-T', 'apfs', from])).includes('/dev/')) throw new Error('the volume is not APFS');
}

async function tryMethod(method: LayerMethod, folder: string, sandboxes: Sandboxes): Promise<void> {
  const part = (name: string): string => path.join(folder, name);
  const overlay = { lower: part('lower'), upper: part('upper'), work: part('work'), merged: part('merged') };
  for (const empty of Object.values(overlay)) await mkdir(empty, { recursive: true });
  await mkdir(part('lower/package'));
  await writeFile(part('lower/package/file'), Buffer.alloc(8192, 1));
  if (method === 'reflink' && process.platform === 'darwin') await requireOneApfsVolume(overlay.lower, overlay.upper);
  if (method !== 'overlay') return copyContents(overlay.lower, overlay.upper, method);

  // Some file systems mount an overlay and then cannot record a removed folder in it.
  const keeper = await sandboxes.startKeeper([overlay]);
  const target = seenAs(overlay.merged, '/slipway/tree');
  const sandbox = keeper.sandbox({
    mounts: [{ source: overlay.merged, target, writable: true }],
    cwd: target,
    network: 'none',
    hidden: [],
  });
  const trial = 'echo >> package/file && rm -r package && mkdir package && test ! -e package/file';
  outputOf(await capture(sandbox.run(['sh', '-c', trial])).finally(() => keeper.close()), 'A trial write');
  if (!existsSync(part('lower/package/file'))) throw new Error('a removal reached the layer');
}

/** Tries each allowed method for real, in a scratch folder on the file system that holds layers and worktrees. */
export async function probeLayerMethod(
  scratch: string,
  allowed: readonly LayerMethod[],
  sandboxes: Sandboxes,
): Promise<ProbedMethod> {
  const passedOver: string[] = [];
  try {
    for (const method of BEST_FIRST) {
      try {
        if (!allowed.includes(method)) throw new Error('switched off by layerMethods in runner.yml');
        await tryMethod(method, path.join(scratch, method), sandboxes);
        return { method, passedOver };
      } catch (error) {
        passedOver.push(`${method}: ${messageOf(error).split(': ').at(-1)}`);
      }
    }
  } finally {
    await removeTree(scratch);
  }
  throw new SlipwayError({
    code: 'no-layer-method',
    message: `There is no way to give a worktree its dependencies (${passedOver.join('; ')}).`,
    nextStep: 'Allow `copy` under layerMethods in runner.yml, and check that the disk has room.',
  });
}
