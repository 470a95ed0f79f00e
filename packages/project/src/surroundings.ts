import path from 'node:path';
import { seenAs, type Mount } from '@slipway/sandbox/sandbox';
import type { Surroundings } from '@slipway/worktree/active-worktree';
import { Clone } from '@slipway/worktree/clone/clone';
import type { ProjectFolders } from '@slipway/worktree/layout';
import type { Machine } from './machine.ts';

export const PERSONAL_FOLDER = '/slipway/personal';

/** Opens a project's clone, whose lock the caller must hold. */
export async function surroundingsOf(
  machine: Machine,
  folders: ProjectFolders,
  hidden: Surroundings['hidden'],
): Promise<Surroundings> {
  const personal: Mount[] = machine.owner.skills.map((source) => ({
    source,
    target: seenAs(source, path.join(PERSONAL_FOLDER, '.claude/skills', path.basename(source))),
  }));
  return {
    clone: await Clone.open(folders),
    sandboxes: machine.sandboxes,
    hidden,
    personal,
    gitTimeoutMs: machine.owner.gitSeconds * 1000,
  };
}
