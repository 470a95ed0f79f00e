import { setTimeout as sleep } from 'node:timers/promises';
import { SlipwayError } from '@slipway/contract/errors';
import { disconnected } from '@slipway/contract/rpc';
import { isOutage } from '@slipway/store/outage';

const PAUSE_MS = 500;

/** Our own errors may have a code host's broken connection as their cause. */
export const isDatabaseOutage = (error: unknown): boolean => !(error instanceof SlipwayError) && isOutage(error);

/** A runner repeats a call whose reply is lost, so that is what an outage looks like to it. */
export async function rideOutOutage(error: unknown): Promise<never> {
  if (!isDatabaseOutage(error)) throw error;
  await sleep(PAUSE_MS * (1 + Math.random()));
  throw disconnected();
}
