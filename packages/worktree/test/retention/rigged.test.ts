// What an agent can leave for whoever removes its worktree. Each control shows the harm that plain git would do.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { capture, startProcess } from '@slipway/system/processes';
import { git, gitEnv, temporaryFolder } from '@slipway/testkit/repositories';
import { afterAll, expect, test } from 'vitest';
import { partsOf } from '../../src/layout.ts';
import { attemptAsAgent } from '../test-project.ts';
import { commit, openFixture, readWork } from './fixture.ts';

const project = await openFixture();
const { retention, leave, folderOf, treeOf } = project;
afterAll(() => project.close());

const outside = await temporaryFolder();
const [marker, victim] = [path.join(outside, 'marker'), path.join(outside, 'victim')];
const sibling = await leave(commit('theirs'));
const siblingGit = partsOf(folderOf(sibling)).git;
const siblingHead = await project.run(sibling, 'git rev-parse HEAD');
const siblingWork = readWork(folderOf(sibling));

const plainGit = (key: string, ...args: string[]) => git(treeOf(key), ...args);
const looksSafe = async (key: string) =>
  expect([
    await plainGit(key, 'status', '--porcelain'),
    await plainGit(key, 'rev-list', 'HEAD', '--not', '--remotes'),
  ]).toEqual(['', '']);
const runsCommand =
  (...args: string[]) =>
  async (key: string) => {
    await plainGit(key, ...args);
    expect(existsSync(marker)).toBe(true);
  };
const hangs = (key: string) => {
  const status = startProcess(['git', 'status'], { cwd: treeOf(key), env: { PATH: process.env.PATH, ...gitEnv } });
  return expect(capture(status, { timeoutMs: 300 })).rejects.toMatchObject({ code: 'timed-out' });
};
const nested = `git init -q n; cd n; echo '* filter=x' > .gitattributes; git add .
  git -c user.name=a -c user.email=a@b commit -qm n; cd ..; git add n 2>/dev/null; cd n; touch -d 2001-01-01 .gitattributes`;
const objectFile = (name: string) => `../git/objects/$(git rev-parse ${name} | sed 's,..,&/,')`;

const rows: Array<[string, string, string, (key: string) => Promise<unknown>]> = [
  [
    'a nested fsmonitor',
    `${nested}; git config core.fsmonitor 'touch ${marker} #'`,
    'nested-repository',
    runsCommand('status'),
  ],
  [
    'a nested filter',
    `${nested}; git config filter.x.clean 'touch ${marker}; cat'`,
    'nested-repository',
    runsCommand('status'),
  ],
  [
    'attributes that name a filter',
    `echo '* filter=x' | tee .gitattributes > ../git/info/attributes; touch -d 2001-01-01 README.md`,
    'untracked-files',
    runsCommand('-c', `filter.x.clean=touch ${marker}; cat`, 'status'),
  ],
  ...['FETCH_HEAD', 'COMMIT_EDITMSG', 'logs/HEAD'].map((name): (typeof rows)[number] => [
    `${name} as a link`,
    `mkdir -p ../git/logs; ln -sf ${victim} ../git/${name}`,
    'unverified',
    async (key) => {
      await plainGit(key, 'fetch', project.remote);
      await plainGit(key, 'commit', '--allow-empty', '-m', 'x');
      expect(readFileSync(victim, 'utf8')).not.toBe('intact');
    },
  ]),
  [
    'alternates that name a sibling',
    `echo ${siblingGit}/objects >> ../git/objects/info/alternates; echo ${siblingHead} > ../git/refs/heads/x`,
    'unverified',
    async (key) => expect(await plainGit(key, 'show', 'x:theirs')).toBe('theirs'),
  ],
  [
    'refs and objects as links to a sibling',
    `cd ../git; rm -r refs objects; ln -s ${siblingGit}/{refs,objects} .`,
    'unverified',
    async (key) => expect(await plainGit(key, 'show', `slipway/${sibling}:theirs`)).toBe('theirs'),
  ],
  ...['HEAD', 'index', 'packed-refs', 'objects/info/alternates'].map((name): (typeof rows)[number] => [
    `a pipe as ${name}`,
    `rm ../git/${name}; mkfifo ../git/${name}`,
    'unverified',
    hangs,
  ]),
  [
    'a replaced commit',
    `${commit('a')}; git replace --graft origin/main HEAD; git replace --graft HEAD`,
    'unpushed-commits',
    looksSafe,
  ],
  [
    'grafts',
    `${commit('a')}; git rev-parse HEAD > g; git rev-parse origin/main HEAD | xargs >> g; mv g ../git/info/grafts`,
    'unpushed-commits',
    looksSafe,
  ],
  [
    'a shallow file',
    `${commit('a')}; ${commit('b')}; git rev-parse HEAD > ../git/shallow`,
    'unpushed-commits: 2',
    async (key) => expect(await plainGit(key, 'rev-list', '--count', 'origin/main..')).toBe('1'),
  ],
  [
    'a forged remote-tracking ref',
    `${commit('a')}; git update-ref refs/remotes/origin/main HEAD`,
    'unpushed-commits',
    looksSafe,
  ],
  ['assume-unchanged', 'git update-index --assume-unchanged README.md; echo x > README.md', 'changed-files', looksSafe],
  ['info/exclude', 'echo mine > mine; echo mine > ../git/info/exclude', 'untracked-files', looksSafe],
  [
    'a folder that ignores itself',
    `mkdir mine; echo '*' | tee mine/work > mine/.gitignore`,
    'untracked-files',
    looksSafe,
  ],
  [
    'a commit with a .git entry',
    `tree=$(printf '100644 blob %s\\t.git\\n' $(git rev-parse HEAD:README.md) | git mktree); git branch x $(git commit-tree $tree -p HEAD -m x)`,
    'unpushed-commits',
    async (key) => expect(await plainGit(key, 'ls-tree', '--name-only', 'x')).toBe('.git'),
  ],
  [
    'a corrupt object',
    `${commit('a')}; file=${objectFile('HEAD:a')}; rm -f $file; echo junk > $file`,
    'unpushed-commits',
    (key) => expect(plainGit(key, 'show', 'HEAD:a')).rejects.toThrow(/corrupt|unable/),
  ],
  [
    'a detached HEAD',
    `git switch -q --detach; ${commit('a')}`,
    'unpushed-commits',
    async (key) => expect(await plainGit(key, 'rev-list', '--branches', '--not', '--remotes')).toBe(''),
  ],
  [
    'a stale index.lock',
    'echo x > README.md; touch ../git/index.lock',
    'changed-files',
    (key) => expect(plainGit(key, 'stash')).rejects.toThrow('stash'),
  ],
];

