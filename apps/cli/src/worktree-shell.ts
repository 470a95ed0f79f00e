import { spawnSync } from 'node:child_process';
import { openShell } from '@slipway/runner/shell/shell-client';
import { slipwayHome } from '@slipway/system/home';
import { shellQuote } from '@slipway/system/shell';
import { printJson, printRaw, wantsJson } from './output.ts';

/** The command exits as the shell does. */
export async function enterWorktree(key: string, words: string[]): Promise<void> {
  const exitCode = wantsJson ? shellOnStandardError(key, words) : await shell(key, words);
  process.exitCode = exitCode;
  if (wantsJson) await printJson({ exitCode });
}

async function shell(key: string, words: string[]): Promise<number> {
  // One word is a shell command, as it is for `sh -c`. Several are a program and its arguments.
  const command = words.length > 1 ? words.map(shellQuote).join(' ') : words[0];
  const exitCode = await openShell({ home: slipwayHome(), key, command });
  // Waits for what the shell has written.
  await printRaw('');
  return exitCode;
}

/** Keeps standard output for the JSON value. */
function shellOnStandardError(key: string, words: string[]): number {
  const args = [...process.argv.slice(1, 2), 'worktree', 'shell', '--', key, ...words];
  return spawnSync(process.execPath, args, { stdio: [0, 2, 2] }).status ?? 1;
}
