import type { Clone } from './clone.ts';

/**
 * Whether a commit's work has reached the target: as an ancestor, or by a squash or rebase. Those two leave a commit
 * on the target into which merging the work again changes nothing, whatever happened to the files afterwards.
 */
export async function isMerged(clone: Clone, head: string, target: string): Promise<boolean> {
  const { git } = clone;
  const fork = await git.optional(['merge-base', head, target]);
  if (fork === head) return true;
  if (!fork || fork === target) return false;

  const paths = new Set(await git.fields(['diff-tree', '-r', '-z', '--name-only', fork, head]));
  if (paths.size === 0) return false;
  const log = ['log', '--reverse', '--first-parent', '-m', '--no-renames', '-z', '--name-only', '--format=/%H %T'];
  const untouched = new Set(paths);
  const commits: Array<{ id: string; tree: string; couldHoldAll: boolean }> = [];
  for (const field of await git.fields([...log, `${fork}..${target}`])) {
    // No path starts with a slash.
    const [, id, tree] = /^\n?\/(\w+) (\w+)$/.exec(field) ?? [];
    const path = field.replace(/^\n/, '');
    const commit = commits.at(-1);
    if (id && tree) {
      commits.push({ id, tree, couldHoldAll: false });
    } else if (commit && paths.has(path)) {
      untouched.delete(path);
      commit.couldHoldAll = untouched.size === 0;
    }
  }

  const candidates = commits.filter(({ couldHoldAll }) => couldHoldAll);
  if (candidates.length === 0) return false;
  return clone.withQuarantine(async (scratch) => {
    for (const { id, tree } of candidates) {
      if ((await scratch.optional(['merge-tree', '--write-tree', '--no-messages', id, head])) === tree) return true;
    }
    return false;
  });
}
