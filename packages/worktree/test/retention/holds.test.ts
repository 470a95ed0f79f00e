import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { exitCodeOf } from '@slipway/system/processes';
import { git, temporaryFolder } from '@slipway/testkit/repositories';
import { afterAll, describe, expect, test } from 'vitest';
import { neverCommit } from '../../src/create.ts';
import { partsOf } from '../../src/layout.ts';
import { commit, openFixture, readFiles, readWork } from './fixture.ts';

const project = await openFixture();
const { retention, leave, folderOf, treeOf } = project;
afterAll(() => project.close());

async function holdsOf(key: string) {
  const removal = await retention.remove(key, { by: 'Ada' });
  expect(existsSync(folderOf(key))).toBe(removal.kind === 'held');
  return removal.kind === 'held' ? removal.holds.map(({ kind, detail }) => `${kind}: ${detail}`) : [];
}

describe('work holds a worktree, and comes back byte for byte after a discard', () => {
  test.for<[string, string, RegExp[]]>([
    [
      'changed, deleted and retyped files',
      'chmod +x README.md; rm src/main.txt; mkdir src/main.txt; echo in > src/main.txt/in; rm src/.gitignore',
      [/^changed-files: 3 changed files: README.md, src\/.gitignore, src\/main.txt$/, /^untracked.*main.txt\/in$/],
    ],
    [
      'odd names, links and bytes',
      `printf '\\0\\377\\r\\n' > $'-\\377 x\\ny'; ln -s /etc/passwd link; echo kept > src/keep.log; echo é > é`,
      [/^untracked-files: 4 untracked files: -� x\ny, link, src\/keep.log, é$/],
    ],
    ['a folder replaced by a link', 'mv src lib; ln -s lib src', [/^changed-files: 2/, /^untracked-files: 3.*, src$/]],
    [
      'commits on any branch or a detached HEAD, and a stash',
      `${commit('a')}; git switch -qc spike; ${commit('b.log')}; git switch -q --detach; ${commit('c')}; echo > a; git stash -q`,
      [
        /1 commit not on the remote \(slipway/,
        /2 commits not on the remote \(spike\)/,
        /3 .*detached HEAD/,
        /^stashes: 1 stash: WIP/,
      ],
    ],
    [
      'a commit that only a tag names',
      `${commit('a')}; git tag -am v v9; git reset -q --hard HEAD^`,
      [/^unpushed-commits: 1 commit not on the remote \(tags\/v9\)$/],
    ],
    [
      'an unfinished rebase',
      `${commit('a')}; git rebase -q --exec false HEAD^ 2>/dev/null || true`,
      [/^unpushed/, /^unfinished-operation: A rebase/],
    ],
    [
      'what is only staged',
      'echo x >> README.md; git add .; git show HEAD:README.md > README.md',
      [/^changed.*README.md$/],
    ],
    [
      'nested repositories',
      'git init -q lib; git -C lib -c user.name=a -c user.email=a@b commit -q --allow-empty -m x; git init -q src',
      [/^nested-repository: lib is/, /^nested-repository: src is/],
    ],
    [
      'an LFS object that was not uploaded',
      `mkdir -p ../git/lfs/objects/ab/ab; echo big > ../git/lfs/objects/ab/ab/${'ab'.repeat(32)}`,
      [/^lfs-objects: 1 LFS object not uploaded: abababababab$/],
    ],
  ])('%s', async ([, script, expected]) => {
    const key = await leave(script);
    const work = readWork(folderOf(key));
    expect(await holdsOf(key)).toEqual(expected.map((pattern) => expect.stringMatching(pattern)));

    expect(await project.discard(key)).toMatchObject({ kind: 'removed', archive: { tree: expect.any(Object) } });
    await retention.restore(key);
    expect(readWork(folderOf(key))).toEqual(work);
  });
});

test('ignored files, a layer’s output and unchanged included files are not work', async () => {
  const key = await leave('mkdir -p build src/generated made; touch build/a src/generated/b src/c.log made/d', {
    included: ['.env'],
  });
  mkdirSync(path.join(partsOf(folderOf(key)).given, 'included'));
  writeFileSync(path.join(partsOf(folderOf(key)).given, 'included/.env'), 'A=1\n');
  neverCommit(folderOf(key), ['made', '.env']);

  await project.run(key, 'echo A=2 > .env; touch generated');
  expect(await holdsOf(key)).toEqual([
    'changed-files: 1 changed file: .env',
    'untracked-files: 1 untracked file: generated',
  ]);
  await project.run(key, 'echo A=1 > .env; rm generated');
  expect(await holdsOf(key)).toEqual([]);
});

test('small ignored files hold nothing and are restored, unlike dependencies and large output', async () => {
  const key = await leave(`mkdir -p build node_modules src/generated/deep
    echo A=1 > .env; echo mine > $'src/generated/deep/\\377'; ln -s .env link.log; mkfifo src/generated/pipe
    touch build/small node_modules/a; head -c 1100000 /dev/zero | tee build/large > large.log`);
  const files = readFiles(treeOf(key), /^(build|node_modules|large.log)$/);
  expect(await holdsOf(key)).toEqual([]);
  await retention.restore(key);
  expect(readFiles(treeOf(key))).toEqual(files);
});

test('line ends and a tool’s own cache hold nothing, and are restored all the same', async () => {
  const key = await leave(`echo '* text=auto' > .gitattributes; git add .; git commit -qm attributes`);
  await project.pushWork(key);
  await project.run(
    key,
    `printf '# Example\\r\\n' > README.md; mkdir .c; echo '*' > .c/.gitignore; touch .c/CACHEDIR.TAG`,
  );
  const work = readWork(folderOf(key));
  expect(await holdsOf(key)).toEqual([]);
  await retention.restore(key);
  expect(readWork(folderOf(key))).toEqual(work);
});

test('a .gitignore that the agent pushed counts only once people have merged it', async () => {
  const key = await leave('echo /notes >> .gitignore; git commit -qam ignore; echo mine > notes');
  await project.pushWork(key);
  expect(await project.run(key, 'git status --porcelain')).toBe('');
  expect(await holdsOf(key)).toEqual(['untracked-files: 1 untracked file: notes']);
  await project.merge(key, 'merge');
  expect(await holdsOf(key)).toEqual([]);
});

test('a submodule holds only if it has work, and LFS files only if they changed', async () => {
  const lent = path.join(project.clone.objectsFolder, 'lent');
  const module = path.join(lent, 'modules/m.git');
  await git(project.home, 'clone', '-q', '--bare', project.remote, module);
  const oid = 'bff76d0ad0e4b9bcc2c1bd8b9a8d0f2a1f1d6c1e'.padEnd(64, '0');
  mkdirSync(path.join(lent, 'lfs/objects/bf/f7'), { recursive: true });
  writeFileSync(path.join(lent, 'lfs/objects/bf/f7', oid), 'picture\n');
  const key = await leave(`
    mkdir -p ../git/modules ../git/lfs/objects/bf/f7
    git -c safe.directory='*' clone -q --shared --template= --separate-git-dir ../git/modules/m ${module} m
    echo 'gitdir: ../../git/modules/m' > m/.git
    git config -f .gitmodules submodule.m.path m; git config -f .gitmodules submodule.m.url https://example.com/m
    echo '*.png filter=lfs' > .gitattributes
    printf 'version https://git-lfs.github.com/spec/v1\\noid sha256:${oid}\\nsize 8\\n' > a.png
    git add . 2>/dev/null; git commit -qm linked`);
  await git(project.checkout, '-c', 'safe.directory=*', 'fetch', '-q', partsOf(folderOf(key)).git, 'HEAD');
  await git(project.checkout, 'push', '-q', 'origin', `FETCH_HEAD:refs/heads/slipway/${key}`);
  await project.run(key, `echo picture | tee a.png > ../git/lfs/objects/bf/f7/${oid}`);

  const work = readWork(folderOf(key));
  expect(await holdsOf(key)).toEqual([]);
  await retention.restore(key);
  expect(readWork(folderOf(key))).toEqual(work);

  await project.run(
    key,
    `echo other > a.png; cd m; touch new; git -c user.name=a -c user.email=a@b commit -q --allow-empty -m own`,
  );
  expect(await holdsOf(key)).toEqual([
    'changed-files: 1 changed file: a.png',
    'untracked-files: 1 untracked file: m/new',
    'nested-repository: m is a repository with work of its own.',
  ]);
});

test('a user, a process and a person each hold a worktree, even against a discard', async () => {
  const key = await leave();
  const kinds = async () => {
    const removal = await project.discard(key);
    return removal.kind === 'held' ? removal.holds.map(({ kind }) => kind) : [];
  };
  const worktree = await project.worktrees.acquire(key);
  expect(await kinds()).toEqual(['in-use']);
  await project.worktrees.release(worktree!);

  const link = path.join(await temporaryFolder(), 'elsewhere');
  symlinkSync(path.join(treeOf(key), 'src'), link);
  const visitor = spawn('cat', { cwd: link });
  expect(await holdsOf(key)).toEqual([`process: cat (process ${visitor.pid}) has its working directory inside.`]);
  expect(await kinds()).toEqual(['process']);
  visitor.stdin.end();
  await exitCodeOf(visitor);

  await retention.hold(key, { by: 'Ada', reason: 'for the demo' });
  expect(await holdsOf(key)).toEqual(['person: Held by Ada: for the demo']);
  expect(await kinds()).toEqual(['person']);
  await retention.hold(key, null);
  expect(await kinds()).toEqual([]);
});

test('a discard is refused if there is more to lose than the person saw', async () => {
  const key = await leave('touch seen');
  const { fingerprint } = await retention.inspect(key);
  await project.run(key, 'touch unseen');
  expect(await retention.remove(key, { by: 'Ada', discard: fingerprint })).toMatchObject({ kind: 'held' });
});

describe('proof', () => {
  let made = 0;
  const pushed = async () => {
    await project.fetch();
    const name = `proof-${++made}-`;
    const key = await leave(`${commit(`${name}1`)}; ${commit(`${name}2`)}`);
    return { key, head: await project.pushWork(key) };
  };
  const unpushed = (count: number) => [expect.stringMatching(`^unpushed-commits: ${count} commits? not on the remote`)];

  test.for(['merge', 'squash', 'rebase'] as const)(
    'a %s proves the merged commit, and no later one',
    async (method) => {
      const { key } = await pushed();
      await project.merge(key, method);
      await project.deleteBranch(key);
      await project.run(key, `${commit('later')}; git revert --no-edit HEAD`);
      expect(await holdsOf(key)).toEqual(unpushed(2));
      await project.run(key, 'git reset -q --hard HEAD~2');
      expect(await holdsOf(key)).toEqual([]);
    },
  );

  test('an unreachable host and a vanished branch prove nothing; the host’s copy of a declined head does', async () => {
    const { key, head } = await pushed();
    renameSync(project.remote, `${project.remote}.away`);
    expect(await holdsOf(key)).toEqual([expect.stringMatching(/^unverified: Could not verify that its commits/)]);
    renameSync(`${project.remote}.away`, project.remote);

    await project.deleteBranch(key);
    project.tickets.set(key, { pull: { number: 7, mergedHead: null } });
    expect(await holdsOf(key)).toEqual(unpushed(2));
    const theirs = await git(project.remote, 'commit-tree', `${head}^{tree}`, '-p', head, '-m', 'A reviewer’s commit');
    await git(project.remote, 'update-ref', 'refs/merge-requests/7/head', theirs);
    expect((await retention.inspect(key)).holds).toEqual([]);
    await git(project.remote, 'update-ref', '-d', 'refs/merge-requests/7/head');
    await git(project.remote, 'update-ref', 'refs/pull/7/head', theirs);
    expect(await holdsOf(key)).toEqual([]);
  });

  test('the host’s word counts for the very commit that it merged', async () => {
    const { key, head } = await pushed();
    await project.deleteBranch(key);
    const mergedHead = await git(project.remote, 'rev-parse', `${head}^`);
    project.tickets.set(key, { pull: { number: 8, mergedHead } });
    expect(await holdsOf(key)).toEqual(unpushed(1));
    project.tickets.set(key, { pull: { number: 8, mergedHead: head } });
    expect(await holdsOf(key)).toEqual([]);
  });
});

test('the holds that are shown are found anew only after a file or the pushed branch has changed', async () => {
  const key = await leave(commit('a'));
  await project.pushWork(key);
  const refresh = async () => {
    await retention.refreshNotes(await retention.survey(key));
    return (await retention.survey(key)).notes.inspection;
  };
  await refresh();
  // A file that was written just before an inspection may have been written during it.
  const clean = await refresh();
  expect(clean.holds).toEqual([]);
  expect(await refresh()).toEqual(clean);

  writeFileSync(path.join(treeOf(key), 'src/main.txt'), 'edit\n');
  expect((await refresh()).holds).toMatchObject([{ kind: 'changed-files' }]);
  writeFileSync(path.join(treeOf(key), 'src/main.txt'), 'main\n');
  await refresh();
  expect((await refresh()).holds).toEqual([]);
  await project.deleteBranch(key);
  expect((await refresh()).holds).toMatchObject([{ kind: 'unpushed-commits' }]);
});
