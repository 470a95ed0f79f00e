import { spawn } from 'node:child_process';
import type { Server } from 'node:net';
import type { Readable } from 'node:stream';
import { exitCodeOf, tailOf } from '@slipway/system/processes';
import { sandboxFailed } from '../gate.ts';
import type { Door } from '../sandbox.ts';
import { LAUNCH_ENV } from './bubblewrap.ts';

/** Below 1024, where nothing in a sandbox can listen: it takes no port from a project, and cannot be impersonated. */
const DOOR_PORT = 707;

// A socket belongs to the network in which it was made. This runs in the keeper's, hands its sockets over and
// exits, so that no relay process stands between the sandbox and the runner. Only its channel to the runner keeps it
// alive: Node sends no `disconnect` while a socket that it has sent is unacknowledged.
const LISTENER = `
let waiting = 0;
for (const port of process.argv.slice(1).map(Number)) {
  waiting++;
  const server = require('node:net').createServer().unref();
  server.listen(port, '127.0.0.1', () => process.send(port, server));
}
process.on('message', () => --waiting || process.exit());
`;

export async function openDoor(
  [program = '', ...enter]: readonly string[],
  relayPorts: readonly number[],
): Promise<Door> {
  const ports = [...new Set([DOOR_PORT, ...relayPorts])].map(String);
  const child = spawn(program, [...enter, process.execPath, '--eval', LISTENER, ...ports], {
    env: LAUNCH_ENV,
    cwd: '/',
    detached: true,
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  const complaint = tailOf(child.stderr as Readable);
  const relays = new Map<number, Server>();
  child.on('message', (port, server) => {
    relays.set(Number(port), server as Server);
    child.send('received', () => {});
  });
  const code = await exitCodeOf(child);
  const main = relays.get(DOOR_PORT);
  if (code !== 0 || !main) {
    for (const server of relays.values()) server.close();
    throw sandboxFailed(complaint());
  }
  relays.delete(DOOR_PORT);
  return { url: `http://127.0.0.1:${DOOR_PORT}`, main, relays };
}
