import { once } from 'node:events';
import { createServer, type IncomingMessage, type OutgoingHttpHeaders, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { messageOf } from '@slipway/contract/errors';

export interface LoopbackServer {
  url: string;
  /** Ends open connections too. Throws if a request made the handler throw. */
  close: () => Promise<void>;
}

/** Tools bypass a proxy for 127.0.0.1, so a server that is to be reached through one takes the other address. */
export type LoopbackAddress = '127.0.0.1' | '127.0.0.2';

export async function serveOnLoopback(
  handle: (request: IncomingMessage, response: ServerResponse) => Promise<void>,
  address: LoopbackAddress = '127.0.0.1',
): Promise<LoopbackServer> {
  const failures: unknown[] = [];
  const server = createServer((request, response) => {
    handle(request, response).catch((error: unknown) => {
      // Tests kill clients in the middle of requests.
      if (request.socket.destroyed) return;
      failures.push(error);
      if (!response.headersSent) response.writeHead(500);
      response.end(messageOf(error));
    });
  });
  // On a busy machine the default of 5 s closes connections just as a client reuses them.
  server.keepAliveTimeout = 600_000;
  await once(server.listen(0, address), 'listening');
  return {
    url: `http://${address}:${(server.address() as AddressInfo).port}`,
    async close() {
      await new Promise((resolve) => server.close(resolve).closeAllConnections());
      if (failures.length > 0) throw new AggregateError(failures, failures.map(messageOf).join('\n'));
    },
  };
}

export function sendJson(response: ServerResponse, status: number, body: unknown, headers?: OutgoingHttpHeaders): void {
  response.writeHead(status, { 'content-type': 'application/json; charset=utf-8', ...headers });
  response.end(JSON.stringify(body));
}
