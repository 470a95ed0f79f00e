import { agentTitleOf } from '@slipway/contract/agent-choice';
import type { Variables } from '@slipway/sandbox/sandbox';
import { tailOf, type Running } from '@slipway/system/processes';
import { z } from 'zod';
import type { AgentTask } from './agent.ts';
import { readJsonLines, writeJsonLine } from './json-lines.ts';
import { agentFailed, programFailed } from './model-failures.ts';

/** How long it may linger after its answer or an interrupt, to save its conversation. */
const EXIT_GRACE_MS = 5000;
const METHOD_NOT_FOUND = -32601;

// Codex leaves out the `jsonrpc` field, which rules out the usual libraries.
const messageSchema = z
  .object({
    id: z.union([z.string(), z.number()]).optional(),
    method: z.string().optional(),
    params: z.unknown().optional(),
    result: z.unknown().optional(),
    error: z.object({ code: z.number(), message: z.string() }).optional(),
  })
  .refine(({ id, method }) => id !== undefined || method !== undefined);

/** The agent has answered a request with an error. */
export class RpcError extends Error {
  constructor(
    readonly code: number,
    message: string,
  ) {
    super(message);
  }
}

/** An agent's process, spoken to in lines of JSON-RPC. */
export class Peer {
  /** For a request, the result is its answer, and undefined refuses it. */
  onCall: (method: string, params: unknown) => object | undefined | void = () => {};
  /** Asks the agent to stop its turn. */
  onInterrupt = (): void => {};
  /** Rejects once the process has gone. */
  readonly gone: Promise<never>;
  private readonly pending = new Map<unknown, { resolve(result: unknown): void; reject(error: Error): void }>();
  private lastId = 0;

  constructor(
    private readonly running: Running,
    title: string,
    task: Pick<AgentTask, 'emit' | 'mask'>,
  ) {
    const complaint = tailOf(running.stderr);
    this.gone = running.exited.then((code) => Promise.reject(programFailed(title, code, task.mask(complaint()))));
    this.gone.catch(() => {});
    readJsonLines(running.stdout, (value, line) => {
      const { data: message } = messageSchema.safeParse(value);
      if (message) this.take(message);
      else task.emit({ type: 'output', source: 'agent', text: line });
    });
  }

  request(method: string, params: object): Promise<unknown> {
    const id = ++this.lastId;
    const answer = new Promise((resolve, reject) => this.pending.set(id, { resolve, reject }));
    this.send({ id, method, params });
    return Promise.race([answer, this.gone]);
  }

  notify(method: string, params: object): void {
    this.send({ method, params });
  }

  kill(): void {
    this.running.kill();
  }

  private send(message: object): void {
    writeJsonLine(this.running.stdin, { jsonrpc: '2.0', ...message });
  }

  private take({ id, method, params, result, error }: z.infer<typeof messageSchema>): void {
    if (method === undefined) {
      const waiting = this.pending.get(id);
      this.pending.delete(id);
      return error ? waiting?.reject(new RpcError(error.code, error.message)) : waiting?.resolve(result);
    }
    const answer = this.onCall(method, params);
    if (id === undefined) return;
    const refusal = { code: METHOD_NOT_FOUND, message: 'Nobody is there to answer. Use the tool ask_person.' };
    this.send(answer ? { id, result: answer } : { id, error: refusal });
  }
}

export interface Launch {
  argv: readonly string[];
  env: Variables;
}

/** Starts the agent and talks to it. Its processes are gone when this settles. */
export async function talkTo<Result>(
  kind: string,
  { argv, env }: Launch,
  task: AgentTask,
  talk: (peer: Peer) => Promise<Result>,
): Promise<Result> {
  task.signal.throwIfAborted();
  const title = agentTitleOf(kind);
  const running = task.spawn('program', argv, env);
  const peer = new Peer(running, title, task);
  let deadline: NodeJS.Timeout | undefined;
  const setDeadline = (): void => void (deadline ??= setTimeout(() => running.kill(), EXIT_GRACE_MS));
  const interrupt = (): void => {
    peer.onInterrupt();
    setDeadline();
  };
  task.signal.addEventListener('abort', interrupt);
  try {
    return await talk(peer);
  } catch (error) {
    if (error instanceof z.ZodError)
      throw agentFailed(`${title} gave a reply that Slipway cannot read.`, z.prettifyError(error));
    throw error instanceof RpcError ? agentFailed(`${title} stopped with an error:`, task.mask(error.message)) : error;
  } finally {
    running.stdin.end();
    setDeadline();
    await running.exited.finally(() => {
      clearTimeout(deadline);
      task.signal.removeEventListener('abort', interrupt);
    });
    task.signal.throwIfAborted();
  }
}

/** Puts a file in the agent's home before it starts. The home may be an overlay, so this is done from inside. */
export const withFileInHome = (given: string, name: string, argv: readonly string[]): string[] => [
  ...['bash', '--norc', '-ec', 'mkdir -p ~/"${2%/*}"; rm -rf ~/"$2"; cat "$1" > ~/"$2"; shift 2; exec "$@"', 'slipway'],
  ...[given, name, ...argv],
];
