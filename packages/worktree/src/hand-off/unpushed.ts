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
  /** False for a gitlink, and for a file that only moved or changed its mode. */
  isNewBlob: boolean;
}

export interface Unpushed {
  commits: string[];
  contents: NewContent[];
}

const isSomething = (id: string): boolean => /[^0]/.test(id);

const EACH_CHANGE = ['-z', '-c', '--raw', '--root', '--no-renames', '--no-abbrev', '--ignore-submodules=none'];

/** All that a push would publish: each commit by itself, since what a later commit removes stays in the history. */
export async function listUnpushed(git: Git, head: string, published: readonly string[]): Promise<Unpushed> {
  const range = [head, '--not', ...published, `--glob=${REMOTE_BRANCHES}*`];
  const fields = await git.fields(['log', '--reverse', '--format=%H', ...EACH_CHANGE, ...range]);

  const commits: string[] = [];
  const changes: Omit<NewContent, 'isNewBlob'>[] = [];
  const inParents = new Set<string>();
  for (let at = 0; at < fields.length; at++) {
    const field = fields[at]?.trim() ?? '';
    if (!field.startsWith(':')) {
      if (field) commits.push(field);
      continue;
    }
    // One colon for each parent, then the modes and the ids: the parents', and last the commit's own.
    const parents = field.lastIndexOf(':') + 1;
    const words = field.slice(parents).split(' ');
    const ids = words.slice(parents + 1, -1);
    const [commit = '', id = '', path = ''] = [commits.at(-1), ids.pop(), fields[++at]];
    // A gitlink can name any id, so only a file vouches for a blob.
    const before = ids.filter((old, parent) => isSomething(old) && words[parent] !== GITLINK_MODE);
    for (const old of before) inParents.add(commit + old);
    if (isSomething(id)) changes.push({ commit, path, mode: words[parents] ?? '', id, before });
  }
  const contents = changes.map((change) => ({
    ...change,
    isNewBlob: change.mode !== GITLINK_MODE && !inParents.has(change.commit + change.id),
  }));
  return { commits, contents };
}
