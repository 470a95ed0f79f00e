import { SlipwayError } from '@slipway/contract/errors';
import type { FastifyInstance } from 'fastify';
import { hashOf } from '../auth/tokens.ts';
import type { Context } from '../context.ts';
import type { Metrics } from './metrics.ts';

const SHORTEST_TOKEN = 16;

export interface GuardedMetrics extends Metrics {
  tokenHash: string;
}

/** Without a token nothing is counted, and the library is not loaded. */
export async function openMetrics(
  context: Pick<Context, 'db' | 'fleet' | 'cluster'>,
  { SLIPWAY_METRICS_TOKEN: token }: NodeJS.ProcessEnv,
): Promise<GuardedMetrics | undefined> {
  if (!token) return undefined;
  if (token.length < SHORTEST_TOKEN) {
    throw new SlipwayError({
      code: 'weak-metrics-token',
      message: `SLIPWAY_METRICS_TOKEN is shorter than ${SHORTEST_TOKEN} characters.`,
      nextStep: 'Make one with `openssl rand -hex 32`, or unset it to turn metrics off.',
    });
  }
  const { createMetrics } = await import('./metrics.ts');
  return { ...createMetrics(context), tokenHash: hashOf(`Bearer ${token}`) };
}

export function registerMetricsRoute(app: FastifyInstance, { metrics }: Context): void {
  app.get('/metrics', { schema: { hide: true } }, async ({ headers }, reply) => {
    // Comparing hashes gives away nothing by its timing.
    if (metrics?.tokenHash !== hashOf(headers.authorization ?? '')) {
      throw new SlipwayError({
        code: 'unauthorized',
        message: 'Metrics need their own token.',
        nextStep: 'Start the server with SLIPWAY_METRICS_TOKEN, and send that as the bearer token.',
      });
    }
    return reply.type(metrics.contentType).send(await metrics.render());
  });
}
