import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { createClient, type Client } from '@slipway/contract/client';
import { hasCode, SlipwayError } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { slipwayHome } from '@slipway/system/home';
import { fetchWithin } from './http.ts';
import { tooLarge } from './input.ts';
import { note } from './output.ts';

/** Some calls wait for a runner to clone a repository. */
const CALL_TIMEOUT_MS = 30 * 60_000;
const PROBE_TIMEOUT_MS = 10_000;

export interface Address {
  url: string;
  token: string;
}

export const clientFile = (): string => path.join(slipwayHome(), 'client.json');
export const loginFile = (): string => path.join(slipwayHome(), 'login.json');

/** Then no command starts a Slipway of its own. */
export const hasChosenServer = (): boolean => Boolean(process.env.SLIPWAY_URL) || existsSync(loginFile());

/** Read afresh for each call, since a restarted Slipway may have another port. */
export function findAddress(): Address {
  const { SLIPWAY_URL, SLIPWAY_TOKEN } = process.env;
  if (!SLIPWAY_URL) {
    const stored = readClientFile(!existsSync(clientFile()) && existsSync(loginFile()) ? loginFile() : clientFile());
    return { url: stored.url, token: SLIPWAY_TOKEN || stored.token };
  }
  // The home's token is never sent to an address from the environment.
  if (SLIPWAY_TOKEN && /^https?:\/\//.test(SLIPWAY_URL)) {
    return { url: SLIPWAY_URL.replace(/\/+$/, ''), token: SLIPWAY_TOKEN.trim() };
  }
  throw new SlipwayError({
    code: 'invalid-address',
    message: SLIPWAY_TOKEN
      ? 'SLIPWAY_URL is not an http or https URL.'
      : 'SLIPWAY_URL is set, and SLIPWAY_TOKEN is not.',
    nextStep: "Set both to the `url` and `token` in the server's client.json, or unset both.",
  });
}

function readClientFile(file = clientFile()): Address {
  try {
    return JSON.parse(readFileSync(file, 'utf8')) as Address;
  } catch (error) {
    if (!hasCode(error, 'ENOENT', 'ENOTDIR') && !(error instanceof SyntaxError)) throw error;
    throw new SlipwayError({
      code: 'server-unreachable',
      message: `Slipway is not up in ${slipwayHome()}.`,
      nextStep:
        'Start it with `slipway up` (`npm start` in a checkout), run `slipway login URL`, or set SLIPWAY_URL and SLIPWAY_TOKEN.',
    });
  }
}

export const clientOf = (address: Address, timeoutMs = CALL_TIMEOUT_MS): Client =>
  createClient({
    ...address,
    fetch: fetchWithin(timeoutMs),
    onWait: (seconds) => void note(`This token has made too many requests. Waiting ${seconds} s.`),
  });

export const api: Client = async (route, ...input) => {
  // The server hangs up on such a request, which would look like an outage.
  if (Buffer.byteLength(JSON.stringify(input)) > limits.requestBytes) throw tooLarge('The request');
  return clientOf(findAddress())(route, ...input);
};

/** The address of this home's Slipway, if it answers. A client.json outlives a crash. */
export async function findLocalSlipway(): Promise<Address | undefined> {
  try {
    const address = readClientFile();
    await clientOf(address, PROBE_TIMEOUT_MS)('GET /session');
    return address;
  } catch (error) {
    if (error instanceof SlipwayError) return undefined;
    throw error;
  }
}

/** A server that is stopping, or the proxy before one, does not answer as Slipway does. */
export const isOutage = (error: unknown): boolean => hasCode(error, 'server-unreachable', 'unexpected-reply');
