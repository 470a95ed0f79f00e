import { once } from 'node:events';
import { connect } from 'node:net';
import { SlipwayError } from '@slipway/contract/errors';
import WebSocket from 'ws';
import { shellEndSchema, shellSocketPath, type ShellRequest, type TerminalSize } from './shell-protocol.ts';

async function dial(home: string): Promise<WebSocket> {
  try {
    const socketPath = shellSocketPath(home);
    const socket = new WebSocket('ws://runner', { createConnection: () => connect(socketPath) });
    await once(socket, 'open');
    return socket;
  } catch (cause) {
    const message = `No runner is up on ${home}. A shell opens only on the machine that has the worktree.`;
    const nextStep =
      'Run this on that machine, which `slipway worktree list` names, while `slipway up` or its runner is up.';
    throw new SlipwayError({ code: 'no-local-runner', message, nextStep }, { cause });
  }
}

/** Attaches this process's terminal to a shell in the ticket's sandbox, and returns its exit code. */
export async function openShell({
  home,
  key,
  command,
}: {
  home: string;
  key: string;
  command?: string;
}): Promise<number> {
  const { stdin, stdout } = process;
  const socket = await dial(home);
  const send = (request: ShellRequest): void => socket.send(JSON.stringify(request));
  const size = (): TerminalSize => ({ rows: stdout.rows || 24, columns: stdout.columns || 80 });
  const isTerminal = stdin.isTTY && stdout.isTTY;
  const resize = (): void => send({ type: 'resize', ...size() });
  const forward = (chunk: Buffer): void => {
    stdin.pause();
    socket.send(chunk, () => stdin.resume());
  };

  send({
    type: 'open',
    key,
    command,
    terminal: isTerminal ? { ...size(), name: process.env.TERM ?? 'xterm' } : undefined,
  });
  if (isTerminal) stdin.setRawMode(true);
  stdin.on('data', forward).on('end', () => send({ type: 'end-of-input' }));
  stdout.on('resize', resize);

  let end: unknown;
  socket.on('message', (data: Buffer, isBinary) =>
    isBinary ? stdout.write(data) : (end = JSON.parse(data.toString())),
  );
  await once(socket, 'close').finally(() => {
    if (isTerminal) stdin.setRawMode(false);
    stdin.off('data', forward).destroy();
    stdout.off('resize', resize);
  });

  const { data: result } = shellEndSchema.safeParse(end);
  if (result && 'exitCode' in result) return result.exitCode;
  throw new SlipwayError(
    result?.error ?? {
      code: 'shell-lost',
      message: 'The runner stopped, and the shell with it.',
      nextStep: 'Open it again once Slipway is up.',
    },
  );
}
