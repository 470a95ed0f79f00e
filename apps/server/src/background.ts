import type { FastifyBaseLogger } from 'fastify';

const CLOSING_GRACE_MS = 2000;
/** Longer than the gap between the repeated passes of any feature that sets alarms. */
const FARTHEST_ALARM_MS = 60_000;

/** Waits for the promise, but no longer than `ms`. */
export async function waitAtMost(ms: number, promise: Promise<unknown>): Promise<void> {
  let timer: NodeJS.Timeout | undefined;
  await Promise.race([promise, new Promise((resolve) => (timer = setTimeout(resolve, ms)))]).finally(() =>
    clearTimeout(timer),
  );
}

/** Work that no request waits for. Its failures are logged, and all of it stops with the server. */
export class Background {
  readonly #log: FastifyBaseLogger;
  readonly #tasks = new Set<Promise<void>>();
  readonly #timers = new Set<NodeJS.Timeout>();
  readonly #asked = new Map<string, { again: boolean }>();
  readonly #alarms = new Map<string, number>();
  /** While a name rests: whether another call is owed. */
  readonly #resting = new Map<string, boolean>();
  readonly #repeats = new Set<() => void>();
  #leads = false;
  #closed = false;

  constructor(log: FastifyBaseLogger) {
    this.#log = log;
  }

  /** The result never rejects. */
  run(name: string, work: () => Promise<unknown>): Promise<void> {
    if (this.#closed) return Promise.resolve();
    const task: Promise<void> = work()
      .catch((error: unknown) => this.#closed || this.#log.warn({ err: error }, `Could not ${name}`))
      .then(() => void this.#tasks.delete(task));
    this.#tasks.add(task);
    return task;
  }

  start(name: string, work: () => Promise<unknown>): void {
    void this.run(name, work);
  }

  /** Runs one pass of that name at a time. However often it is asked for meanwhile, one more pass follows. */
  coalesce(name: string, pass: () => Promise<unknown>): void {
    const running = this.#asked.get(name);
    if (running) {
      running.again = true;
      return;
    }
    const asked = { again: false };
    this.#asked.set(name, asked);
    void this.run(name, pass).then(() => {
      this.#asked.delete(name);
      if (asked.again) this.coalesce(name, pass);
    });
  }

  after(ms: number, callback: () => void): void {
    if (this.#closed) return;
    const timer = setTimeout(() => {
      this.#timers.delete(timer);
      callback();
    }, ms);
    this.#timers.add(timer);
  }

  /**
   * Calls back at that time, unless an alarm of that name comes sooner, so the callback must see to the next one. A
   * time that is far off is left to a repeated pass.
   */
  alarm(name: string, time: number, callback: () => void): void {
    const now = Date.now();
    const set = this.#alarms.get(name) ?? Infinity;
    if (time > now + FARTHEST_ALARM_MS || (set > now && set <= time)) return;
    this.#alarms.set(name, time);
    // A timer may fire a moment early.
    this.after(Math.max(time - now + 10, 0), () => {
      if (this.#alarms.get(name) === time) this.#alarms.delete(name);
      callback();
    });
  }

  /** Calls back now, and then rests. One call at the end makes up for all meanwhile, except those that `mayDrop`. */
  throttle(name: string, restMs: number, callback: () => void, { mayDrop = false } = {}): void {
    if (this.#resting.has(name)) {
      if (!mayDrop) this.#resting.set(name, true);
      return;
    }
    this.#resting.set(name, false);
    callback();
    this.after(restMs, () => {
      const isOwed = this.#resting.get(name);
      this.#resting.delete(name);
      if (isOwed) this.throttle(name, restMs, callback);
    });
  }

  /** Only on the server that leads: runs now, and again `ms` after each pass has ended. */
  repeat(name: string, ms: number, pass: () => Promise<unknown>): void {
    let latest = 0;
    const begin = (): void => {
      if (!this.#leads) return;
      this.coalesce(name, () => {
        const own = ++latest;
        return pass().finally(() => this.after(ms, () => own === latest && begin()));
      });
    };
    this.#repeats.add(begin);
    begin();
  }

  /** A new leader does not know what the last one left undone, so it begins with every repeated pass. */
  setLeading(leads: boolean): void {
    this.#leads = leads;
    this.catchUp();
  }

  /** Runs every repeated pass now. */
  catchUp(): void {
    for (const begin of this.#repeats) begin();
  }

  /** On every server. */
  every(ms: number, callback: () => void): void {
    if (!this.#closed) this.#timers.add(setInterval(callback, ms));
  }

  /** What has not ended within the grace period is picked up from the database at the next start. */
  async close(): Promise<void> {
    this.#closed = true;
    for (const timer of this.#timers) clearTimeout(timer);
    await waitAtMost(CLOSING_GRACE_MS, Promise.all(this.#tasks));
  }
}
