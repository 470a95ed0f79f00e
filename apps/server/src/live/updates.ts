import type { LiveUpdate } from '@slipway/contract/api/live';
import type { Background } from '../background.ts';

/** Long enough for a new ticket to reach its runner before dashboards start reading it. */
const GATHER_MS = 50;

type Subscriber = (updates: LiveUpdate[]) => void;

/** Tells dashboards what to read again. Updates about the same thing within a moment become one. */
export class LiveUpdates {
  readonly #background: Background;
  readonly #subscribers = new Set<Subscriber>();
  readonly #pending = new Map<string, LiveUpdate>();

  constructor(background: Background) {
    this.#background = background;
  }

  subscribe(subscriber: Subscriber): () => void {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  }

  publish(...updates: LiveUpdate[]): void {
    if (this.#subscribers.size === 0) return;
    if (this.#pending.size === 0) this.#background.after(GATHER_MS, () => this.#flush());
    for (const update of updates) this.#pending.set(`${update.type} ${'key' in update ? update.key : ''}`, update);
  }

  #flush(): void {
    const updates = [...this.#pending.values()];
    this.#pending.clear();
    for (const subscriber of this.#subscribers) subscriber(updates);
  }
}
