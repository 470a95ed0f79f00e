// The worker thread that holds PGlite, so that a slow query never stalls the server's event loop.
import { closeSync, fsyncSync, openSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { parentPort, workerData } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { NodeFS } from '@electric-sql/pglite/nodefs';
import { movable } from './frames.ts';

export interface ThreadData {
  /** Without one, the database lives in memory. */
  folder: string | undefined;
  fsyncs: Int32Array;
}

/** Batches of protocol messages, of which only the last one's reply is wanted. Null closes the database. */
export type ThreadRequest = Uint8Array[] | null;

interface EmscriptenNodeFS {
  stream_ops: { fsync?: (stream: { nfd?: number; node: unknown }) => number };
  realPath(node: unknown): string;
  tryFSOperation(operation: () => void): void;
}

const { folder, fsyncs } = workerData as ThreadData;

/** Stock PGlite never calls fsync. */
class DurableFS extends NodeFS {
  override async init(...parameters: Parameters<NodeFS['init']>): ReturnType<NodeFS['init']> {
    const { emscriptenOpts } = await super.init(...parameters);
    emscriptenOpts.preRun?.push((module) => {
      const files = (module as unknown as { NODEFS: EmscriptenNodeFS }).NODEFS;
      files.stream_ops.fsync = ({ nfd, node }) => {
        files.tryFSOperation(() => (nfd === undefined ? flushFolder(files.realPath(node)) : fsyncSync(nfd)));
        Atomics.add(fsyncs, 0, 1);
        return 0;
      };
    });
    return { emscriptenOpts };
  }
}

function flushFolder(path: string): void {
  const descriptor = openSync(path, 'r');
  try {
    fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

const settings = [
  'fsync=on',
  'wal_sync_method=fsync',
  // PGlite touches all of it at the start, and the system caches the files anyway.
  'shared_buffers=16MB',
  'max_wal_size=64MB',
  'min_wal_size=32MB',
  // Plan a prepared statement once, and not anew for each of its first five uses.
  'plan_cache_mode=force_generic_plan',
  // Nothing else runs during ANALYZE, so keep its sample small.
  'default_statistics_target=10',
];

async function answer(database: PGlite, request: ThreadRequest): Promise<void> {
  if (!request) {
    await database.close();
    parentPort?.close();
    return;
  }
  let reply: Buffer[] = [];
  for (const batch of request) {
    reply = [];
    await database.execProtocolRawStream(batch, { onRawData: (data) => reply.push(Buffer.from(data)) });
  }
  const whole = Buffer.concat(reply);
  parentPort?.postMessage(whole, movable([whole]));
}

async function serve(): Promise<void> {
  // By default V8 optimises most of PostgreSQL soon after a start, which takes seconds of CPU and over 100 MB and
  // hardly speeds up short queries. With this it optimises only what is really hot, and checks only what runs.
  // They are set this late because V8 refuses code that was compiled under other flags, Node's own included.
  setFlagsFromString('--wasm-tiering-budget=1000000000');
  setFlagsFromString('--wasm-lazy-validation');
  // For all threads. By default a heap fills with garbage to four times what it holds, as under a run's heavy output.
  setFlagsFromString('--heap-growing-percent=100');
  const database = await PGlite.create({
    fs: folder === undefined ? undefined : new DurableFS(folder),
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...settings.flatMap((setting) => ['-c', setting]),
    ],
  });
  parentPort?.on('message', (request: ThreadRequest) => void answer(database, request));
  parentPort?.postMessage('ready');
}

// A rejection ends the thread, and the error reaches whoever waits for a reply.
void serve();
