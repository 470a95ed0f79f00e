import type { LiveUpdate } from '@slipway/contract/api/live';
import type { Background } from '../background.ts';
import type { Cluster } from './cluster.ts';

/** Long enough for a new ticket to reach its runner before dashboards start reading it. */
const GATHER_MS = 50;

type Subscriber = (updates: LiveUpdate[]) => void;

/** Tells the dashboards on every server what to read again. Updates about the same thing within a moment become one. */
export class LiveUpdates {
  readonly #background: Background;
  readonly #cluster: Cluster;
  readonly #subscribers = new Set<Subscriber>();
  readonly #pending = new Map<string, LiveUpdate>();

  constructor(background: Background, cluster: Cluster) {
    this.#background = background;
    this.#cluster = cluster;
    cluster.on('live', (updates) => this.#deliver(updates));
    cluster.on('resumed', () => this.#deliver([{ type: 'ready' }]));
  }

  subscribe(subscriber: Subscriber): () => void {
    this.#subscribers.add(subscriber);
    return () => this.#subscribers.delete(subscriber);
  }

  publish(...updates: LiveUpdate[]): void {
    if (this.#pending.size === 0) this.#background.after(GATHER_MS, () => this.#flush());
    for (const update of updates) this.#pending.set(`${update.type} ${'key' in update ? update.key : ''}`, update);
  }

  #flush(): void {
    const updates = [...this.#pending.values()];
    this.#pending.clear();
    this.#cluster.broadcast('live', updates);
  }

  #deliver(updates: LiveUpdate[]): void {
    for (const subscriber of this.#subscribers) subscriber(updates);
  }
}
