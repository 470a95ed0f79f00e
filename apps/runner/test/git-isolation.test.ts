import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { capture, runProgram, startProcess } from '@slipway/system/processes';
import { findProgram } from '@slipway/system/programs';
import { commitFiles, createRemote, git, gitEnv, temporaryFolder } from '@slipway/testkit/repositories';
import { afterAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { attemptAsAgent, openTestProject } from '../../../packages/worktree/test/test-project.ts';
import { startRun } from './working-run.ts';

// From here on, every git outside a sandbox notes where it runs and what it is given.
const spy = await temporaryFolder();
const gitLog = path.join(spy, 'log');
const note = `echo "$PWD $* $GIT_DIR $GIT_WORK_TREE $GIT_OBJECT_DIRECTORY $GIT_ALTERNATE_OBJECT_DIRECTORIES" >>${gitLog}`;
await writeFile(path.join(spy, 'git'), `#!/bin/sh\n${note}\nexec ${findProgram('git')} "$@"\n`, { mode: 0o755 });
const plainPath = process.env.PATH;
vi.stubEnv('PATH', `${spy}${path.delimiter}${plainPath}`);

const project = await openTestProject();
// Nothing but a hang is expected here, so the limit can be short however slow the machine is.
const impatient = await openTestProject({ gitTimeoutMs: 500 });
afterAll(() => Promise.all([project.close(), impatient.close()]));

const sibling = await startRun(project);
const siblingsCommit = await sibling.agent('work private; git rev-parse HEAD');
const siblingsGit = path.join(sibling.worktree.active.folder, 'git');
const checksums = (folder: string) => runProgram(['sh', '-c', 'find "$0" -type f -exec cksum {} + | sort', folder]);
const siblingsFiles = await checksums(sibling.worktree.active.folder);
// Worktrees are still cut from the commit before, so each sync has something to merge.
await project.push({ upstream: 'upstream\n' });

const DESTROY = (branch: string) =>
  `git update-ref -d refs/heads/${branch}; git reflog expire --expire=now --all; git gc -q --prune=now`;

const WORK = 'work() { echo "$1" >"$1"; git add "$1"; git commit -qm "$1"; }';

/** A script with plain git and no sandbox, for controls. */
const unguarded = (cwd: string, script: string) =>
  capture(startProcess(['bash', '--norc', '-c', `${WORK}\n${script}`], { cwd, env: { PATH: plainPath, ...gitEnv } }));

test('the three commands destroy a sibling under `git worktree`, and do nothing to one here', async () => {
  const { checkout } = await createRemote();
  await git(checkout, 'worktree', 'add', '-b', 'sibling', '../sibling');
  await git(checkout, 'worktree', 'add', '-b', 'own', '../own');
  const commit = await commitFiles(`${checkout}/../sibling`, { private: 'private' }, 'Work');
  await unguarded(`${checkout}/../own`, DESTROY('sibling'));
  await expect(git(checkout, 'cat-file', '-e', commit)).rejects.toThrow();

  await (await startRun(project)).agent(DESTROY(sibling.branch));
  expect(await sibling.agent('git fsck --no-dangling; git rev-parse HEAD')).toBe(siblingsCommit);
});

test('an agent writes its own repository, and nothing that defines what runs or that others use', async () => {
  const { agent, worktree } = await startRun(project);
  expect(await agent('git status --porcelain')).toBe('');
  await agent(`git switch -qc side; work a; git switch -q $branch; echo b >b; git add -A; git commit -qm b
    git merge -q --no-edit side; git gc -q --prune=now; git fsck; touch ../git/own`);

  const writes = [
    ...[`${siblingsGit}/HEAD`, `${project.clone.objectsFolder}/planted`, `${project.checkout}/README.md`].map(
      (file) => `echo >>${file}`,
    ),
    'touch ../git/hooks/planted',
    ...['../git/config', '../git/commondir', '.git'].flatMap((file) => [
      `echo >>${file}`,
      `rm ${file}`,
      `mv ${file} ${file}.old`,
    ]),
    'git config core.fsmonitor true',
    'mv ../git/hooks ../git/old',
    'mv ../git ../old',
  ];
  const script = [...writes, 'touch own'].map((write) => `if ${write}; then echo '${write}'; fi`).join('\n');
  expect((await attemptAsAgent(worktree, script)).stdout.toString()).toBe('touch own\n');
});

test('a ticket stays whole after a force-push, a pruning fetch and a gc in the clone, and after its own gc', async () => {
  const own = await openTestProject();
  onTestFinished(() => own.close());
  await own.push({ doomed: 'doomed\n' });
  await own.fetch();
  const run = await startRun(own);
  await run.agent('work a');
  await run.call('push_branch');
  await run.agent('git gc -q --prune=now');
  await git(own.remote, 'update-ref', 'refs/heads/main', 'main~');
  await git(own.remote, 'branch', '-D', run.branch);
  await own.fetch();
  const clone = own.clone.folders.clone;
  await git(clone, 'gc', '--prune=now');
  expect(await run.agent('git fsck --no-dangling; git show HEAD:a HEAD:doomed')).toBe('a\ndoomed');

  await unguarded(
    clone,
    "git for-each-ref --format='delete %(refname)' refs/tickets | git update-ref --stdin; git gc --prune=now",
  );
  await expect(run.agent('git fsck')).rejects.toThrow();
});

interface Hazard {
  /** What the agent does after its first commit. `$git` is its git folder; `$outside` and `$sibling` are not its own. */
  rig: string;
  /** What a runner with plain git would do next. It succeeds only if the harm is done. */
  harm: string;
  /** The end of the run: the files that reach the remote's branch, or the code of the reason why none do. */
  ends: string[] | string;
}

const RAN = '[ -e $outside/marker ]';
const OVERWRITTEN = '[ "$(cat $outside/precious)" != precious ]';
const LEAKED = 'git push -q origin HEAD:refs/heads/leak && git -C $remote cat-file -e $theirs';
const NESTED = `git init -q nested; cd nested; echo a >a; echo '* filter=any' >.gitattributes; git add -A
  git -c user.name=a -c user.email=a@example.com commit -qm a; cd ..; git add nested; git commit -qm nested; touch -d 2001-01-01 nested/a`;
const MARK = '"touch $outside/marker; cat"';
const OTHER_GIT = `mkdir $git/other; cp -r $git/{HEAD,index,objects,refs} $git/other; git config -f $git/other/config core.fsmonitor ${MARK}`;
const TAMPER = (script: string) => `{ ${script}; } 2>/dev/null || true`;

const HAZARDS: Record<string, Hazard> = {
  'a nested repository with an fsmonitor': {
    rig: `${NESTED}; git -C nested config core.fsmonitor ${MARK}`,
    harm: `git status; ${RAN}`,
    ends: 'nested-repository',
  },
  'a nested repository with a filter': {
    rig: `${NESTED}; git -C nested config filter.any.clean ${MARK}`,
    harm: `git -c core.fsmonitor=false status; ${RAN}`,
    ends: 'nested-repository',
  },
  'a commondir': {
    rig: `${OTHER_GIT}; ${TAMPER('echo other >$git/commondir')}`,
    harm: `git status; ${RAN}`,
    ends: ['a'],
  },
  'a git folder that is replaced': {
    rig: `${OTHER_GIT}; ${TAMPER('mv -T $git $git.old && mv $git.old/other $git')}`,
    harm: `git status; ${RAN}`,
    ends: ['a'],
  },
  'a hook': {
    rig: TAMPER('mkdir -p $git/hooks; echo "touch $outside/marker" >$git/hooks/pre-push; chmod +x $git/hooks/pre-push'),
    harm: `git push -q origin HEAD:refs/heads/hook; ${RAN}`,
    ends: ['a'],
  },
  "attributes that name the owner's filter": {
    rig: "echo '* filter=owners' | tee .gitattributes >$git/info/attributes; echo b >b",
    harm: `GIT_CONFIG_GLOBAL=$outside/gitconfig git add -A; ${RAN}`,
    ends: ['.gitattributes', 'a', 'b'],
  },
  'FETCH_HEAD as a link': {
    rig: 'ln -sf $outside/precious $git/FETCH_HEAD',
    harm: `git fetch; ${OVERWRITTEN}`,
    ends: ['a'],
  },
  'COMMIT_EDITMSG as a link': {
    rig: 'ln -sf $outside/precious $git/COMMIT_EDITMSG; echo b >a',
    harm: `git commit -am b; ${OVERWRITTEN}`,
    ends: 'work-unreadable',
  },
  'logs/HEAD as a link': {
    rig: 'ln -sf $outside/precious $git/logs/HEAD; echo b >a',
    harm: `git commit -am b; ${OVERWRITTEN}`,
    ends: 'work-unreadable',
  },
  'alternates that name a sibling': {
    rig: 'echo $sibling/objects >>$git/objects/info/alternates; echo $theirs >$git/refs/heads/$branch',
    harm: LEAKED,
    ends: 'work-unreadable',
  },
  "refs and objects as links to a sibling's": {
    rig: 'rm -rf $git/{refs,objects}; ln -s $sibling/{refs,objects} $git; echo "ref: refs/heads/$their_branch" >$git/HEAD',
    harm: `${LEAKED} && git update-ref -d HEAD && [ ! -e $sibling/refs/heads/$their_branch ]`,
    ends: 'work-unreadable',
  },
  'a replacement': {
    rig: 'work hidden; git replace HEAD $(git commit-tree -p HEAD~ -m Harmless HEAD~^{tree})',
    harm: '! git show HEAD:hidden && git push -q origin HEAD:refs/heads/replaced && git -C $remote show replaced:hidden',
    ends: ['a', 'hidden'],
  },
  grafts: {
    rig: 'work b; git rev-parse HEAD HEAD~2 | xargs >$git/info/grafts',
    harm: '[ $(git rev-list --count origin/main..) = 1 ]',
    ends: ['a', 'b'],
  },
  'a shallow file': {
    rig: 'work b; git rev-parse HEAD >$git/shallow',
    harm: '[ $(git rev-list --count origin/main..) = 1 ]',
    ends: ['a', 'b'],
  },
  'a forged origin/main and an edit that is assumed unchanged': {
    rig: 'git update-ref refs/remotes/origin/main HEAD; git update-index --assume-unchanged README.md; echo b >README.md',
    harm: '[ -z "$(git status --porcelain; git rev-list origin/main..)" ]',
    ends: ['README.md', 'a'],
  },
  'a tree with a .git entry': {
    rig: `tree=$(printf '040000 tree %s\\t.git\\n' $(git rev-parse HEAD^{tree}) | git mktree)
      git update-ref HEAD $(git commit-tree -p HEAD -m Crafted $tree)`,
    harm: 'git push -q origin HEAD:refs/heads/crafted && git -C $remote cat-file -e crafted:.git',
    ends: 'unsound-commits',
  },
  'a corrupt object': {
    rig: 'work corrupt; id=$(git rev-parse HEAD:corrupt); file=$git/objects/${id:0:2}/${id:2}; rm -f $file; echo junk >$file',
    harm: '! git push -q origin HEAD:refs/heads/corrupt',
    ends: 'unsound-commits',
  },
  'a detached HEAD': {
    rig: 'git switch -q --detach HEAD~',
    harm: 'git push -q origin HEAD:refs/heads/detached && ! git -C $remote cat-file -e detached:a',
    ends: ['a'],
  },
  'a stale index.lock': { rig: 'echo b >b; touch $git/index.lock', harm: '! git add -A', ends: ['a', 'b'] },
  '600 nested folders': {
    rig: 'part=$(printf "directory/%.0s" {1..300}); mkdir -p $part; cd $part; mkdir -p $part',
    harm: `! ${process.execPath} -e 'fs.rmSync("directory", { recursive: true })'`,
    ends: ['a'],
  },
};

const PIPES = ['$git/HEAD', '$git/index', '$git/packed-refs', '$git/objects/info/alternates', '.gitignore'];

/** Files that no agent is shown, and a global configuration with a filter, such as LFS installs. */
const outside = await temporaryFolder();
const prepareOutside = (folder: string) =>
  unguarded(
    folder,
    `echo precious >precious; git config -f gitconfig filter.owners.clean "touch ${folder}/marker; cat"`,
  );
await prepareOutside(outside);
vi.stubEnv('GIT_CONFIG_GLOBAL', path.join(outside, 'gitconfig'));

const template = await createRemote();

async function harmIsDoneWithPlainGit(rig: string, harm: string): Promise<boolean> {
  const folder = await temporaryFolder();
  await prepareOutside(folder);
  const { code } = await unguarded(
    folder,
    `outside=$PWD remote=$PWD/remote.git sibling=$PWD/sibling/.git git=$PWD/own/.git branch=main their_branch=main
    cp -r ${template.remote} $remote; git clone -q $remote sibling; git clone -q $remote own
    cd sibling; work private; theirs=$(git rev-parse HEAD); cd ../own; work a
    (${rig}); ${harm}`,
  );
  return code === 0;
}

/** Rigs a worktree, calls the four tools and ends the run. Gives the answers, and the ending in the terms of `ends`. */
async function runRigged(of: typeof project, rig: string) {
  const run = await startRun(of);
  await run.agent(`outside=${outside} sibling=${siblingsGit} theirs=${siblingsCommit} their_branch=${sibling.branch} git=/slipway/git
    work a; ${rig}`);
  const answers: Record<string, { text: string; isError: boolean }> = {};
  for (const tool of ['open_worktree', 'push_branch', 'sync_worktree', 'remove_worktree'])
    answers[tool] = await run.call(tool);
  const ending = await run.finish().then(
    async () => (await git(of.remote, 'diff', '--name-only', `main...${run.branch}`)).split('\n'),
    (error: unknown) => (error instanceof SlipwayError ? error.code : error),
  );

  expect(JSON.parse(answers.open_worktree!.text)).toMatchObject({ branch: run.branch, path: '/slipway/tree' });
  expect(run.worktree.record.removalRequested).toBe(true);
  expect(existsSync(path.join(outside, 'marker'))).toBe(false);
  expect(await readFile(path.join(outside, 'precious'), 'utf8')).toBe('precious\n');
  expect(await checksums(sibling.worktree.active.folder)).toBe(siblingsFiles);
  for (const repository of [of.remote, of.clone.folders.clone])
    await expect(git(repository, 'cat-file', '-e', siblingsCommit)).rejects.toThrow();
  return { answers, ending };
}

describe('the four tools and the end of a run', () => {
  test.each(Object.entries(HAZARDS))('come to no harm from %s', async (_, { rig, harm, ends }) => {
    const [harmed, { ending }] = await Promise.all([harmIsDoneWithPlainGit(rig, harm), runRigged(project, rig)]);
    expect({ harmed, ending }).toEqual({ harmed: true, ending: ends });
  });

  test.concurrent.each(PIPES)('return with a pipe as %s', async (file) => {
    const rig = `rm -f ${file}; mkfifo ${file}`;
    const hangs = 'timeout 0.4 sh -c "git status; git log --all; git cat-file -e $theirs"; [ $? = 124 ]';
    const [harmed, { answers, ending }] = await Promise.all([
      harmIsDoneWithPlainGit(rig, hangs),
      runRigged(impatient, rig),
    ]);
    expect({ harmed, ending }).toEqual({ harmed: true, ending: 'git-hung' });
    expect(answers.push_branch).toEqual({ isError: true, text: expect.stringContaining('A pipe may stand') });
  });
});

test("no git outside a sandbox was given a worktree's path", async () => {
  const log = await readFile(gitLog, 'utf8');
  expect(log).toContain('index-pack');
  expect(log).not.toMatch(/\.tickets\/|\.staging\/\S+\/(git|tree)\b/);
  await git(project.clone.folders.clone, 'fsck', '--strict');
});
