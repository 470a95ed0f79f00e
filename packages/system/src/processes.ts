import { spawn, type ChildProcess } from 'node:child_process';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { hasCode, SlipwayError } from '@slipway/contract/errors';
import { MEBIBYTE } from '@slipway/contract/limits';

/** A process and its descendants, on the machine or in a sandbox. */
export interface Running {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** The exit code, as a shell gives it, once all output has been read. */
  exited: Promise<number>;
  kill(): void;
}

export interface Finished {
  code: number;
  stdout: Buffer;
  stderr: string;
}

export interface CaptureOptions {
  input?: string | Uint8Array;
  signal?: AbortSignal;
  timeoutMs?: number;
  maxBytes?: number;
}

const STDERR_CHARACTERS = 8000;

export function exitCodeOf(child: ChildProcess): Promise<number> {
  return new Promise((resolve, reject) => {
    child.once('error', reject);
    child.once('close', (code, signal) => resolve(code ?? 128 + (signal ? constants.signals[signal] : 0)));
  });
}

export function killIfAlive(pid: number): void {
  try {
    process.kill(pid, 'SIGKILL');
  } catch (error) {
    if (!hasCode(error, 'ESRCH')) throw error;
  }
}

/** In a session of its own, so that it cannot prompt on the terminal and its helpers end with it. */
export function startProcess(
  [program = '', ...args]: readonly string[],
  options: { cwd?: string; env?: NodeJS.ProcessEnv } = {},
): Running {
  const child = spawn(program, args, { ...options, detached: true });
  let closed = false;
  // A program may exit without reading its input.
  child.stdin.on('error', () => {});
  return {
    stdin: child.stdin,
    stdout: child.stdout,
    stderr: child.stderr,
    exited: exitCodeOf(child).finally(() => (closed = true)),
    kill() {
      if (child.pid !== undefined && !closed) killIfAlive(-child.pid);
    },
  };
}

/** Waits for the exit code. On abort, kills the process, waits until it is gone and throws the signal's reason. */
export async function waitFor(running: Running, signal?: AbortSignal): Promise<number> {
  const kill = (): void => running.kill();
  if (signal?.aborted) kill();
  signal?.addEventListener('abort', kill);
  try {
    return await running.exited;
  } finally {
    signal?.removeEventListener('abort', kill);
    signal?.throwIfAborted();
  }
}

/** Gives the end of what a stream has said so far. */
export function tailOf(stream: Readable): () => string {
  let tail = '';
  stream.setEncoding('utf8').on('data', (text: string) => (tail = (tail + text).slice(-STDERR_CHARACTERS)));
  return () => tail.trim();
}

export async function capture(running: Running, options: CaptureOptions = {}): Promise<Finished> {
  const { input, signal, timeoutMs, maxBytes = 256 * MEBIBYTE } = options;
  const chunks: Buffer[] = [];
  let bytes = 0;
  let failure: SlipwayError | undefined;
  const stop = (code: string, message: string): void => {
    failure ??= new SlipwayError({ code, message, nextStep: 'Try again.' });
    running.kill();
  };
  running.stdout.on('data', (chunk: Buffer) => {
    bytes += chunk.length;
    if (bytes <= maxBytes) chunks.push(chunk);
    else stop('output-too-large', `A command printed more than ${maxBytes / MEBIBYTE} MiB.`);
  });
  const stderr = tailOf(running.stderr);
  running.stdin.end(input);
  const timer = timeoutMs && setTimeout(stop, timeoutMs, 'timed-out', `A command took over ${timeoutMs / 1000} s.`);
  const code = await waitFor(running, signal)
    .catch((error: unknown) => Promise.reject(failure ?? error))
    .finally(() => clearTimeout(timer));
  if (failure) throw failure;
  return { code, stdout: Buffer.concat(chunks), stderr: stderr() };
}

/** The output of a command that must succeed. */
export function outputOf({ code, stdout, stderr }: Finished, what: string): string {
  if (code !== 0) throw new Error(`${what} failed: ${stderr || `exit code ${code}`}`);
  return stdout.toString().replace(/\n$/, '');
}

export async function runProgram(argv: readonly string[], options?: CaptureOptions): Promise<string> {
  return outputOf(await capture(startProcess(argv), options), argv.slice(0, 2).join(' '));
}
