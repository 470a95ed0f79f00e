import { setTimeout as sleep } from 'node:timers/promises';

const QUIET_MS = 100;
/** A busy runner must still refill its spares. */
const LONGEST_WAIT_MS = 2000;

/** Lets background work stand aside while tickets are starting. */
export class Starts {
  private inProgress = 0;
  private lastEnded = 0;

  /** Returns the function that ends the start. It can be called more than once. */
  begin(): () => void {
    let ended = false;
    this.inProgress++;
    return () => {
      if (ended) return;
      ended = true;
      this.inProgress--;
      this.lastEnded = performance.now();
    };
  }

  readonly quiet = async (signal: AbortSignal): Promise<void> => {
    const deadline = performance.now() + LONGEST_WAIT_MS;
    while ((this.inProgress > 0 || performance.now() < this.lastEnded + QUIET_MS) && performance.now() < deadline) {
      await sleep(QUIET_MS / 4, undefined, { signal });
    }
    signal.throwIfAborted();
  };
}
