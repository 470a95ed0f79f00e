import { randomUUID } from 'node:crypto';
import path from 'node:path';
import { SANDBOX_HOME, seenAs } from '@slipway/sandbox/sandbox';

export interface ProjectFolders {
  clone: string;
  tickets: string;
  layers: string;
  /** Whatever is being made or removed. No ticket's sandbox sees it, and it is emptied at every start. */
  staging: string;
}

export function projectFolders(home: string, project: string): ProjectFolders {
  const prefix = path.join(home, 'repos', project);
  return {
    clone: `${prefix}.git`,
    tickets: `${prefix}.tickets`,
    layers: `${prefix}.layers`,
    staging: `${prefix}.staging`,
  };
}

/** What the clone lends besides git's own objects. It lies among those, so every sandbox can read it. */
export function lentFolders({ clone }: ProjectFolders) {
  const part = (name: string): string => path.join(clone, 'objects/lent', name);
  // Git LFS looks for objects in the `lfs` folder beside each alternate, so there is an empty one.
  return { alternate: part('objects'), lfs: part('lfs'), modules: part('modules') };
}

export const newStagingPath = ({ staging }: ProjectFolders): string => path.join(staging, randomUUID());

/** The parts of a worktree's folder. The folder itself is never in a sandbox, so no agent can swap a part. */
export function partsOf(folder: string) {
  const part = (name: string): string => path.join(folder, name);
  return {
    tree: part('tree'),
    git: part('git'),
    home: part('home'),
    tmp: part('tmp'),
    /** What the runner hands to the agent, read-only. */
    given: part('given'),
    overlay: part('overlay'),
    record: part('worktree.json'),
  };
}

/** The same parts, as a sandbox sees them. */
export function insidePathsOf(folder: string) {
  const { tree, git, home, tmp, given } = partsOf(folder);
  return {
    tree: seenAs(tree, '/slipway/tree'),
    git: seenAs(git, '/slipway/git'),
    home: seenAs(home, SANDBOX_HOME),
    tmp: seenAs(tmp, '/tmp'),
    given: seenAs(given, '/slipway/given'),
  };
}
