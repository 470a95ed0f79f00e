import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createCli, SYSTEM_PATH, type Cli } from './slipway.ts';

/** Someone who runs agents by hand, with a home of their own and nothing of this machine's user. */
export async function createPerson(variables: Record<string, string> = {}, cli?: Cli) {
  const { userHome, home, bin, exec } = cli ?? (await createCli());
  const inHome = (name: string): string => path.join(userHome, name);
  await writeFile(inHome('.gitconfig'), '[user]\nname = Test Author\nemail = author@example.com\n');
  const env = {
    PATH: SYSTEM_PATH,
    HOME: userHome,
    SLIPWAY_HOME: home,
    CLAUDE_CONFIG_DIR: inHome('.claude'),
    CODEX_HOME: inHome('.codex'),
    XDG_CONFIG_HOME: inHome('.config'),
    XDG_DATA_HOME: inHome('.local/share'),
    GIT_CONFIG_NOSYSTEM: '1',
    ...variables,
  };
  const run = (cwd: string, program: string, ...args: string[]) => exec(program, args, { cwd, env });
  /** With its standard input left open. */
  const start = (cwd: string, program: string, ...args: string[]) =>
    exec(program, args, { cwd, env, input: undefined });
  const slipway = (cwd: string, ...args: string[]) => run(cwd, process.execPath, bin, ...args);

  /** The JSON value of a `slipway guard` command that must succeed. */
  async function guard<Value>(cwd: string, command: string, ...args: string[]): Promise<Value> {
    const { failed, stdout, stderr } = await slipway(cwd, 'guard', command, '--json', ...args);
    if (failed) throw new Error(`slipway guard ${command} failed: ${stderr}`);
    return JSON.parse(stdout) as Value;
  }
  return { home, userHome, bin, env, run, start, slipway, guard };
}
