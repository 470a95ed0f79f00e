import { SlipwayError, toProblem, type Problem } from '@slipway/contract/errors';
import { disconnected } from '@slipway/contract/rpc';
import type { Cluster } from './cluster.ts';

export interface RelayedCall {
  runnerId: string;
  operation: string;
  input: unknown;
}

export interface RelayTopics {
  call: RelayedCall & { id: number };
  answer: { id: number; value?: unknown; error?: Problem };
}

interface Waiting {
  serverId: string;
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** Carries a call to the server that holds a runner's connection, and its answer back. */
export class Relay {
  readonly #cluster: Cluster;
  readonly #waiting = new Map<number, Waiting>();
  #lastId = 0;

  constructor(cluster: Cluster, callOwnRunner: (call: RelayedCall) => Promise<unknown>) {
    this.#cluster = cluster;
    cluster.on('call', ({ id, ...call }, from) => {
      callOwnRunner(call)
        .then(
          (value) => cluster.tell(from, 'answer', { id, value }),
          (error: unknown) => cluster.tell(from, 'answer', { id, error: toProblem(error) }),
        )
        // The caller gives up once either server has resumed.
        .catch(() => {});
    });
    cluster.on('answer', ({ id, value, error }) => {
      const waiting = this.#take(id);
      if (error) waiting?.reject(new SlipwayError(error));
      else waiting?.resolve(value);
    });
    cluster.on('resumed', (_, from) => this.abandon(from));
  }

  call(serverId: string, call: RelayedCall): Promise<unknown> {
    const id = ++this.#lastId;
    return new Promise((resolve, reject) => {
      this.#waiting.set(id, { serverId, resolve, reject });
      this.#cluster.tell(serverId, 'call', { ...call, id }).catch(() => this.#take(id)?.reject(disconnected()));
    });
  }

  /** Fails the calls to or from a server, whose answers may never come. */
  abandon(serverId: string): void {
    const isOwn = serverId === this.#cluster.serverId;
    for (const [id, waiting] of this.#waiting) {
      if (isOwn || waiting.serverId === serverId) this.#take(id)?.reject(disconnected());
    }
  }

  #take(id: number): Waiting | undefined {
    const waiting = this.#waiting.get(id);
    this.#waiting.delete(id);
    return waiting;
  }
}