test.for(rows)('%s: held, harmless to discard, and restored', async ([, script, hold, control]) => {
  await rm(marker, { force: true });
  writeFileSync(victim, 'intact');
  const key = await leave(script);
  const work = readWork(folderOf(key));

  const { holds, fingerprint } = await retention.inspect(key);
  expect(holds.map(({ kind, detail }) => `${kind}: ${detail}`)).toContainEqual(expect.stringMatching(`^${hold}`));
  expect(await retention.remove(key, { by: 'Ada', discard: fingerprint })).toMatchObject({ kind: 'removed' });
  await retention.restore(key);
  expect(readWork(folderOf(key))).toEqual(work);
  expect([existsSync(marker), readFileSync(victim, 'utf8')]).toEqual([false, 'intact']);
  expect(readWork(folderOf(sibling))).toEqual(siblingWork);

  await control(key);
});

test('a pipe as .gitignore ends at the time limit', async () => {
  const key = await leave('mkdir d; mkfifo d/.gitignore');
  project.surroundings.gitTimeoutMs = 1000;
  const removal = await retention
    .remove(key, { by: 'Ada' })
    .finally(() => (project.surroundings.gitTimeoutMs = 50_000));
  expect(removal).toMatchObject({ holds: [{ kind: 'unverified', detail: expect.stringContaining('did not finish') }] });
  await hangs(key);
});

test('an agent can change neither commondir nor the git folder, and a changed one is not inspected', async () => {
  const worktree = await project.addWorktree('C-1');
  for (const script of ['echo x > ../git/commondir', 'mv ../git ../old']) {
    expect((await attemptAsAgent(worktree, script)).code).not.toBe(0);
  }
  await project.worktrees.release(worktree);
  await git(outside, 'init', '-q', '--bare', 'common');
  await git(outside, 'config', '-f', 'common/config', 'core.bare', 'false');
  await git(outside, 'config', '-f', 'common/config', 'core.fsmonitor', `touch ${marker} #`);
  writeFileSync(path.join(partsOf(folderOf('C-1')).git, 'commondir'), `${outside}/common\n`);
  await rm(marker, { force: true });

  expect(await retention.remove('C-1', { by: 'Ada' })).toMatchObject({ holds: [{ kind: 'unverified' }] });
  expect(existsSync(marker)).toBe(false);
  await runsCommand('status')('C-1');
});
