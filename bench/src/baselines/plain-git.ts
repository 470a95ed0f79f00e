import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { settleDisk, timeScript } from '../measure/time.ts';

/** Adds `count` plain worktrees of a checkout at once, with no fetch, sandbox or dependencies. */
export async function addPlainWorktrees(
  checkout: string,
  count = 1,
  tries = 20,
): Promise<{ ms: number; folder: string }> {
  const parent = await temporaryFolder();
  const folders = Array.from({ length: count }, (_, index) => path.join(parent, `${path.basename(parent)}-${index}`));
  // Several that note their upstream at once fail on the lock of the config.
  const add = `git worktree add -q${count === 1 ? '' : ' --no-track'}`;
  const commands = folders.map((folder) => `${add} -b w-${path.basename(folder)} ${folder} origin/main`);
  const script =
    count === 1
      ? commands.join()
      : `${commands.map((command) => `${command} & jobs+=($!)`).join('\n')}
        failed=0; for job in "\${jobs[@]}"; do wait $job || failed=1; done; [ $failed = 0 ]`;
  try {
    return { ms: await timeScript(script, checkout), folder: folders[0] ?? '' };
  } catch (error) {
    // At once, they can trip over each other's half-made entry. Only a round without that counts.
    if (count === 1 || tries === 1) throw error;
    await settleDisk();
    return addPlainWorktrees(checkout, count, tries - 1);
  }
}
