import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import https from 'node:https';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { addressIn } from '@slipway/system/addresses';
import { getProxyForUrl } from 'proxy-from-env';
import type { Destination } from './network-rules.ts';

const DIAL_MS = 30_000;
/** Node's own 250 ms gives up on an address that is merely far away. */
const ADDRESS_ATTEMPT_MS = 2500;
/** How long a server may take over the last bytes of a client that has left. */
const DRAIN_MS = 60_000;

/** A destination that has been judged. */
export interface Route extends Destination {
  addresses: string[];
  upstream: URL | undefined;
}

/** The machine's own proxy for a URL, or an empty string. To a proxy, loopback would mean its own. */
export const machineProxyFor = (url: string): string =>
  /^(localhost|127(\.\d+){3}|\[::1\])$/.test(new URL(url).hostname) ? '' : getProxyForUrl(url);

/** Dials the addresses that were judged, so that a second lookup cannot give other ones. */
export function dialOptions({ host, port, addresses }: Route) {
  const found = addresses.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (_name, _options, done) => process.nextTick(done, null, found);
  return {
    host: addressIn(host) ?? host,
    port,
    lookup,
    autoSelectFamily: true,
    autoSelectFamilyAttemptTimeout: ADDRESS_ATTEMPT_MS,
  };
}

export function requestUpstream(upstream: URL, options: http.RequestOptions): http.ClientRequest {
  const { username, password, protocol, origin } = upstream;
  const credential = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  const headers = {
    ...(options.headers as http.OutgoingHttpHeaders),
    ...(username && { 'proxy-authorization': `Basic ${credential}` }),
  };
  return (protocol === 'https:' ? https : http).request(origin, { ...options, headers });
}

/** Gives up when the client does, so that a door's limit on connections holds for this side too. */
async function connected(attempt: Socket | http.ClientRequest, client: Duplex): Promise<unknown[]> {
  const giveUp = (): void => void attempt.destroy(new Error('there was no answer'));
  const timer = setTimeout(giveUp, client.destroyed ? 0 : DIAL_MS);
  client.once('close', giveUp);
  try {
    return await once(attempt, 'connect');
  } finally {
    clearTimeout(timer);
    client.off('close', giveUp);
  }
}

export async function dial(route: Route, client: Duplex): Promise<Socket> {
  if (!route.upstream) {
    const socket = connect({ ...dialOptions(route), noDelay: true });
    await connected(socket, client);
    return socket;
  }
  const authority = `${route.host}:${route.port}`;
  const request = requestUpstream(route.upstream, { method: 'CONNECT', path: authority, headers: { host: authority } });
  const [response, socket, head] = (await connected(request.end(), client)) as [IncomingMessage, Socket, Buffer];
  socket.unshift(head);
  if (response.statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the machine's proxy answered ${response.statusCode}`);
}

/** Joins two connections. Each direction ends by itself, so a side that has finished sending still gets its reply. */
export function splice(inner: Duplex, outer: Socket): void {
  outer.allowHalfOpen = true;
  outer.on('error', () => inner.destroy());
  if (inner.destroyed) return void outer.destroy();
  inner.on('close', () => {
    if (inner.readableEnded && outer.readableEnded) outer.setTimeout(DRAIN_MS, () => outer.destroy()).unref();
    else outer.destroy();
  });
  inner.pipe(outer).pipe(inner);
}
