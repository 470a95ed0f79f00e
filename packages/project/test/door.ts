import { once } from 'node:events';
import { createServer, type AddressInfo, type Server, type Socket } from 'node:net';
import { onTestFinished } from 'vitest';
import type { Denial, NetworkRules } from '../src/door/network-rules.ts';
import { serveDoor, type DoorService } from '../src/door/serve-door.ts';

export const rulesWith = (rules: Partial<NetworkRules>): NetworkRules => ({
  owner: [],
  deny: [],
  project: [],
  codeHosts: [],
  ...rules,
});

/** Listens on loopback until the test ends. */
export async function listen(server: Server) {
  const sockets: Socket[] = [];
  server.on('connection', (socket) => sockets.push(socket.on('error', () => {})));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    for (const socket of sockets) socket.destroy();
    server.close();
  });
  return { port: (server.address() as AddressInfo).port, sockets };
}

/** A door with no sandbox behind it, for which every name leads to loopback. */
export async function openDoor(rules: Partial<NetworkRules>, service: Partial<DoorService> = {}) {
  const main = createServer();
  const { port, sockets } = await listen(main);
  const url = `http://127.0.0.1:${port}`;
  const denials: Denial[] = [];
  const lookups: string[] = [];
  const stop = serveDoor(
    { url, main, relays: new Map() },
    {
      rules: () => rulesWith(rules),
      onDenial: (denial) => denials.push(denial),
      resolve: async (name) => (lookups.push(name), ['127.0.0.1']),
      upstreamFor: () => '',
      ...service,
    },
  );
  onTestFinished(stop);
  return { url, port, sockets, denials, lookups };
}
