import type { Handlers } from '@slipway/contract/rpc';
import { JOB_LOCK_MS, jobIdOf, type Lease, type ServerOperations } from '@slipway/contract/runner-protocol';
import type { Store } from '@slipway/store/store';
import { createPostgresBackend, Queue, Worker } from 'bullmq';
import type { FastifyBaseLogger } from 'fastify';

export interface LentQueue {
  operations: Pick<Handlers<ServerOperations>, 'moveToActive' | 'waitForJob' | 'extendLocks' | 'moveToCompleted'>;
  close(): Promise<void>;
}

const LONGEST_WAIT_SECONDS = 30;
const queueName = (runnerId: string): string => `runner-${runnerId}`;

function openQueue(store: Store, runnerId: string) {
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  return new Queue(queueName(runnerId), { connection: store.connectQueue(), defaultJobOptions }, createPostgresBackend);
}

/** One BullMQ queue for each runner. Queues only deliver: the runs in the database are the truth. */
export class RunQueues {
  readonly #store: Store;
  readonly #queues = new Map<string, ReturnType<typeof openQueue>>();
  readonly #lent = new Set<LentQueue>();
  readonly #logError: (error: Error) => void;

  constructor(store: Store, log: FastifyBaseLogger) {
    this.#store = store;
    this.#logError = (error) => log.warn({ err: error }, "A runner's queue failed");
  }

  /** Does nothing while the lease's job exists. */
  async ensureJob(runnerId: string, { runId, attempt }: Lease): Promise<void> {
    await this.#queueOf(runnerId).add('run', { runId, attempt }, { jobId: jobIdOf({ runId, attempt }) });
  }

  async isTaken(runnerId: string, lease: Lease): Promise<boolean> {
    return (await this.#queueOf(runnerId).getJobState(jobIdOf(lease))) === 'active';
  }

  /** Serves a runner's remote worker from a local one that never runs, and only checks for stalled jobs. */
  lend(runnerId: string): LentQueue {
    const queue = this.#queueOf(runnerId);
    const connection = this.#store.connectQueue();
    const options = { connection, autorun: false, lockDuration: JOB_LOCK_MS, maxStalledCount: 1_000_000 };
    const worker = new Worker(queueName(runnerId), null, options, createPostgresBackend).on('error', this.#logError);
    worker.startStalledCheckTimer().catch(this.#logError);
    const backend = worker.getBackend();

    let closing: Promise<void> | undefined;
    const lent: LentQueue = {
      operations: {
        moveToActive: ({ token }) => backend.moveToActive(token),
        waitForJob: ({ seconds }) => backend.waitForJob(Math.min(seconds, LONGEST_WAIT_SECONDS)),
        extendLocks: ({ jobIds, tokens }) => backend.extendLocks(jobIds, tokens, JOB_LOCK_MS),
        async moveToCompleted({ jobId, token }) {
          const job = await queue.getJob(jobId);
          // A job that is gone was completed by a call whose reply was lost.
          return job ? backend.moveToCompleted(job, null, true, token, false) : { finishedOn: Date.now() };
        },
      },
      close: () =>
        (closing ??= backend
          .disconnectBlocking()
          .then(() => worker.close(true))
          .then(() => connection.end())
          .finally(() => this.#lent.delete(lent))),
    };
    this.#lent.add(lent);
    return lent;
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#lent, ...this.#queues.values()].map((queue) => queue.close()));
  }

  #queueOf(runnerId: string): ReturnType<typeof openQueue> {
    const queue = this.#queues.get(runnerId) ?? openQueue(this.#store, runnerId).on('error', this.#logError);
    this.#queues.set(runnerId, queue);
    return queue;
  }
}
