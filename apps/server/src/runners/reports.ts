import { isDeepStrictEqual } from 'node:util';
import { SlipwayError } from '@slipway/contract/errors';
import type { Offer } from '@slipway/contract/offer';
import { PROTOCOL_VERSION } from '@slipway/contract/runner-protocol';
import type { Prisma } from '@slipway/store/database';
import { VERSION } from '@slipway/system/version';
import type { Context } from '../context.ts';
import { heartbeatMsOf } from './outages.ts';
import { announceRunner } from './roster.ts';

export function checkProtocol(protocol: number): void {
  if (protocol === PROTOCOL_VERSION) return;
  const isOlder = protocol < PROTOCOL_VERSION;
  throw new SlipwayError({
    code: 'protocol-mismatch',
    message: `The runner is ${isOlder ? 'older' : 'newer'} than the server: it speaks protocol ${protocol}, and the server ${PROTOCOL_VERSION}.`,
    nextStep: isOlder
      ? `Upgrade the runner to Slipway ${VERSION}.`
      : `Upgrade the server, which has Slipway ${VERSION}.`,
  });
}

export const runnerRefused = (): SlipwayError =>
  new SlipwayError({
    code: 'unauthorized',
    message: 'This runner was removed, or has joined again with another credential.',
    nextStep: 'Run `slipway runner invite`, and paste its command on that machine.',
  });

/** Stores what a runner says of itself on one connection. */
export class RunnerReports {
  readonly #context: Context;
  readonly #id: string;
  #offer: Offer | undefined;
  #storedAt = 0;

  constructor(context: Context, id: string) {
    this.#context = context;
    this.#id = id;
  }

  /** Heartbeats are written down, since the grace period must not hang on what one server sees. */
  async store({
    offer = this.#offer,
    ...facts
  }: Prisma.RunnerUpdateManyMutationInput & { offer?: Offer }): Promise<void> {
    const { db, roster, fleet } = this.#context;
    const id = this.#id;
    const hasChanged = !isDeepStrictEqual(offer, this.#offer) || Object.keys(facts).length > 0;
    // Those that only confirm a lease before a push need not wait for the disk.
    if (!hasChanged && performance.now() - this.#storedAt < heartbeatMsOf(this.#context) / 2) return;
    const { count } = await db.runner.updateMany({
      where: { id, mode: { not: 'removed' } },
      data: { seenAt: new Date(), isAway: false, ...(hasChanged && { ...facts, offer }) },
    });
    if (count === 0) {
      // The order to close this connection was lost, or came while it was being opened.
      fleet.find(id)?.disconnect();
      throw runnerRefused();
    }
    this.#offer = offer;
    this.#storedAt = performance.now();
    if (hasChanged || roster.find(id)?.isAway) await announceRunner(this.#context, id);
  }
}
