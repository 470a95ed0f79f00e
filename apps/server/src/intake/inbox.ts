import { limits } from '@slipway/contract/limits';
import { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';

export interface Arrival {
  identity: string;
  event: string;
  payload: string;
}

interface Waiting {
  arrival: Arrival;
  resolve: () => void;
  reject: (error: unknown) => void;
}

const BATCH = 500;
/** In a burst, handling waits this long for more, since a pass costs the same for one delivery as for many. */
export const GATHER_MS = 250;

function takeBatch(waiting: Waiting[]): Waiting[] {
  let size = 0;
  const end = waiting.findIndex(
    ({ arrival }, index) => index === BATCH || (size += arrival.payload.length) > limits.webhookBytes,
  );
  return waiting.splice(0, end < 0 ? waiting.length : Math.max(end, 1));
}

/**
 * Returns a function that resolves once a webhook is committed. Those that arrive for a tracker during one commit share
 * the next, since a commit costs far more than a row.
 */
export function createInbox({
  db,
  signals,
  background,
}: Context): (trackerId: string, arrival: Arrival) => Promise<void> {
  /** By tracker, while a commit is under way. */
  const queues = new Map<string, Waiting[]>();
  const announce = (id: string): void =>
    background.throttle(`webhooks of ${id}`, GATHER_MS, () => signals.emit('tracker', id));

  async function insert(trackerId: string, batch: Waiting[]): Promise<void> {
    // One statement may not meet the same row twice.
    const distinct = new Map<string, Arrival & { copies: number }>();
    for (const { arrival } of batch) {
      distinct.set(arrival.identity, { ...arrival, copies: (distinct.get(arrival.identity)?.copies ?? 0) + 1 });
    }
    const now = new Date();
    const rows = [...distinct.values()].map(
      ({ identity, event, payload, copies }) =>
        Prisma.sql`(${trackerId}, ${identity}, ${event}, ${payload}, ${copies}, ${now}, ${now})`,
    );
    await db.$executeRaw`
      INSERT INTO "Delivery" ("trackerId", identity, event, payload, copies, "receivedAt", "dueAt")
      VALUES ${Prisma.join(rows)}
      ON CONFLICT ("trackerId", identity) DO UPDATE SET copies = "Delivery".copies + excluded.copies`;
  }

  async function write(trackerId: string, waiting: Waiting[]): Promise<void> {
    queues.set(trackerId, waiting);
    while (waiting.length > 0) {
      const batch = takeBatch(waiting);
      try {
        await insert(trackerId, batch);
        for (const { resolve } of batch) resolve();
        announce(trackerId);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    queues.delete(trackerId);
  }

  return (trackerId, arrival) =>
    new Promise((resolve, reject) => {
      const queue = queues.get(trackerId);
      if (queue) queue.push({ arrival, resolve, reject });
      else void write(trackerId, [{ arrival, resolve, reject }]);
    });
}
