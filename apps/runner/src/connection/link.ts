import { EventEmitter, once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, messageOf, SlipwayError, toProblem, type Problem } from '@slipway/contract/errors';
import { limits } from '@slipway/contract/limits';
import { createPeer, disconnected, type Caller, type Handlers, type Peer } from '@slipway/contract/rpc';
import {
  HEARTBEAT_MS,
  RUNNER_SOCKET_PATH,
  runnerOperations,
  serverOperations,
  type RunnerOperations,
  type ServerOperations,
} from '@slipway/contract/runner-protocol';
import type { Logger } from 'pino';
import WebSocket from 'ws';

const LONGEST_RETRY_MS = 5000;

export type CallServer = Caller<ServerOperations>;

export interface LinkOptions {
  url: string;
  token: string;
  logger: Logger;
  /** The runner has begun to stop. The link outlasts that, for its last reports. */
  stopping: AbortSignal;
  /** Hears each new reason why there is no connection, and null once it is back. With it, `open` waits for the server. */
  onTrouble?: (problem: Problem | null) => void;
}

/** The runner's one connection to the server. It dials out, and dials again whenever the connection is lost. */
export class Link {
  private peer: Peer<ServerOperations> | undefined;
  private socket: WebSocket | undefined;
  private trouble: string | undefined;
  private readonly changes = new EventEmitter().setMaxListeners(0);
  private readonly closing = new AbortController();

  constructor(private readonly options: LinkOptions) {}

  /** Fails at once, with the code `disconnected`, while the server is away. */
  readonly callOnce: CallServer = (operation, input) =>
    this.peer?.call(operation, input) ?? Promise.reject(disconnected());

  /** Waits for the server, and repeats the call if its reply is lost. */
  readonly call: CallServer = async (operation, input) => {
    for (;;) {
      const { signal } = this.closing;
      signal.throwIfAborted();
      if (!this.peer) await once(this.changes, 'connected', { signal });
      try {
        return await this.callOnce(operation, input);
      } catch (error) {
        if (!hasCode(error, 'disconnected')) throw error;
      }
    }
  };

  /** Resolves once the first connection has been greeted. `greet` runs on each, before any other call. */
  async open(handlers: Handlers<RunnerOperations>, greet: (call: CallServer) => Promise<void>): Promise<void> {
    const connect = () => this.connect(handlers, greet);
    const first = await connect().catch((error: unknown) => {
      if (!this.options.onTrouble || hasCode(error, 'protocol-mismatch')) throw error;
      this.noteTrouble(toProblem(error));
      return { closed: Promise.resolve() };
    });
    void this.keepConnected(first.closed, connect);
    if (!this.peer) await once(this.changes, 'connected', { signal: this.closing.signal });
  }

  onConnected(listener: () => void): void {
    this.changes.on('connected', listener);
  }

  close(): void {
    this.closing.abort(disconnected());
    this.socket?.terminate();
  }

  private async keepConnected(
    firstClosed: Promise<void>,
    connect: () => Promise<{ closed: Promise<void> }>,
  ): Promise<void> {
    const { signal } = this.closing;
    await firstClosed;
    for (let failures = 0; !signal.aborted; failures++) {
      try {
        await sleep(Math.min(50 * 2 ** failures, LONGEST_RETRY_MS) * (0.5 + Math.random() / 2), undefined, { signal });
        await (
          await connect()
        ).closed;
        failures = 0;
      } catch (error) {
        if (!signal.aborted) this.noteTrouble(toProblem(error));
      }
    }
  }

  private noteTrouble(problem: Problem | null): void {
    if (problem?.code === this.trouble) return;
    this.trouble = problem?.code;
    if (problem) this.options.logger.warn({ cause: problem.message }, 'The server is out of reach');
    this.options.onTrouble?.(problem);
  }

  private async connect(
    handlers: Handlers<RunnerOperations>,
    greet: (call: CallServer) => Promise<void>,
  ): Promise<{ closed: Promise<void> }> {
    const { url, token, logger, stopping } = this.options;
    const socket = new WebSocket(`${url.replace(/^http/, 'ws')}${RUNNER_SOCKET_PATH}`, {
      headers: { authorization: `Bearer ${token}` },
      handshakeTimeout: HEARTBEAT_MS,
      maxPayload: limits.runnerMessageBytes,
    });
    this.socket = socket;
    const peer = createPeer({
      local: runnerOperations,
      remote: serverOperations,
      handlers,
      stopping,
      send: (text) => socket.send(text),
    });
    // Heartbeats are answered, so silence means a half-open connection, as after a laptop's sleep.
    const silence = setTimeout(() => socket.terminate(), 4 * HEARTBEAT_MS);
    socket.on('error', (error) => logger.debug({ err: error }, 'The connection failed'));
    socket.on('message', (data: Buffer) => {
      silence.refresh();
      try {
        peer.receive(data.toString());
      } catch {
        socket.terminate();
      }
    });
    const closed = new Promise<void>((resolve) =>
      socket.once('close', () => {
        clearTimeout(silence);
        if (this.peer === peer) this.peer = undefined;
        peer.close();
        resolve();
      }),
    );

    try {
      await once(socket, 'open').catch((cause: unknown) => Promise.reject(cannotConnect(url, cause)));
      await greet(peer.call);
      if (socket.readyState !== WebSocket.OPEN) throw disconnected();
    } catch (error) {
      socket.terminate();
      throw error;
    }
    this.peer = peer;
    this.noteTrouble(null);
    this.changes.emit('connected');
    return { closed };
  }
}

function cannotConnect(url: string, cause: unknown): SlipwayError {
  const problem =
    messageOf(cause) === 'Unexpected server response: 401'
      ? {
          code: 'runner-refused',
          message: `${url} refused the runner's credential. It was removed, or has joined again from elsewhere.`,
          nextStep: 'Its worktrees are kept. To go on, run `slipway runner invite` and paste its command here.',
        }
      : {
          code: 'server-unreachable',
          message: `Could not connect to ${url}: ${messageOf(cause)}`,
          nextStep: 'Check that the server is up. The runner keeps trying, and its runs go on.',
        };
  return new SlipwayError(problem, { cause });
}
