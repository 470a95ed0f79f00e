import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { timeScript } from '../measure/time.ts';

/** Adds `count` plain worktrees of a checkout at once, with no fetch, sandbox or dependencies. */
export async function addPlainWorktrees(checkout: string, count = 1): Promise<{ ms: number; folder: string }> {
  const parent = await temporaryFolder();
  const folders = Array.from({ length: count }, (_, index) => path.join(parent, `${path.basename(parent)}-${index}`));
  const commands = folders.map((folder) => `git worktree add -q -b w-${path.basename(folder)} ${folder} origin/main`);
  // At once, two of them can trip over each other's half-made entry, and then that one is repeated.
  const script =
    count === 1
      ? commands.join()
      : `${commands.map((command) => `{ ${command} || ${command.replace(' -b ', ' -B ')}; } & jobs+=($!)`).join('\n')}
        for job in "\${jobs[@]}"; do wait $job; done`;
  return { ms: await timeScript(script, checkout), folder: folders[0] ?? '' };
}
