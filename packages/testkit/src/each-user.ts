import { accessSync, chownSync, constants, copyFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import { beforeAll, describe } from 'vitest';
import { temporaryFolder } from './repositories.ts';

const NOBODY = 65534;

export const isRoot = (): boolean => process.getuid?.() === 0;

function canEnter(file: string): boolean {
  try {
    accessSync(file, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** For good. Every test file has a process of its own, so no other file is affected. */
async function becomeOrdinaryUser(): Promise<void> {
  const home = await temporaryFolder();
  // Root's Node may lie where nobody else can reach it.
  const spareNode = path.join(home, 'node/bin/node');
  if (!/^\/(usr|opt)\//.test(process.execPath)) {
    mkdirSync(path.dirname(spareNode), { recursive: true });
    copyFileSync(process.execPath, spareNode);
    process.execPath = spareNode;
  }
  for (const folder of [home, path.dirname(home)]) chownSync(folder, NOBODY, NOBODY);
  process.chdir(home);
  process.setgroups?.([]);
  process.setgid?.(NOBODY);
  process.setuid?.(NOBODY);
  const folders = [path.dirname(process.execPath), ...(process.env.PATH ?? '').split(path.delimiter)];
  Object.assign(process.env, { HOME: home, USER: 'nobody', PATH: folders.filter(canEnter).join(path.delimiter) });
}

/**
 * Runs a suite as the current user and, if that is root, again as an ordinary one. Call it once, last in its file,
 * and make the suite's folders and servers in its own hooks or tests.
 */
export function describeAsEachUser(suite: (user: 'root' | 'ordinary') => void): void {
  const startsAsRoot = isRoot();
  if (startsAsRoot) describe('as root', () => suite('root'));
  describe('as an ordinary user', () => {
    if (startsAsRoot) beforeAll(becomeOrdinaryUser);
    suite('ordinary');
  });
}
