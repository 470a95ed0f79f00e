import type { Writable } from 'node:stream';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import type { Address } from './connection.ts';
import { request } from './http.ts';

const SILENCE_MS = 30 * 60_000;

/** For a route that answers with a file. */
export async function download({ url, token }: Address, route: string, destination: Writable): Promise<void> {
  const { pipeline } = await import('node:stream/promises');
  const headers = { authorization: `Bearer ${token}` };
  const response = await request(url + route, { headers, timeout: SILENCE_MS });
  if (response.statusCode === 200) return pipeline(response, destination);
  const { json } = await import('node:stream/consumers');
  const reply = (await json(response).catch(() => ({}))) as { error?: Problem };
  const message = `${url} answered with the status ${response.statusCode}.`;
  throw new SlipwayError(reply.error ?? { code: 'unexpected-reply', message, nextStep: 'Try again.' });
}
