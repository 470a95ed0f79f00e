import { readSync, writeSync } from 'node:fs';
import { hasCode, messageOf, type Problem } from '@slipway/contract/errors';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import { slipwayHome } from '@slipway/system/home';
import { attempt } from '../checkouts.ts';
import { openProcessTable } from '../siblings/process-table.ts';
import { Sessions } from '../siblings/sessions.ts';
import { SIGNATURE } from './advice.ts';
import { answerHook, type GuardCommands } from './answer-hook.ts';

const CHUNK_BYTES = 64 * 1024;

/** Without `process.stdin`, whose streams take longer to load than the rest of a call. */
function readInput(): string {
  const chunks: Buffer[] = [];
  for (let bytes = 0; bytes <= limits.hookInputBytes;) {
    const chunk = Buffer.allocUnsafe(CHUNK_BYTES);
    try {
      const length = readSync(0, chunk);
      if (length === 0) return Buffer.concat(chunks).toString();
      chunks.push(chunk.subarray(0, length));
      bytes += length;
    } catch (error) {
      if (!hasCode(error, 'EAGAIN')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
  throw new Error(`The input is larger than ${limits.hookInputBytes / MEBIBYTE} MiB.`);
}

const childProcesses = () => process.getBuiltinModule('node:child_process');
const guard = (args: string[]): string[] => [process.argv[1] ?? '', 'guard', ...args];

const commands: GuardCommands = {
  run(args) {
    // A process whose working directory is in a worktree holds it.
    process.chdir('/');
    const { stdout, status } = childProcesses().spawnSync(process.execPath, guard(args), {
      stdio: ['ignore', 'pipe', 'ignore'],
    });
    const value = attempt(() => JSON.parse(stdout.toString()) as { error?: Problem });
    if (value?.error) throw new Error(`${value.error.message}\n${value.error.nextStep}`);
    if (status !== 0) throw new Error(`\`slipway guard ${args.join(' ')}\` failed. Run it by hand to see why.`);
    return value;
  },
  startInBackground: (args) =>
    childProcesses().spawn(process.execPath, guard(args), { cwd: '/', detached: true, stdio: 'ignore' }).unref(),
};

/** `slipway guard hook`. Both agents take exit code 1 as a hook that failed, and go on. */
export function runHook(args: readonly string[]): void {
  try {
    const home = slipwayHome();
    const context = {
      home,
      agent: args.some((word) => /^(--agent=)?codex$/.test(word)) ? ('codex' as const) : ('claude-code' as const),
      sessions: new Sessions(home, openProcessTable()),
      parent: process.ppid,
      cwd: attempt(() => process.cwd()) ?? '/',
      env: process.env,
    };
    const answer = answerHook(context, readInput, commands);
    if (answer) writeSync(1, `${answer}\n`);
  } catch (error) {
    writeSync(2, `${SIGNATURE}${messageOf(error)}\n`);
    process.exitCode = 1;
  }
}
