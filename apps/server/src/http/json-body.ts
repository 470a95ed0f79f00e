import { SlipwayError } from '@slipway/contract/errors';
import { exceededJsonLimit } from '@slipway/contract/json-limits';
import type { FastifyInstance } from 'fastify';

/** The refusal of a JSON text that must not be parsed. */
export function refusalOfJson(json: string): SlipwayError | undefined {
  const cause = exceededJsonLimit(json);
  if (!cause) return undefined;
  const nextStep = 'Send only the fields that Slipway reads. /api/v1/openapi.json describes every route.';
  return new SlipwayError({ code: 'request-too-large', message: `The JSON ${cause}.`, nextStep });
}

export function limitJsonBodies(app: FastifyInstance): void {
  const parse = app.getDefaultJsonParser('error', 'error');
  app.addContentTypeParser('application/json', { parseAs: 'string' }, (request, json: string, done) => {
    const refusal = refusalOfJson(json);
    if (refusal) done(refusal);
    else void parse(request, json, done);
  });
}
