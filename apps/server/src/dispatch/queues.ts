import type { Handlers } from '@slipway/contract/rpc';
import { JOB_LOCK_MS, jobIdOf, type Lease, type ServerOperations } from '@slipway/contract/runner-protocol';
import type { Store } from '@slipway/store/services';
import { Queue, Worker } from 'bullmq';
import type { FastifyBaseLogger } from 'fastify';
import { waitAtMost } from '../background.ts';

export interface LentQueue {
  operations: Pick<Handlers<ServerOperations>, 'moveToActive' | 'waitForJob' | 'extendLocks' | 'moveToCompleted'>;
  close(): Promise<void>;
}

const LONGEST_WAIT_SECONDS = 30;
const CLOSING_MS = 5000;
const QUIET_MS = 10_000;
const queueName = (runnerId: string): string => `runner-${runnerId}`;

function openQueue(store: Store, runnerId: string) {
  const defaultJobOptions = { removeOnComplete: true, removeOnFail: true };
  const { options, backend } = store.linkQueue();
  // Nothing reads a queue's events, and by default Redis would keep 10,000 for each runner.
  const streams = { events: { maxLen: 10 } };
  return new Queue(queueName(runnerId), { ...options, defaultJobOptions, streams }, backend);
}

/** One BullMQ queue for each runner. Queues only deliver: the runs in the database are the truth. */
export class RunQueues {
  readonly #store: Store;
  readonly #queues = new Map<string, ReturnType<typeof openQueue>>();
  readonly #lent = new Set<LentQueue>();
  readonly #logError: (error: Error) => void;

  constructor(store: Store, log: FastifyBaseLogger) {
    this.#store = store;
    // In an outage every queue fails alike, and over and over.
    let quietUntil = 0;
    this.#logError = (error) => {
      if (Date.now() < quietUntil) return;
      quietUntil = Date.now() + QUIET_MS;
      log.warn({ err: error }, "A runner's queue failed");
    };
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
    const link = this.#store.linkQueue();
    const options = { ...link.options, autorun: false, lockDuration: JOB_LOCK_MS, maxStalledCount: 1_000_000 };
    const worker = new Worker(queueName(runnerId), null, options, link.backend).on('error', this.#logError);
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
          .disconnectBlocking(false)
          .then(() => worker.close(true))
          .then(() => link.end())
          .finally(() => this.#lent.delete(lent))),
    };
    this.#lent.add(lent);
    return lent;
  }

  async close(): Promise<void> {
    const closings = [...this.#lent, ...this.#queues.values()].map((queue) => queue.close());
    // While Redis is away, a queue waits for it even to close.
    await waitAtMost(CLOSING_MS, Promise.allSettled(closings));
  }

  #queueOf(runnerId: string): ReturnType<typeof openQueue> {
    const queue = this.#queues.get(runnerId) ?? openQueue(this.#store, runnerId).on('error', this.#logError);
    this.#queues.set(runnerId, queue);
    return queue;
  }
}
