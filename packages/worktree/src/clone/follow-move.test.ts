import { mkdir, readFile, rename, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { expect, test } from 'vitest';
import { projectFolders } from '../layout.ts';
import { Clone } from './clone.ts';

test('submodules follow a moved home, and a planted link leads nowhere', async () => {
  const root = await temporaryFolder();
  const [before, after] = ['before', 'after $&'].map((name) => path.join(root, name));
  const mirrorIn = (home) => `${projectFolders(home, 'shop').clone}/objects/lent/modules/lib.git`;
  const filesIn = (home) => ({
    'modules/lib/config': `[remote "origin"]\n\turl = ${mirrorIn(home)}\n`,
    'modules/lib/objects/info/alternates': `${mirrorIn(home)}/objects\n/elsewhere\n`,
  });
  const gitIn = (home) => path.join(projectFolders(home, 'shop').tickets, 'slot-1/SHOP-1/git');
  const outside = path.join(root, 'outside');
  (await Clone.open(projectFolders(before, 'shop'))).close();
  for (const folder of [gitIn(before), outside]) {
    await mkdir(path.join(folder, 'modules/lib/objects/info'), { recursive: true });
    for (const [name, text] of Object.entries(filesIn(before))) await writeFile(path.join(folder, name), text);
  }
  await symlink(path.join(outside, 'modules/lib'), path.join(gitIn(before), 'modules/planted'));

  await rename(before, after);
  (await Clone.open(projectFolders(after, 'shop'))).close();
  for (const [name, text] of Object.entries(filesIn(after))) {
    expect(await readFile(path.join(gitIn(after), name), 'utf8')).toBe(text);
    expect(await readFile(path.join(outside, name), 'utf8')).toBe(filesIn(before)[name]);
  }
});
