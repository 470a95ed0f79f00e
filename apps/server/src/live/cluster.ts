import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import type { LiveUpdate } from '@slipway/contract/api/live';
import type { Bus, Store } from '@slipway/store/services';
import type { Vault } from '../auth/vault.ts';
import type { PresenceTopics } from '../runners/fleet.ts';
import type { RosterTopics } from '../runners/roster.ts';
import type { RelayTopics } from './relay.ts';

/** What servers tell each other, as JSON. */
export interface Topics extends PresenceTopics, RelayTopics, RosterTopics {
  /** The sender has just started, or has been cut off and may have missed messages. */
  resumed: null;
  signal: { name: string; args: unknown[] };
  live: LiveUpdate[];
}

interface Envelope {
  from: string;
  topic: keyof Topics;
  data: unknown;
}

/** The servers that share a database. A message may be lost, so none is the only record of anything. */
export class Cluster {
  readonly serverId = randomUUID();
  /** One server at a time dispatches, writes pull requests and does the periodic work. */
  leads = false;
  readonly #listeners = new EventEmitter();
  #bus: Bus | undefined;

  /** Call it once every listener is in place. */
  async connect(store: Store, vault: Vault): Promise<void> {
    this.#bus = await store.openBus({
      serverId: this.serverId,
      seal: (text) => vault.seal(text),
      unseal: (sealed) => vault.unseal(sealed, "another server's message"),
      receive: (message) => {
        const { from, topic, data } = message as Envelope;
        if (from !== this.serverId) this.#listeners.emit(topic, data, from);
      },
      onResume: () => this.broadcast('resumed', null),
    });
    this.tellOthers('resumed', null);
  }

  on<Topic extends keyof Topics>(topic: Topic, listener: (data: Topics[Topic], from: string) => void): void {
    this.#listeners.on(topic, listener);
  }

  /** This server's own listeners hear it at once. */
  broadcast<Topic extends keyof Topics>(topic: Topic, data: Topics[Topic]): void {
    this.tellOthers(topic, data);
    this.#listeners.emit(topic, data, this.serverId);
  }

  tellOthers<Topic extends keyof Topics>(topic: Topic, data: Topics[Topic]): void {
    // `resumed` follows every outage, and makes up for what was lost in it.
    this.tell(null, topic, data).catch(() => {});
  }

  /** Rejects if the message could not be sent. */
  async tell<Topic extends keyof Topics>(serverId: string | null, topic: Topic, data: Topics[Topic]): Promise<void> {
    await this.#bus?.send(serverId, { from: this.serverId, topic, data } satisfies Envelope);
  }
}
