import { SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import type { FastifyReply } from 'fastify';
import { RateLimiterMemory } from 'rate-limiter-flexible';
import { readNumber } from '../operations/variables.ts';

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

export function readRequestRate(env: NodeJS.ProcessEnv): RequestRate {
  const unset = limits.requestsPerMinute;
  return new RequestRate(readNumber(env, 'SLIPWAY_REQUESTS_PER_MINUTE', { min: 1, isWhole: true, unset }) ?? unset);
}
