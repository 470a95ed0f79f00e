import { fork } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf, SlipwayError, type Problem } from '@slipway/contract/errors';
import { note } from '../output.ts';
import { logFile } from './log-file.ts';

const FIRST_DELAY_MS = 250;
const LONGEST_DELAY_MS = 30_000;
/** A runner that lived this long was not in a crash loop. */
const STEADY_MS = 10_000;

export interface RunnerOrder {
  home: string;
  url: string;
  token: string;
  slots: number;
}

export interface RunnerReport {
  problem: Problem | null;
}

export type RunnerProcess = ReturnType<typeof forkRunner>;

/** It loads its code, and then does nothing until it has its order. */
export function forkRunner(home: string) {
  const file = logFile(home, 'runner');
  const log = openSync(file, 'a', 0o600);
  // Detached, or Ctrl-C would reach the agents and git too, and fail the runs that ought to go on later.
  const child = fork(new URL('./start.cjs', import.meta.url), ['runner-process'], {
    cwd: home,
    detached: true,
    stdio: ['ignore', log, log, 'ipc'],
  });
  closeSync(log);
  const ended = new Promise<string>((resolve) => {
    child.once('exit', (code, signal) => resolve(signal ?? `exit code ${code}`));
    child.on('error', (error) => resolve(error.message));
  });
  return { child, ended, file };
}

function giveOrder({ child, ended, file }: RunnerProcess, order: RunnerOrder): Promise<void> {
  return new Promise((resolve, reject) => {
    child.once('message', ({ problem }: RunnerReport) => (problem ? reject(new SlipwayError(problem)) : resolve()));
    void ended.then((how) => {
      const message = `The runner ended while starting (${how}).`;
      reject(new SlipwayError({ code: 'runner-failed', message, nextStep: `Read ${file}.` }));
    });
    // Over the channel, because other processes can read arguments and children inherit the environment.
    child.send(order, () => {});
  });
}

/** Resolves once the runner is connected, and from then on starts it again whenever it dies. */
export async function superviseRunner(first: RunnerProcess, order: RunnerOrder): Promise<{ close(): Promise<void> }> {
  const closing = new AbortController();
  let runner = first;
  await giveOrder(runner, order);

  const keepRunning = async (): Promise<void> => {
    for (let delay = FIRST_DELAY_MS; ; delay = Math.min(delay * 2, LONGEST_DELAY_MS)) {
      const startedAt = Date.now();
      const how = await runner.ended;
      if (closing.signal.aborted) return;
      if (Date.now() - startedAt > STEADY_MS) delay = FIRST_DELAY_MS;
      void note(`The runner stopped (${how}). Starting it again; its tickets will go on. Its log is ${runner.file}`);
      await sleep(delay, undefined, { signal: closing.signal }).catch(() => {});
      if (closing.signal.aborted) return;
      try {
        runner = forkRunner(order.home);
        await giveOrder(runner, order);
      } catch (error) {
        if (!closing.signal.aborted) void note(messageOf(error));
      }
    }
  };
  const supervising = keepRunning();
  return {
    async close() {
      closing.abort();
      runner.child.kill('SIGTERM');
      await supervising;
    },
  };
}
