import { lookup } from 'node:dns/promises';
import { once } from 'node:events';
import http, { type IncomingMessage, type ServerResponse } from 'node:http';
import type { Socket } from 'node:net';
import { networkInterfaces } from 'node:os';
import type { Duplex } from 'node:stream';
import { messageOf } from '@slipway/contract/errors';
import { LOOPBACK_NAMES } from '@slipway/sandbox/sandbox';
import { addressIn } from '@slipway/system/addresses';
import { dial, dialOptions, machineProxyFor, requestUpstream, splice, type Route } from './dial.ts';
import { endToEndHeaders, sendText } from './http.ts';
import { destinationOf, judgeAddresses, judgeName, type Denial, type NetworkRules } from './network-rules.ts';

export type Resolver = (name: string) => Promise<string[]>;

export interface ProxyOptions {
  rules: () => NetworkRules;
  onDenial: (denial: Denial) => void;
  resolve?: Resolver;
  /** The machine's own proxy for a URL, or an empty string. */
  upstreamFor?: (url: string) => string;
}

class Denied extends Error {}

/** Shorter than servers keep an idle connection, so that none is used just as it closes. */
const IDLE_MS = 4000;

const resolveWithSystem: Resolver = async (name) => (await lookup(name, { all: true })).map(({ address }) => address);

const ownAddresses = (): string[] =>
  Object.values(networkInterfaces()).flatMap((entries = []) => entries.map(({ address }) => address));

const statusAndText = (error: unknown): [number, string] =>
  error instanceof Denied ? [403, error.message] : [502, `Slipway's proxy could not connect: ${messageOf(error)}`];

/** A sandbox's way to the network, for HTTP and for tunnels such as HTTPS. */
export function createProxy({
  rules,
  onDenial,
  resolve = resolveWithSystem,
  upstreamFor = machineProxyFor,
}: ProxyOptions) {
  const agent = new http.Agent({ keepAlive: true, timeout: IDLE_MS });
  let own: string[] | undefined;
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
    const upstream = upstreamFor(url.href);
    const [found, ...codeHosts] = await Promise.all([
      // Behind a proxy, public names often do not resolve here at all.
      addressesOf(destination.host).catch((error: unknown) => (upstream ? [] : Promise.reject(error))),
      ...current.codeHosts.map(async ({ host, port }) => ({
        port,
        addresses: await addressesOf(host).catch(() => []),
      })),
    ]);
    refuse(judgeAddresses(current, destination, { found, codeHosts, own: (own ??= ownAddresses()) }));
    return { ...destination, addresses: found, upstream: upstream ? new URL(upstream) : undefined };
  }

  return {
    async tunnel(request: IncomingMessage, inner: Duplex, head: Buffer): Promise<void> {
      try {
        const outer = await dial(await routeTo(new URL(`https://${request.url}`)), inner);
        inner.write('HTTP/1.1 200 Connection Established\r\n\r\n');
        outer.write(head);
        splice(inner, outer);
      } catch (error) {
        const [status, text] = statusAndText(error);
        inner.resume().end(`HTTP/1.1 ${status} ${http.STATUS_CODES[status]}\r\nconnection: close\r\n\r\n${text}\n`);
      }
    },

    async forward(request: IncomingMessage, response: ServerResponse): Promise<void> {
      const fail = (error: unknown): void => sendText(response, ...statusAndText(error));
      try {
        const url = new URL(request.url ?? '');
        const route = await routeTo(url);
        if (request.socket.destroyed) return;
        // The host that was judged, not the one that the request claims.
        const options = { method: request.method, headers: { ...endToEndHeaders(request.headers), host: url.host } };
        const outer = route.upstream
          ? requestUpstream(route.upstream, { ...options, path: url.href })
          : http.request({ ...options, ...dialOptions(route), path: url.pathname + url.search, agent });
        response.on('close', () => outer.destroy());
        // Once there is a reply, only its own failure counts: a server may answer and not read the rest.
        request.pipe(outer.on('error', () => {}));
        const [reply] = (await once(outer, 'response')) as [IncomingMessage];
        reply.on('error', fail).pipe(response.writeHead(reply.statusCode ?? 502, endToEndHeaders(reply.headers)));
      } catch (error) {
        fail(error);
      }
    },

    /** Tools bypass a proxy for loopback, so a service that the owner allows there appears on the same port inside. */
    async relay(port: number, inner: Socket): Promise<void> {
      const host = LOOPBACK_NAMES.find((name) => rules().owner.includes(`${name}:${port}`)) ?? '127.0.0.1';
      try {
        splice(inner, await dial(await routeTo(new URL(`https://${host}:${port}`)), inner));
      } catch {
        inner.destroy();
      }
    },

    close: (): void => agent.destroy(),
  };
}
