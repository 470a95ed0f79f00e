import { once } from 'node:events';
import { createRequire } from 'node:module';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { Worker } from 'node:worker_threads';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { movable } from './frames.ts';
import type { ThreadData, ThreadRequest } from './pglite-thread.ts';

export interface DatabaseThread {
  /** One call at a time, which uses up the batches. Resolves to the reply to the last batch. */
  exchange(batches: Uint8Array[]): Promise<Buffer>;
  fsyncCount(): number;
  close(): Promise<void>;
}

const IS_BUNDLED = !import.meta.url.endsWith('.ts');

/** What a new database starts from: no tables, or those of this version. */
export type Seed = 'empty' | 'migrated';

export const seedFile = (seed: Seed): string =>
  fileURLToPath(new URL(`${IS_BUNDLED ? '.' : '../gen'}/${seed}-database.tar.gz`, import.meta.url));

export async function startThread(folder: string | undefined): Promise<DatabaseThread> {
  const fsyncs = new Int32Array(new SharedArrayBuffer(4));
  const worker = spawnWorker({ folder, fsyncs });
  let failure: SlipwayError | undefined;
  let waiter: { resolve(reply: Uint8Array): void; reject(error: Error): void } | undefined;

  const fail = (cause: unknown): void => {
    failure ??= new SlipwayError(
      {
        code: 'database-stopped',
        message: `The database in ${folder ?? 'memory'} has stopped: ${messageOf(cause)}`,
        nextStep: 'Check that the disk has room and that the folder is yours, then start Slipway again.',
      },
      { cause },
    );
    waiter?.reject(failure);
  };
  worker.on('message', (reply: Uint8Array) => waiter?.resolve(reply));
  worker.on('error', fail).on('exit', () => fail('it was closed.'));
  const nextReply = (): Promise<Uint8Array> => new Promise((resolve, reject) => (waiter = { resolve, reject }));
  const send = (request: ThreadRequest): void => worker.postMessage(request, movable(request ?? []));

  await nextReply();
  return {
    async exchange(batches) {
      if (failure) throw failure;
      send(batches);
      const { buffer, byteOffset, byteLength } = await nextReply();
      return Buffer.from(buffer, byteOffset, byteLength);
    },
    fsyncCount: () => Atomics.load(fsyncs, 0),
    async close() {
      if (failure) return;
      send(null);
      await once(worker, 'exit');
    },
  };
}

function spawnWorker(workerData: ThreadData): Worker {
  const options = { workerData, execArgv: [] };
  if (IS_BUNDLED) return new Worker(new URL('./start.cjs', import.meta.url), { ...options, argv: ['pglite-thread'] });

  // Run from source, the thread needs a TypeScript loader of its own. Only tsx's ES module build can register one.
  const loaderFile = createRequire(import.meta.url)
    .resolve('tsx/esm/api')
    .replace(/\.cjs$/, '.mjs');
  const loader = JSON.stringify(pathToFileURL(loaderFile).href);
  const source = JSON.stringify(new URL('./pglite-thread.ts', import.meta.url).href);
  const script = `import(${loader}).then(({ register }) => register() && import(${source}))`;
  return new Worker(script, { ...options, eval: true });
}
