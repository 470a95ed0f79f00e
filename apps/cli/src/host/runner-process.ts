// The entry of the process that `slipway up` starts for its runner.
import { toProblem } from '@slipway/contract/errors';
import { startRunner } from '@slipway/runner/runner';
import { createLogger, logFile } from './log-file.ts';
import type { RunnerOrder, RunnerReport } from './supervise-runner.ts';

const CLOSE_LIMIT_MS = 20_000;

const report = (message: RunnerReport) => new Promise((resolve) => process.send?.(message, resolve));

let runner: Awaited<ReturnType<typeof startRunner>> | undefined;
let closing: Promise<void> | undefined;

async function close(): Promise<void> {
  setTimeout(() => process.exit(1), CLOSE_LIMIT_MS);
  await runner?.close();
  process.exit(0);
}

// The channel also closes when the parent is killed.
for (const event of ['disconnect', 'SIGTERM', 'SIGINT']) process.on(event, () => void (closing ??= close()));
if (!process.connected) process.exit(0);

async function start(order: RunnerOrder): Promise<void> {
  try {
    runner = await startRunner({ ...order, logger: createLogger(logFile(order.home, 'runner')) });
    await report({ problem: null });
  } catch (error) {
    console.error(error);
    await report({ problem: toProblem(error) });
    process.exit(1);
  }
}

process.once('message', (order: RunnerOrder) => void start(order));
