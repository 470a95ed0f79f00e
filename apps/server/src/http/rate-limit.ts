import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import type { FastifyReply } from 'fastify';
import { RateLimiterMemory } from 'rate-limiter-flexible';

/**
 * Limits the requests of each token and session, so that a runaway script holds up nobody else, not even its owner's
 * dashboard. Each server counts for itself, in memory.
 */
export class RequestRate {
  private readonly counts;

  constructor(private readonly perMinute: number) {
    this.counts = new RateLimiterMemory({ points: perMinute, duration: 60 });
  }

  /** Comes before the credential is looked up, so that a refusal costs no query. */
  async check(credential: string, reply: FastifyReply): Promise<void> {
    const used = await this.counts.get(credential);
    if (!used || used.remainingPoints > 0 || used.msBeforeNext <= 0) return;
    const seconds = Math.ceil(used.msBeforeNext / 1000);
    void reply.header('retry-after', seconds);
    throw new SlipwayError({
      code: 'too-many-requests',
      message: `This token or session has reached the limit of ${this.perMinute.toLocaleString('en')} requests a minute.`,
      nextStep: `Try again in ${seconds} s. If this is no runaway script, raise SLIPWAY_REQUESTS_PER_MINUTE on the server.`,
    });
  }

  /** Only a valid credential is counted, or strangers could fill the memory. */
  async count(credential: string): Promise<void> {
    await this.counts.penalty(credential);
  }
}

export function readRequestRate({ SLIPWAY_REQUESTS_PER_MINUTE: given }: NodeJS.ProcessEnv): RequestRate {
  const perMinute = given ? Number(given) : limits.requestsPerMinute;
  if (Number.isInteger(perMinute) && perMinute >= 1) return new RequestRate(perMinute);
  throw new SlipwayError({
    code: 'invalid-settings',
    message: `SLIPWAY_REQUESTS_PER_MINUTE is "${given}", which is not a whole number from 1 up.`,
    nextStep: `Correct it, or unset it for ${limits.requestsPerMinute}.`,
  });
}
