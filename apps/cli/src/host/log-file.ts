import { appendFileSync, mkdirSync, renameSync, statSync } from 'node:fs';
import path from 'node:path';
import { MEBIBYTE } from '@slipway/contract/limits';
import { pino, type Logger } from 'pino';
import { logsToStderr } from './lifetime.ts';

const ROTATE_BYTES = 32 * MEBIBYTE;

export function logFile(home: string, name: 'server' | 'runner'): string {
  mkdirSync(path.join(home, 'logs'), { recursive: true, mode: 0o700 });
  return path.join(home, 'logs', `${name}.log`);
}

/** Keeps one older file beside the current one. */
export function createLogger(file: string): Logger {
  let bytes = statSync(file, { throwIfNoEntry: false })?.size ?? 0;
  const write = (line: string): void => {
    try {
      if (bytes > ROTATE_BYTES) {
        bytes = 0;
        renameSync(file, `${file}.1`);
      }
      appendFileSync(file, line, { mode: 0o600 });
      bytes += line.length;
    } catch {
      // A full disk must not stop the process that is about to report it.
    }
  };
  return pino({ level: process.env.SLIPWAY_LOG_LEVEL || 'info' }, logsToStderr() ? process.stderr : { write });
}
