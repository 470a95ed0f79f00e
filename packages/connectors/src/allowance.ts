import { setTimeout as sleep } from 'node:timers/promises';
import type { RetryLaterError } from './retry-later.ts';

const WRITE_GAP_MS = 1000;
/** With one a second after these, no minute has more than the 80 writes that GitHub allows. */
const WRITE_BURST = 20;

/** GitHub counts these apart. `all` is for a limit that names neither. */
export type Quota = 'rest' | 'graphql' | 'all';

/** What one credential may still ask of its host. Clients with the same credential share one. */
export class Allowance {
  readonly #limits = new Map<Quota, RetryLaterError>();
  #paidUntil = 0;

  /** A host may ban a client that goes on asking while it is limited. */
  check(quota: Quota): void {
    for (const limit of [this.#limits.get(quota), this.#limits.get('all')]) {
      if (limit && Date.now() < limit.retryAt.getTime()) throw limit;
    }
  }

  limit(quota: Quota, error: RetryLaterError): void {
    this.#limits.set(quota, error);
  }

  /** Takes a turn to write, and says how many milliseconds away it is. */
  reserveWrite(now: number): number {
    this.#paidUntil = Math.max(this.#paidUntil, now) + WRITE_GAP_MS;
    return Math.max(this.#paidUntil - now - WRITE_BURST * WRITE_GAP_MS, 0);
  }

  async waitToWrite(): Promise<void> {
    const ms = this.reserveWrite(Date.now());
    if (ms > 0) await sleep(ms);
  }
}
