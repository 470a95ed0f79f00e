import { REMOTE_BRANCHES } from '../clone/clone.ts';
import type { Git } from '../git.ts';

export const GITLINK_MODE = '160000';

/** A path that a commit added or changed. In a merge, only what differs from every parent. */
export interface NewContent {
  commit: string;
  path: string;
  mode: string;
  id: string;
  /** The ids at that path in the commit's parents. */
  before: string[];
}

export interface Unpushed {
  commits: string[];
  contents: NewContent[];
}

const isNothing = (id: string): boolean => /^0+$/.test(id);

/** All that a push would publish: each commit by itself, since what a later commit removes stays in the history. */
export async function listUnpushed(git: Git, head: string, published: readonly string[]): Promise<Unpushed> {
  const commits = await git.lines(['rev-list', '--reverse', head, '--not', ...published, `--glob=${REMOTE_BRANCHES}*`]);
  if (commits.length === 0) return { commits, contents: [] };
  const fields = await git.fields(
    ['diff-tree', '--stdin', '-r', '-z', '-c', '--raw', '--root', '--no-renames', '--no-abbrev'],
    {
      input: commits.map((commit) => `${commit}\n`).join(''),
    },
  );

  const contents: NewContent[] = [];
  let commit = '';
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at] ?? '';
    if (!field.startsWith(':')) {
      commit = field;
      continue;
    }
    // One colon for each parent, then the modes and the ids: the parents', and last the commit's own.
    const parents = field.lastIndexOf(':') + 1;
    const words = field.slice(parents).split(' ');
    const ids = words.slice(parents + 1, -1);
    const [id = '', path = ''] = [ids.pop(), fields[++at]];
    if (!isNothing(id))
      contents.push({ commit, path, mode: words[parents] ?? '', id, before: ids.filter((old) => !isNothing(old)) });
  }
  return { commits, contents };
}
