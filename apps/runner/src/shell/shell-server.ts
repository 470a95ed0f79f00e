import { on, once } from 'node:events';
import { chmod, rm } from 'node:fs/promises';
import { createServer } from 'node:http';
import { toProblem } from '@slipway/contract/errors';
import type { Machine } from '@slipway/project/machine';
import { WebSocketServer, type WebSocket } from 'ws';
import type { Projects } from '../projects/projects.ts';
import { shellRequestSchema, shellSocketPath } from './shell-protocol.ts';
import { startShell, type ShellSession } from './shell-session.ts';

async function attend(socket: WebSocket, machine: Machine, projects: Projects): Promise<void> {
  const gone = new AbortController();
  socket.on('error', () => {}).on('close', () => gone.abort());
  const finish = (end: object): void => socket.send(JSON.stringify(end), () => socket.close());
  const fail = (error: unknown): void => finish({ error: toProblem(error) });
  let session: ShellSession | undefined;
  // Input that the command does not read must not pile up in the runner.
  const feed = (data: Buffer): void => {
    const stdin = session?.running.stdin;
    if (stdin?.writable && !stdin.write(data)) socket.pause();
  };
  try {
    for await (const [data, isBinary] of on(socket, 'message', { signal: gone.signal }) as AsyncIterable<
      [Buffer, boolean]
    >) {
      const request = isBinary ? undefined : shellRequestSchema.parse(JSON.parse(data.toString()));
      if (!request) feed(data);
      else if (request.type === 'end-of-input') session?.running.stdin.end();
      else if (request.type === 'resize') session?.resize(request);
      else if (!session) {
        session = await startShell(machine, projects, request);
        const { stdin, stdout } = session.running;
        for (const event of ['drain', 'close']) stdin.on(event, () => socket.resume());
        stdout.resume().on('data', (chunk: Buffer) => {
          stdout.pause();
          socket.send(chunk, () => stdout.resume());
        });
        session.ended.then((exitCode) => finish({ exitCode }), fail);
      }
    }
  } catch (error) {
    fail(error);
  }
  session?.running.kill();
  await session?.ended.catch(() => {});
}

/** Serves `slipway worktree shell`. The socket lies in the runner's private folder, which no sandbox sees. */
export async function startShellServer(machine: Machine, projects: Projects): Promise<{ close(): Promise<void> }> {
  const socketPath = shellSocketPath(machine.home);
  await rm(socketPath, { force: true });
  const server = createServer().listen(socketPath);
  await once(server, 'listening');
  await chmod(socketPath, 0o600);
  const sessions = new Set<Promise<void>>();
  const sockets = new WebSocketServer({ server }).on('connection', (socket) => {
    const session = attend(socket, machine, projects).finally(() => sessions.delete(session));
    sessions.add(session);
  });
  return {
    async close() {
      server.close();
      for (const socket of sockets.clients) socket.terminate();
      await Promise.all(sessions);
    },
  };
}
