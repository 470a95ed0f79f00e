import { slipwayHome } from '@slipway/system/home';
import type { Command } from 'commander';
import { printJson, printRaw, wantsJson } from '../output.ts';

export function addWorktreeCommands(program: Command): void {
  program
    .command('worktree')
    .description("work in tickets' worktrees on this machine")
    .command('shell <key> [command...]')
    .description("open a shell in the ticket's sandbox, or run the command after --")
    .action(async (key: string, words: string[]) => {
      const exitCode = wantsJson ? shellOnStandardError(key, words) : await shell(key, words);
      process.exitCode = exitCode;
      if (wantsJson) await printJson({ exitCode });
    });
}

async function shell(key: string, words: string[]): Promise<number> {
  const { openShell } = await import('@slipway/runner/shell/shell-client');
  // One word is a shell command, as it is for `sh -c`. Several are a program and its arguments.
  const command = words.length > 1 ? words.map((word) => `'${word.replaceAll("'", `'\\''`)}'`).join(' ') : words[0];
  const exitCode = await openShell({ home: slipwayHome(), key, command });
  // Waits for what the shell has written.
  await printRaw('');
  return exitCode;
}

/** Keeps standard output for the JSON value. */
function shellOnStandardError(key: string, words: string[]): number {
  const args = [...process.argv.slice(1, 2), 'worktree', 'shell', '--', key, ...words];
  // Loaded here, so that other commands do not pay for it.
  const { spawnSync } = process.getBuiltinModule('node:child_process');
  return spawnSync(process.execPath, args, { stdio: [0, 2, 2] }).status ?? 1;
}
