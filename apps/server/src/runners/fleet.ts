import { SlipwayError } from '@slipway/contract/errors';
import { disconnected, type Caller } from '@slipway/contract/rpc';
import type { RunnerOperations } from '@slipway/contract/runner-protocol';
import type { Diagnosis } from '@slipway/contract/work';
import type { Background } from '../background.ts';
import type { Cluster } from '../live/cluster.ts';
import { Relay } from '../live/relay.ts';

/** What every server knows of a connected runner. Plain JSON, changed only with `Fleet.update`. */
export interface RunnerFacts {
  slots: number;
  diagnoses: Diagnosis[];
}

export interface OnlineRunner extends RunnerFacts {
  id: string;
  /** As of the leader's last dispatch pass. It only explains waits: the database decides who gets a slot. */
  busySlots: number;
  call: Caller<RunnerOperations>;
  disconnect: () => void;
}

/** Of two connections of one runner, the later one counts. */
type Presence = RunnerFacts & { id: string; since: number };

export interface PresenceTopics {
  /** All of the sender's runners, and from the leader the busy slots of the whole fleet. */
  roll: { runners: Presence[]; busySlots?: Record<string, number> };
  'runner-joined': Presence;
  'runner-left': string;
  'runner-changed': { id: string; facts: Partial<RunnerFacts> };
  'drop-runner': string;
}

interface Entry {
  runner: OnlineRunner;
  serverId: string;
  since: number;
}

const ROLL_MS = 2000;
/** Counted in this server's own rolls, so that it does not write the others off when it was itself frozen. */
const MISSED_ROLLS_ALLOWED = 5;

function presenceOf({ runner, since }: Entry): Presence {
  const { call: _call, disconnect: _disconnect, busySlots: _busySlots, ...facts } = runner;
  return { ...facts, since };
}

/** The runners that have said hello, to any server, on a connection that is still open. */
export class Fleet {
  readonly #cluster: Cluster;
  readonly #relay: Relay;
  readonly #onChange: () => void;
  readonly #online = new Map<string, Entry>();
  readonly #missedRolls = new Map<string, number>();

  /** `onChange` is for a coming or going that the runner's own server has not announced. */
  constructor(cluster: Cluster, background: Background, onChange: () => void) {
    this.#cluster = cluster;
    this.#onChange = onChange;
    this.#relay = new Relay(cluster, async ({ runnerId, operation, input }) => {
      const runner = this.#own(runnerId);
      if (!runner) throw disconnected();
      return runner.call(operation as keyof RunnerOperations, input as never);
    });
    cluster.on('roll', (roll, from) => this.#readRoll(roll, from));
    cluster.on('runner-joined', (presence, from) => this.#notePresence(presence, from));
    cluster.on('runner-left', (id, from) => this.#online.get(id)?.serverId === from && this.#online.delete(id));
    cluster.on('runner-changed', ({ id, facts }) => Object.assign(this.find(id) ?? {}, facts));
    cluster.on('drop-runner', (id) => this.#own(id)?.disconnect());
    cluster.on('resumed', () => this.#sendRoll());
    background.every(ROLL_MS, () => {
      this.#sendRoll();
      this.#forgetSilentServers();
    });
  }

  all(): OnlineRunner[] {
    return Array.from(this.#online.values(), ({ runner }) => runner);
  }

  /** Those that are connected to this server. */
  own(): OnlineRunner[] {
    return this.#entriesOf(this.#cluster.serverId).map(({ runner }) => runner);
  }

  find(id: string): OnlineRunner | undefined {
    return this.#online.get(id)?.runner;
  }

  require(id: string): OnlineRunner {
    const runner = this.find(id);
    if (runner) return runner;
    throw new SlipwayError({
      code: 'runner-offline',
      message: 'The runner that holds this work is offline.',
      nextStep: 'Start it with `slipway runner start`, or `slipway up` for the one beside the server.',
    });
  }

  /** For a runner that is connected to this server. */
  add(runner: OnlineRunner): void {
    const since = Math.max(Date.now(), (this.#online.get(runner.id)?.since ?? 0) + 1);
    const entry = { runner, serverId: this.#cluster.serverId, since };
    this.#online.set(runner.id, entry);
    this.#cluster.tellOthers('runner-joined', presenceOf(entry));
  }

  /** Leaves a newer connection of the same runner alone, and one to another server. */
  remove(runner: OnlineRunner): void {
    if (this.#own(runner.id) === runner) this.#cluster.broadcast('runner-left', runner.id);
  }

  update(id: string, facts: Partial<RunnerFacts>): void {
    this.#cluster.broadcast('runner-changed', { id, facts });
  }

  /** Ends the runner's connection to this server, if it has one. Other servers end theirs when it is added here. */
  dropOwn(id: string): void {
    const runner = this.#own(id);
    if (!runner) return;
    this.remove(runner);
    runner.disconnect();
  }

  #own(id: string): OnlineRunner | undefined {
    const entry = this.#online.get(id);
    return entry?.serverId === this.#cluster.serverId ? entry.runner : undefined;
  }

  #entriesOf(serverId: string): Entry[] {
    return [...this.#online.values()].filter((entry) => entry.serverId === serverId);
  }

  #sendRoll(): void {
    const { leads, serverId } = this.#cluster;
    const busySlots = leads ? Object.fromEntries(this.all().map((one) => [one.id, one.busySlots])) : undefined;
    this.#cluster.tellOthers('roll', { runners: this.#entriesOf(serverId).map(presenceOf), busySlots });
  }

  #readRoll({ runners, busySlots }: PresenceTopics['roll'], serverId: string): void {
    this.#missedRolls.set(serverId, 0);
    const listed = new Set(runners.map(({ id }) => id));
    const gone = this.#entriesOf(serverId).filter(({ runner }) => !listed.has(runner.id));
    const hasNew = runners.some(({ id }) => !this.#online.has(id));
    for (const { runner } of gone) this.#online.delete(runner.id);
    for (const presence of runners) this.#notePresence(presence, serverId);
    if (busySlots) for (const runner of this.all()) runner.busySlots = busySlots[runner.id] ?? 0;
    if (hasNew || gone.length > 0) this.#onChange();
  }

  #notePresence({ since, ...facts }: Presence, serverId: string): void {
    this.#missedRolls.set(serverId, 0);
    const { id } = facts;
    const known = this.#online.get(id);
    if (known?.serverId === serverId && known.since === since) return void Object.assign(known.runner, facts);
    if (known && known.serverId !== serverId && known.since > since) return;

    this.dropOwn(id);
    const call = (operation: string, input: unknown) => this.#relay.call(serverId, { runnerId: id, operation, input });
    const runner: OnlineRunner = {
      ...facts,
      busySlots: known?.runner.busySlots ?? 0,
      call: call as OnlineRunner['call'],
      disconnect: () => this.#cluster.tellOthers('drop-runner', id),
    };
    this.#online.set(id, { runner, serverId, since });
  }

  #forgetSilentServers(): void {
    for (const [serverId, missed] of this.#missedRolls) {
      this.#missedRolls.set(serverId, missed + 1);
      if (missed >= MISSED_ROLLS_ALLOWED) this.#forget(serverId);
    }
  }

  #forget(serverId: string): void {
    this.#missedRolls.delete(serverId);
    this.#relay.abandon(serverId);
    for (const { runner } of this.#entriesOf(serverId)) this.#online.delete(runner.id);
    this.#onChange();
  }
}
