import type { LookupFunction } from 'node:net';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { VERSION } from '@slipway/system/version';
import { EnvHttpProxyAgent, request } from 'undici';
import { checkAddress } from './address-rules.ts';
import type { Network } from './network.ts';

const TIMEOUT_MS = 15_000;

export interface Answer {
  status: number;
  retryAfter?: string;
  /** The start of the body. */
  text: string;
}

/** Connects only to the addresses that the rules have just passed, and follows no redirect. */
export async function post(url: URL, headers: Record<string, string>, body: string, network: Network): Promise<Answer> {
  const addresses = await checkAddress(url, network);
  const checked: LookupFunction = (_hostname, _options, done) => done(null, addresses);
  const dispatcher = new EnvHttpProxyAgent({ ...network.proxy, connect: { lookup: checked, autoSelectFamily: true } });
  const signal = AbortSignal.timeout(TIMEOUT_MS);
  try {
    const response = await request(url, {
      method: 'POST',
      headers: { 'content-type': 'application/json', 'user-agent': `Slipway/${VERSION}`, ...headers },
      body,
      dispatcher,
      signal,
    });
    const retryAfter = response.headers['retry-after']?.toString();
    return { status: response.statusCode, retryAfter, text: await readStart(response.body) };
  } catch (cause) {
    const causes = cause instanceof AggregateError ? (cause.errors as unknown[]) : [cause];
    const why = signal.aborted ? `no answer in ${TIMEOUT_MS / 1000} s` : causes.map(messageOf).join(', ');
    const problem = { code: 'unreachable', message: `Could not reach ${url.host}: ${why}.` };
    throw new SlipwayError({ ...problem, nextStep: 'Check that it is up, and that this server can reach it.' });
  } finally {
    await dispatcher.destroy();
  }
}

/** The status has arrived, so a body that breaks off changes nothing. */
async function readStart(body: AsyncIterable<Buffer>): Promise<string> {
  const first = await body[Symbol.asyncIterator]()
    .next()
    .catch(() => undefined);
  return first?.done === false ? first.value.toString('utf8', 0, 200) : '';
}
