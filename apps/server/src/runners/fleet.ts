import { SlipwayError, type Problem } from '@slipway/contract/errors';
import type { Caller } from '@slipway/contract/rpc';
import type { RunnerOperations } from '@slipway/contract/runner-protocol';
import type { Diagnosis } from '@slipway/contract/work';

export interface OnlineRunner {
  id: string;
  slots: number;
  /** As of the last dispatch pass. It only explains waits: the database decides who gets a slot. */
  busySlots: number;
  diagnoses: Diagnosis[];
  call: Caller<RunnerOperations>;
  disconnect(): void;
}

export const runnerOffline = (needsOwnRunner: boolean): Problem => ({
  code: 'runner-offline',
  message: needsOwnRunner ? 'The runner that holds this work is offline.' : 'No runner is online.',
  nextStep: 'Start the runner with `slipway up`. If that is running, its output says why the runner is not.',
});

/** The runners that have said hello on a connection that is still open. */
export class Fleet {
  readonly #online = new Map<string, OnlineRunner>();

  all(): OnlineRunner[] {
    return [...this.#online.values()];
  }

  /** That runner, or with null any runner. */
  find(id: string | null): OnlineRunner | undefined {
    return id === null ? this.all()[0] : this.#online.get(id);
  }

  require(id: string | null): OnlineRunner {
    const runner = this.find(id);
    if (!runner) throw new SlipwayError(runnerOffline(id !== null));
    return runner;
  }

  add(runner: OnlineRunner): void {
    this.#online.set(runner.id, runner);
  }

  /** Leaves a newer connection of the same runner alone. */
  remove(runner: OnlineRunner): void {
    if (this.#online.get(runner.id) === runner) this.#online.delete(runner.id);
  }
}
