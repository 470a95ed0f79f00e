import { mkdir, rename, rm, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { git } from '@slipway/testkit/repositories';
import { afterAll, expect, test } from 'vitest';
import { asAgent, openTestProject } from '../test/test-project.ts';

const project = await openTestProject();
afterAll(() => project.close());

const replaceWithLink = async (entry: string) => {
  await rename(entry, `${entry}.real`);
  await symlink(`${entry}.real`, entry);
};
const at = (folder: string, name: string) => path.join(folder, name);
const configure = (folder: string, ...setting: string[]) =>
  git('/', 'config', '-f', at(folder, 'git/config'), ...setting);

const tamperings: Record<string, (folder: string) => Promise<unknown>> = {
  'a .git that points elsewhere': (folder) => writeFile(at(folder, 'tree/.git'), `gitdir: ${project.checkout}/.git\n`),
  'a .git that is a folder': (folder) => rm(at(folder, 'tree/.git')).then(() => mkdir(at(folder, 'tree/.git'))),
  'core.worktree': (folder) => configure(folder, 'core.worktree', project.checkout),
  'core.worktree on the line of its section': (folder) =>
    writeFile(at(folder, 'git/config'), `[core] worktree = ${project.checkout}\n`, { flag: 'a' }),
  'an included configuration': (folder) => configure(folder, 'include.path', '../tree/more'),
  'a commondir that points elsewhere': (folder) => writeFile(at(folder, 'git/commondir'), `${project.remote}\n`),
  'a linked folder': replaceWithLink,
  ...Object.fromEntries(
    ['tree', 'git', 'git/hooks', 'git/config', 'home'].map((part) => [
      `a linked ${part}`,
      (folder: string) => replaceWithLink(at(folder, part)),
    ]),
  ),
};

test('a worktree as Slipway made it is used again', async () => {
  await project.worktrees.release(await project.addWorktree('SOUND-1'));
  const worktree = (await project.worktrees.acquire('SOUND-1'))!;
  expect(await asAgent(worktree, 'git status --porcelain; git branch --show-current')).toBe('slipway/SOUND-1');
  await project.worktrees.release(worktree);
});

test.each(Object.entries(tamperings))('%s is refused, during a run and before the next', async (_, tamper) => {
  const worktree = await project.addWorktree();
  await tamper(worktree.active.folder);
  const refused = { code: 'wrong-worktree-identity' };
  await expect(worktree.active.script('git status')).rejects.toMatchObject(refused);
  await project.worktrees.release(worktree);
  await expect(project.worktrees.acquire(worktree.record.key)).rejects.toMatchObject(refused);
});
