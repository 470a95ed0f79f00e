import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode } from '@slipway/contract/errors';
import { findLocalSlipway, hasChosenServer } from '../connection.ts';
import { note } from '../output.ts';
import type { Host } from './host.ts';
import { LOOPBACK } from './lifetime.ts';

const RETRY_MS = 300;
const HOME_WAIT_MS = 120_000;

/** The Slipway that is up, or else one that lives as long as this command. */
export class SlipwayOnDemand {
  #host: Host | undefined;
  #finding: Promise<void> | undefined;
  #isClosed = false;

  get isHostedHere(): boolean {
    return this.#host !== undefined;
  }

  /** Call it again after an outage, to take over from a host that has ended. */
  async ensureUp(): Promise<void> {
    if (hasChosenServer() || this.#host) return;
    this.#finding = this.#findOrStart();
    await this.#finding;
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.#finding?.catch(() => {});
    await this.#host?.close();
  }

  async #findOrStart(): Promise<void> {
    const deadline = Date.now() + HOME_WAIT_MS;
    for (let tries = 0; !this.#isClosed && !(await findLocalSlipway()); tries++) {
      if (tries === 0) await note('Slipway is not up. Starting it for this ticket.');
      const [{ startHost }, { chooseSlots }] = await Promise.all([import('./host.ts'), import('../runner/slots.ts')]);
      // The ticket needs one, even on a machine that takes no others.
      const slots = Math.max(1, await chooseSlots(undefined));
      try {
        this.#host = await startHost({ host: LOOPBACK, port: 0, slots });
        return;
      } catch (error) {
        // Another Slipway is starting or stopping in this home.
        if (!hasCode(error, 'home-in-use') || Date.now() > deadline) throw error;
        await sleep(RETRY_MS);
      }
    }
  }
}
