import { EventEmitter } from 'node:events';
import type { Cluster } from './cluster.ts';

/** Wherever a signal is emitted, only the listeners of the server that leads hear it. */
export class LeaderSignals<Signals extends Record<keyof Signals, unknown[]>> {
  readonly #cluster: Cluster;
  readonly #listeners = new EventEmitter();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
    cluster.on('signal', ({ name, args }) => cluster.leads && this.#listeners.emit(name, ...args));
  }

  on<Name extends keyof Signals & string>(name: Name, listener: (...args: Signals[Name]) => void): void {
    this.#listeners.on(name, listener as (...args: unknown[]) => void);
  }

  emit<Name extends keyof Signals & string>(name: Name, ...args: Signals[Name]): void {
    if (this.#cluster.leads) this.#listeners.emit(name, ...args);
    else this.#cluster.tellOthers('signal', { name, args });
  }
}
