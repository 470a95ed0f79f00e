import { lstatSync, readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';

/** Relative, so that the folder can move and reads the same inside a sandbox. */
export const GIT_LINK = 'gitdir: ../git\n';

/** Git reads a missing `commondir` as "here", but a missing file cannot be made read-only. */
export const COMMON_DIR = '.\n';

/** These decide what git runs, and where. Every sandbox has them read-only, and the runner never rewrites them. */
export const PROTECTED_PARTS = ['git/config', 'git/commondir', 'git/hooks', 'tree/.git'] as const;

const FOLDERS = ['tree', 'git', 'home', 'tmp', 'given', 'git/hooks'];

const FILES: Record<string, (content: string) => boolean> = {
  'tree/.git': (content) => content === GIT_LINK,
  'git/commondir': (content) => content === COMMON_DIR,
  // A setting may share a line with its section's header.
  'git/config': (content) => !/^\s*(\[.*\]\s*)?(worktree\s*=|worktreeconfig|\[include)/im.test(content),
};

/** Bubblewrap follows links in the sources of mounts, and before 0.12 at mount points too. So each is checked first. */
export function verifyIdentity(folder: string): void {
  const refuse = (fault: string): never => {
    throw new SlipwayError({
      code: 'wrong-worktree-identity',
      message: `The worktree at ${folder} is not as Slipway made it: ${fault}.`,
      nextStep: 'Undo that change, or move the folder aside so that the ticket starts afresh. Its files are untouched.',
    });
  };
  const entry = (name: string) => lstatSync(path.join(folder, name), { throwIfNoEntry: false });

  if (realpathSync.native(folder) !== folder) refuse('its path goes through a symbolic link');
  for (const name of FOLDERS) if (!entry(name)?.isDirectory()) refuse(`${name} is not a plain folder`);
  for (const [name, isRight] of Object.entries(FILES)) {
    if (!entry(name)?.isFile()) refuse(`${name} is not a plain file`);
    if (!isRight(readFileSync(path.join(folder, name), 'utf8'))) refuse(`${name} points elsewhere`);
  }
}
