import { limits } from '@slipway/contract/limits';
import type { Context } from '../context.ts';

export interface Arrival {
  trackerId: string;
  identity: string;
  event: string;
  payload: string;
}

interface Waiting {
  arrival: Arrival;
  resolve: (isStored: boolean) => void;
  reject: (error: unknown) => void;
}

const BATCH = 500;
/** In a burst, handling waits this long for more, since a pass costs the same for one delivery as for many. */
export const GATHER_MS = 100;

/**
 * Returns a function that resolves once a webhook is committed, to false if its tracker is gone. Those that arrive
 * during one commit share the next, since a commit costs far more than a row.
 */
export function createInbox({ db, signals, background }: Context): (arrival: Arrival) => Promise<boolean> {
  const waiting: Waiting[] = [];
  let isWriting = false;
  /** By tracker, while it gathers: whether more has arrived. */
  const gathering = new Map<string, boolean>();

  function announce(trackerId: string): void {
    const isGathering = gathering.has(trackerId);
    gathering.set(trackerId, isGathering);
    if (isGathering) return;
    signals.emit('tracker', trackerId);
    background.after(GATHER_MS, () => {
      const hasMore = gathering.get(trackerId);
      gathering.delete(trackerId);
      if (hasMore) announce(trackerId);
    });
  }

  async function insert(arrivals: Arrival[]): Promise<Set<string>> {
    const rows = new Map<string, Arrival & { copies: number }>();
    for (const arrival of arrivals) {
      const key = `${arrival.trackerId} ${arrival.identity}`;
      rows.set(key, { ...arrival, copies: (rows.get(key)?.copies ?? 0) + 1 });
    }
    const column = (name: keyof Arrival | 'copies') => [...rows.values()].map((row) => row[name]);
    const now = new Date();
    const stored = await db.$queryRaw<{ trackerId: string }[]>`
      WITH stored AS (
        INSERT INTO "Delivery" ("trackerId", identity, event, payload, copies, "receivedAt", "dueAt")
        SELECT arrived.*, ${now}::timestamp, ${now}::timestamp
        FROM unnest(
          ${column('trackerId')}::text[], ${column('identity')}::text[], ${column('event')}::text[],
          ${column('payload')}::text[], ${column('copies')}::int[]
        ) AS arrived (id, identity, event, payload, copies)
        WHERE id IN (SELECT id FROM "Tracker")
        ON CONFLICT ("trackerId", identity) DO UPDATE SET copies = "Delivery".copies + excluded.copies
        RETURNING "trackerId"
      )
      SELECT DISTINCT "trackerId" FROM stored`;
    return new Set(stored.map(({ trackerId }) => trackerId));
  }

  function takeBatch(): Waiting[] {
    let size = 0;
    const end = waiting.findIndex(
      ({ arrival }, index) => index === BATCH || (size += arrival.payload.length) > limits.webhookBytes,
    );
    return waiting.splice(0, end < 0 ? waiting.length : Math.max(end, 1));
  }

  async function write(): Promise<void> {
    isWriting = true;
    while (waiting.length > 0) {
      const batch = takeBatch();
      try {
        const stored = await insert(batch.map(({ arrival }) => arrival));
        for (const { arrival, resolve } of batch) resolve(stored.has(arrival.trackerId));
        for (const trackerId of stored) announce(trackerId);
      } catch (error) {
        for (const { reject } of batch) reject(error);
      }
    }
    isWriting = false;
  }

  return (arrival) =>
    new Promise((resolve, reject) => {
      waiting.push({ arrival, resolve, reject });
      if (!isWriting) void write();
    });
}
