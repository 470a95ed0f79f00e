import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { connect, isIP, type LookupFunction, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { messageOf } from '@slipway/contract/errors';
import { LOOPBACK_NAMES } from '@slipway/sandbox/sandbox';
import { getProxyForUrl } from 'proxy-from-env';
import { endToEndHeaders, sendText } from './http.ts';
import {
  addressIn,
  destinationOf,
  judgeAddresses,
  judgeName,
  type Denial,
  type Destination,
  type NetworkRules,
} from './network-rules.ts';

export type Resolver = (name: string) => Promise<string[]>;

export interface ProxyOptions {
  rules: () => NetworkRules;
  onDenial: (denial: Denial) => void;
  resolve?: Resolver;
  /** The machine's own proxy for a URL, or an empty string. */
  upstreamFor?: (url: string) => string;
}

class Denied extends Error {}

interface Route extends Destination {
  addresses: string[];
  upstream: URL | undefined;
}

const resolveWithSystem: Resolver = async (name) => (await lookup(name, { all: true })).map(({ address }) => address);

/** Dials the addresses that were judged, so that a second lookup cannot give other ones. */
const lookupFrom =
  (addresses: readonly string[]): LookupFunction =>
  (_name, _options, done) =>
    done(
      null,
      addresses.map((address) => ({ address, family: isIP(address) })),
    );

const dialOptions = ({ host, port, addresses }: Route) => ({
  host: addressIn(host) ?? host,
  port,
  lookup: lookupFrom(addresses),
  autoSelectFamily: true,
});

function requestUpstream(upstream: URL, options: http.RequestOptions): http.ClientRequest {
  const { username, password, protocol, origin } = upstream;
  const credential = Buffer.from(decodeURIComponent(`${username}:${password}`)).toString('base64');
  const headers = {
    ...(options.headers as http.OutgoingHttpHeaders),
    ...(username && { 'proxy-authorization': `Basic ${credential}` }),
  };
  return (protocol === 'https:' ? https : http).request(origin, { ...options, headers });
}

async function dial(route: Route): Promise<Socket> {
  if (!route.upstream) {
    const socket = connect({ ...dialOptions(route), noDelay: true });
    await once(socket, 'connect');
    return socket;
  }
  const authority = `${route.host}:${route.port}`;
  const request = requestUpstream(route.upstream, {
    method: 'CONNECT',
    path: authority,
    headers: { host: authority },
  }).end();
  const [response, socket, head] = (await once(request, 'connect')) as [IncomingMessage, Socket, Buffer];
  socket.unshift(head);
  if (response.statusCode === 200) return socket;
  socket.destroy();
  throw new Error(`the machine's proxy answered ${response.statusCode}`);
}

function splice(inner: Duplex, outer: Duplex): void {
  if (inner.destroyed) return void outer.destroy();
  outer.on('error', () => inner.destroy());
  inner.on('close', () => outer.destroy());
  inner.pipe(outer).pipe(inner);
}

const statusAndText = (error: unknown): [number, string] =>
  error instanceof Denied ? [403, error.message] : [502, `Slipway's proxy could not connect: ${messageOf(error)}`];

/** A sandbox's way to the network, for HTTP and for tunnels such as HTTPS. */
export function createProxy({
  rules,
  onDenial,
  resolve = resolveWithSystem,
  upstreamFor = getProxyForUrl,
}: ProxyOptions) {
  const agent = new http.Agent({ keepAlive: true });
  const addressesOf = async (host: string): Promise<string[]> => {
    const address = addressIn(host);
    return address ? [address] : resolve(host);
  };
  const refuse = (denial: Denial | undefined): void => {
    if (!denial) return;
    onDenial(denial);
    throw new Denied(`${denial.text} ${denial.nextStep}`);
  };

  async function routeTo(url: URL): Promise<Route> {
    const [current, destination] = [rules(), destinationOf(url)];
    refuse(judgeName(current, destination));
    const upstream = LOOPBACK_NAMES.includes(destination.host) ? '' : upstreamFor(url.href);
    const codeHosts = current.codeHosts.filter(({ port }) => port === destination.port);
    const [addresses, ...codeHostAddresses] = await Promise.all([
      // Behind a proxy, public names often do not resolve here at all.
      addressesOf(destination.host).catch((error: unknown) => (upstream ? [] : Promise.reject(error))),
      ...codeHosts.map(({ host }) => addressesOf(host).catch(() => [])),
    ]);
    refuse(judgeAddresses(current, destination, addresses, codeHostAddresses.flat()));
    return { ...destination, addresses, upstream: upstream ? new URL(upstream) : undefined };
  }

  return {
    async tunnel(request: IncomingMessage, inner: Duplex, head: Buffer): Promise<void> {
      try {
        const outer = await dial(await routeTo(new URL(`https://${request.url}`)));
        inner.write('HTTP/1.1 200 Connection Established\r\n\r\n');
        outer.write(head);
        splice(inner, outer);
      } catch (error) {
        const [status, text] = statusAndText(error);
        inner.end(`HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\nconnection: close\r\n\r\n${text}\n`);
      }
    },

    async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const fail = (error: unknown): void => sendText(response, ...statusAndText(error));
      try {
        const url = new URL(request.url ?? '');
        const route = await routeTo(url);
        // The host that was judged, not the one that the request claims.
        const options = { method: request.method, headers: { ...endToEndHeaders(request.headers), host: url.host } };
        const outer = route.upstream
          ? requestUpstream(route.upstream, { ...options, path: url.href })
          : http.request({ ...options, ...dialOptions(route), path: url.pathname + url.search, agent });
        outer.on('error', fail).on('response', (reply) => {
          reply.on('error', fail).pipe(response.writeHead(reply.statusCode ?? 502, endToEndHeaders(reply.headers)));
        });
        response.on('close', () => response.writableFinished || outer.destroy());
        request.pipe(outer);
      } catch (error) {
        fail(error);
      }
    },

    /** Tools bypass a proxy for loopback, so a service that the owner allows there appears on the same port inside. */
    async relay(port: number, inner: Socket): Promise<void> {
      const host = LOOPBACK_NAMES.find((name) => rules().owner.includes(`${name}:${port}`)) ?? '127.0.0.1';
      try {
        splice(inner, await dial(await routeTo(new URL(`https://${host}:${port}`))));
      } catch {
        inner.destroy();
      }
    },

    close: (): void => agent.destroy(),
  };
}
