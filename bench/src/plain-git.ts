import path from 'node:path';
import { gitEnv, temporaryFolder } from '@slipway/testkit/repositories';
import { execa } from 'execa';

/** Runs a bash script and gives the time that it took, by its own clock, so that starting it is not counted. */
export async function timeScript(script: string, cwd: string, env: Record<string, string> = {}): Promise<number> {
  const timed = `set -e; began=$EPOCHREALTIME; { ${script}\n} >&2; echo $began $EPOCHREALTIME`;
  const { stdout } = await execa('bash', ['--norc', '-c', timed], {
    cwd,
    extendEnv: false,
    env: { PATH: process.env.PATH, ...gitEnv, ...env },
  });
  const [began = 0, ended = 0] = stdout.split(' ').map(Number);
  return (ended - began) * 1000;
}

/** Adds `count` plain worktrees of a checkout at once, with no fetch, sandbox or dependencies. */
export async function addPlainWorktrees(checkout: string, count = 1): Promise<{ ms: number; folder: string }> {
  const parent = await temporaryFolder();
  const folders = Array.from({ length: count }, (_, index) => path.join(parent, `${path.basename(parent)}-${index}`));
  const commands = folders.map((folder) => `git worktree add -q -b w-${path.basename(folder)} ${folder} origin/main`);
  // At once, two of them can trip over each other's half-made entry, and then that one is repeated.
  const script =
    count === 1
      ? commands.join()
      : `${commands.map((command) => `{ ${command} || ${command.replace(' -b ', ' -B ')}; } &`).join('\n')}\nwait`;
  return { ms: await timeScript(script, checkout), folder: folders[0] ?? '' };
}

export async function megabytesOf(folder: string): Promise<number> {
  return (Number.parseInt((await execa('du', ['-sk', folder])).stdout, 10) * 1024) / 1e6;
}
