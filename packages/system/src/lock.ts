import { spawnSync } from 'node:child_process';
import { closeSync, constants, mkdirSync, openSync } from 'node:fs';
import path from 'node:path';
import { hasCode } from '@slipway/contract/errors';

const DARWIN_O_EXLOCK = 0x20;
const HELD_ELSEWHERE = 75;

/**
 * Locks a folder for this process, and returns the function that releases it, or undefined if another process has it.
 * The kernel releases the lock when the process dies, so it is never stale.
 */
export function tryLockFolder(folder: string): (() => void) | undefined {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const file = path.join(folder, 'lock');
  const descriptor = process.platform === 'darwin' ? lockOnOpen(file) : lockWithFlock(file);
  return descriptor === undefined ? undefined : () => closeSync(descriptor);
}

function lockOnOpen(file: string): number | undefined {
  try {
    return openSync(file, constants.O_CREAT | constants.O_RDWR | constants.O_NONBLOCK | DARWIN_O_EXLOCK, 0o600);
  } catch (error) {
    if (hasCode(error, 'EAGAIN')) return undefined;
    throw error;
  }
}

// Node has no flock(2). The lock belongs to the open file, so it outlives the program that took it for us.
function lockWithFlock(file: string): number | undefined {
  const descriptor = openSync(file, 'a', 0o600);
  const { status, error, stderr } = spawnSync('flock', ['--nonblock', `--conflict-exit-code=${HELD_ELSEWHERE}`, '3'], {
    stdio: ['ignore', 'ignore', 'pipe', descriptor],
  });
  if (status === 0) return descriptor;
  closeSync(descriptor);
  if (status === HELD_ELSEWHERE) return undefined;
  throw error ?? new Error(`Could not lock ${file}: ${stderr.toString()}`);
}
