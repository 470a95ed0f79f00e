import { createHash, randomBytes, timingSafeEqual } from 'node:crypto';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import http, { type IncomingMessage } from 'node:http';
import { connect, createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pipeline } from 'node:stream';
import type { Door } from '../sandbox.ts';

const digest = (text: string): Buffer => createHash('sha256').update(text).digest();
const isSame = (given: string, wanted: string): boolean => timingSafeEqual(digest(given), digest(wanted));

// Git sends its proxy's password only after this challenge.
const CHALLENGE =
  'HTTP/1.1 407 Proxy Authentication Required\r\nproxy-authenticate: Basic\r\nconnection: close\r\n\r\n';

/**
 * A door on the machine's own loopback, where any process can knock. It lets through only requests that carry its
 * token, to a socket in a private folder. The token is the proxy's password, or else the first part of the path.
 */
export async function openGuardedDoor(): Promise<Door & { close(): Promise<void> }> {
  const token = randomBytes(24).toString('hex');
  const folder = await mkdtemp(path.join(tmpdir(), 'slipway-'));
  const socketPath = path.join(folder, 'door');
  const main = createServer({ allowHalfOpen: true }).listen(socketPath);
  await once(main, 'listening');

  const hasPassword = ({ headers }: IncomingMessage): boolean =>
    isSame(headers['proxy-authorization'] ?? '', `Basic ${btoa(`slipway:${token}`)}`);
  const admittedUrl = (request: IncomingMessage): string | undefined => {
    const { url = '' } = request;
    if (!url.startsWith('/')) return hasPassword(request) ? url : undefined;
    return isSame(url.slice(0, token.length + 2), `/${token}/`) ? url.slice(token.length + 1) : undefined;
  };

  const guard = http.createServer({ requestTimeout: 0 }, (request, response) => {
    const url = admittedUrl(request);
    if (!url) return void request.socket.end(CHALLENGE);
    const { 'proxy-authorization': _password, ...headers } = request.headers;
    const inner = http.request({ socketPath, path: url, method: request.method, headers, agent: false }, (reply) => {
      response.writeHead(reply.statusCode ?? 502, reply.headers).flushHeaders();
      pipeline(reply, response, () => {});
    });
    request.pipe(inner.on('error', () => response.destroy()));
    response.on('close', () => inner.destroy());
  });
  guard.on('connect', (request, outer, head) => {
    outer.on('error', () => {});
    if (!hasPassword(request)) return void outer.end(CHALLENGE);
    const inner = connect(socketPath);
    inner.write(`CONNECT ${request.url} HTTP/1.1\r\nhost: ${request.url}\r\n\r\n`);
    inner.write(head);
    pipeline(outer, inner, outer, () => {});
  });
  await once(guard.listen(0, '127.0.0.1'), 'listening');

  const address = `127.0.0.1:${(guard.address() as AddressInfo).port}`;
  return {
    url: `http://${address}/${token}`,
    proxyUrl: `http://slipway:${token}@${address}`,
    main,
    // Loopback is the machine's own, so its services need no stand-ins.
    relays: new Map(),
    async close() {
      guard.close().closeAllConnections();
      main.close();
      await rm(folder, { recursive: true, force: true });
    },
  };
}
