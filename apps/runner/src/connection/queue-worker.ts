import { EventEmitter } from 'node:events';
import { hasCode } from '@slipway/contract/errors';
import { JOB_LOCK_MS, leaseSchema, type Lease } from '@slipway/contract/runner-protocol';
import { Worker, type IQueueBackend } from 'bullmq';
import type { Logger } from 'pino';
import type { Link } from './link.ts';

/** The part of a BullMQ backend that a worker needs, over the link. The runner holds no database credential. */
function linkBackend(name: string, link: Link): IQueueBackend {
  let stopWaiting: ((nothing: null) => void) | undefined;
  let stopped = false;
  const backend = Object.assign(new EventEmitter(), {
    qualifiedName: name,
    keys: {},
    minimumBlockTimeout: 0.01,
    closing: undefined as Promise<void> | undefined,
    toKey: (type: string) => `${name}:${type}`,
    waitUntilReady: async () => {},
    close: async () => void (backend.closing ??= Promise.resolve()),
    reconnectBlocking: async () => void (stopped = false),
    async disconnectBlocking() {
      stopped = true;
      stopWaiting?.(null);
    },
    waitForJob: (seconds: number) =>
      new Promise((resolve, reject) => {
        if (stopped) return resolve(null);
        stopWaiting = resolve;
        // Not repeated after a lost connection: the worker must first look for jobs that came meanwhile.
        link
          .callOnce('waitForJob', { seconds })
          .then(resolve, (error: unknown) =>
            hasCode(error, 'disconnected') ? resolve({ member: '0', score: 0 }) : reject(error),
          );
      }),
    moveToActive: (token: string) => link.call('moveToActive', { token }),
    extendLocks: (jobIds: string[], tokens: string[]) => link.call('extendLocks', { jobIds, tokens }),
    moveToCompleted: (job: { id: string }, _value: unknown, _remove: unknown, token: string) =>
      link.call('moveToCompleted', { jobId: job.id, token }),
  });
  return backend as unknown as IQueueBackend;
}

/** The queue only delivers: the lease in the database decides what may run, so a lost job lock stops nothing. */
export function startQueueWorker(
  link: Link,
  slots: number,
  logger: Logger,
  take: (lease: Lease) => Promise<void>,
): { close(): Promise<void> } {
  const worker = new Worker(
    'runs',
    (job) => take(leaseSchema.parse(job.data)),
    // The server gives out the slots. The margin is for jobs that are delivered twice, or are still being closed.
    {
      connection: {},
      concurrency: 2 * slots + 4,
      skipStalledCheck: true,
      lockDuration: JOB_LOCK_MS,
      runRetryDelay: 500,
    },
    (name) => linkBackend(name, link),
  );
  worker.on('error', (error) => logger.debug({ err: error }, 'The queue reported an error'));
  return { close: () => worker.close(true) };
}
