import { API_PREFIX } from '@slipway/contract/client';
import { SlipwayError } from '@slipway/contract/errors';
import type { Store } from '@slipway/store/services';
import { unlessAborted } from '@slipway/system/tasks';
import type { FastifyInstance } from 'fastify';
import { waitAtMost } from '../background.ts';

const PROBE_MS = 5000;
const DRAIN_MS = 10_000;
const hidden = { schema: { hide: true } };

/** Whether this server should be sent requests. */
export class Health {
  readonly #probes: Store['probes'];
  #isStopping = false;
  #inFlight = 0;
  #onIdle = (): void => {};

  constructor({ probes }: Store) {
    this.#probes = probes;
  }

  register(app: FastifyInstance): void {
    app.addHook('onRequest', async ({ headers, routeOptions }, { raw }) => {
      // Streams never end by themselves, and their clients come back to another server.
      if (headers.upgrade || routeOptions.url === `${API_PREFIX}/live` || raw.closed) return;
      this.#inFlight++;
      raw.once('close', () => --this.#inFlight === 0 && this.#onIdle());
    });
    app.get('/healthz', hidden, () => ({ status: 'ok' }));
    app.get('/readyz', hidden, async () => {
      if (this.#isStopping) throw notReady('This server is stopping.', 'Use another server.');
      const silent = await this.findSilentServices();
      if (silent.length === 0) return { status: 'ok' };
      throw notReady(`No answer from: ${silent.join(', ')}.`, 'Start it again. Slipway reconnects by itself.');
    });
  }

  async findSilentServices(): Promise<string[]> {
    const answers = Object.entries(this.#probes).map(([name, probe]) =>
      unlessAborted(probe(), AbortSignal.timeout(PROBE_MS)).then(
        () => [],
        () => [name],
      ),
    );
    return (await Promise.all(answers)).flat();
  }

  /** Stops being ready, and lets the requests that have begun finish. */
  async drain(): Promise<void> {
    this.#isStopping = true;
    if (this.#inFlight > 0) await waitAtMost(DRAIN_MS, new Promise<void>((resolve) => (this.#onIdle = resolve)));
  }
}

const notReady = (message: string, nextStep: string): SlipwayError =>
  new SlipwayError({ code: 'not-ready', message, nextStep });
