import fc from 'fast-check';
import { afterAll, expect, test } from 'vitest';
import { asAgent, attemptAsAgent, neverAborted, openTestProject } from '../../test/test-project.ts';
import type { Worktree } from '../worktree.ts';
import { collectAllWork, collectCommittedWork } from './collect.ts';
import { Refusal } from './refusal.ts';

const project = await openTestProject();
await project.push({ 'second.txt': 'second\n' });
await project.fetch();
afterAll(() => project.close());

const act = (worktree: Worktree, script: string, run = asAgent as typeof asAgent | typeof attemptAsAgent) =>
  run(
    worktree,
    `branch=${worktree.record.branch}; work() { echo "\${2:-$1}" >$1; git add $1; git commit -qm $1; }\n${script}`,
  );

async function collectAfter(script: string) {
  const worktree = await project.addWorktree();
  await act(worktree, script);
  return { worktree, collecting: collectAllWork(worktree, '# Do the ticket', neverAborted) };
}

/** The files in which the commit differs from the base, once it is known to be the checked-out ticket's branch. */
async function filesOf(worktree: Worktree, head: string): Promise<string[]> {
  const { branch, base } = worktree.record;
  const script = `git rev-parse HEAD; git symbolic-ref --short HEAD; git status --porcelain; git diff --name-only ${base} HEAD --`;
  const [commit, checkedOut, ...files] = (await asAgent(worktree, script)).split('\n');
  expect([commit, checkedOut]).toEqual([head, branch]);
  return files;
}

test.concurrent.each<[string, string, string[], RegExp?]>([
  ['nothing', 'true', []],
  ['commits and uncommitted files', 'work a; echo b >b; rm README.md', ['README.md', 'a', 'b']],
  ['a file named HEAD', 'echo a >HEAD', ['HEAD']],
  ['a detached HEAD', 'git switch -q --detach; work a; echo b >b', ['a', 'b']],
  ['another branch', 'git switch -qc other; work a', ['a']],
  ['a local target branch', 'git switch -qc main origin/main; work a', ['a']],
  ['another branch, then back', 'git switch -qc other; work a; git switch -q $branch', ['a']],
  ['both branches', 'git branch other; work a; git switch -q other; work b', ['a', 'b']],
  ['a look at an old commit', 'work a; git switch -q --detach HEAD~2', ['a']],
  ['a deleted branch', 'git switch -q --detach; git update-ref -d refs/heads/$branch; work a', ['a']],
  ['a deleted branch under HEAD', 'git update-ref -d HEAD; echo a >a', ['a']],
  ['an orphan branch with no commit', 'git checkout -q --orphan other; echo a >a', ['a']],
  [
    'a forged upstream',
    'work a; git switch -q --detach HEAD~; work b; git update-ref refs/remotes/origin/main HEAD',
    ['a', 'b'],
  ],
  [
    'an edit that is assumed unchanged',
    'git update-index --assume-unchanged README.md; echo x >README.md',
    ['README.md'],
  ],
  ['an edit that is skipped', 'git update-index --skip-worktree README.md; echo x >README.md', ['README.md']],
  ['stale locks', 'work a; echo b >b; touch ../git/{index,HEAD,refs/heads/$branch}.lock', ['a', 'b']],
  [
    'a merge that lacks its commit',
    'git switch -qc other; work a; git switch -q $branch; git merge --no-ff --no-commit other',
    ['a'],
  ],
  ['a side branch', 'git switch -qc spike; work a; git switch -q $branch; work b', ['b'], /^the branch spike$/],
  ['a stash', 'echo a >a; git stash -qu', [], /^a stash$/],
  [
    'an abandoned detached commit',
    'git switch -q --detach; work a; git switch -q $branch; work b',
    ['b'],
    /^the commit/,
  ],
  ['a reset of all its work', 'work a; git reset -q --hard HEAD~', [], /^the commit/],
  ['an amended commit', 'work a; echo b >b; git add b; git commit -q --amend -m both', ['a', 'b']],
])('after %s the work is on the branch', async (_, script, files, left = /^$/) => {
  const { worktree, collecting } = await collectAfter(script);
  const work = await collecting;
  expect(await filesOf(worktree, work.head)).toEqual(files);
  expect(work.left.join()).toMatch(left);
});

const CONFLICTING = 'git branch other; work a ours; git switch -q other; work a theirs';

test.concurrent.each([
  ['work-diverged', CONFLICTING],
  ['work-diverged', 'git checkout -q --orphan other; work a'],
  ['work-unfinished', `${CONFLICTING}; git merge $branch || true`],
  ['work-unfinished', `${CONFLICTING}; git rebase $branch || true`],
  ['work-scattered', 'git switch -qc one; work a; git switch -qc two $branch; work b; git switch -q $branch'],
  ['work-unreadable', 'git init -q nested; echo a >nested/a'],
])('%s is refused, and the files stay: %s', async (code, script) => {
  const { worktree, collecting } = await collectAfter(`${script}; echo kept | tee kept >../git/info/exclude`);
  await expect(collecting).rejects.toMatchObject({ name: 'Refusal', code });
  expect(await asAgent(worktree, 'cat kept')).toBe('kept');
});

test("what was left uncommitted gets the ticket's message and the owner's name", async () => {
  const { worktree, collecting } = await collectAfter('echo a >a');
  await collecting;
  expect(await asAgent(worktree, "git log -1 --format='%an: %s'")).toBe('Test Agent: # Do the ticket');
});

test('an agent that is at work keeps its files and its HEAD', async () => {
  const worktree = await project.addWorktree();
  await act(worktree, 'work a; echo b >b');
  expect(await collectCommittedWork(worktree, neverAborted)).toMatchObject({ uncommitted: ['b'] });
  expect(await asAgent(worktree, 'git status --porcelain; git switch -q --detach')).toBe('?? b');
  await expect(collectCommittedWork(worktree, neverAborted)).rejects.toMatchObject({ code: 'work-off-branch' });
});

// `@` becomes a name of its own in each step. None of these throws work away on purpose.
const ACTIONS = [
  'work file-@',
  'work file-@',
  'echo @ >file-@',
  'git switch -qc side-@',
  'git switch -qc side-@ origin/main',
  'git switch -q --detach',
  'git switch -q --detach HEAD~',
  'git switch -q $branch',
  'git switch -q -',
  'git stash -qu',
  'git merge -q --no-edit $branch',
  'git rebase -q $branch',
  'git commit -q --amend -m amended-@',
  'git reset -q --soft origin/main',
  'git update-ref refs/remotes/origin/forged HEAD',
  'git tag tag-@',
  'git pack-refs --all',
];

test('whatever the agent does with git, each file reaches the branch or is in a place that is named', async () => {
  const scripts = fc.array(fc.constantFrom(...ACTIONS), { minLength: 3, maxLength: 10, size: 'max' });
  const property = fc.asyncProperty(scripts, async (actions) => {
    const steps = actions.map((action, index) => action.replaceAll('@', String(index)));
    const worktree = await project.addWorktree();
    await act(worktree, `set +e\n${steps.join('\n')}`, attemptAsAgent);
    const work = await collectAllWork(worktree, 'Do the ticket', neverAborted).catch((error: unknown) => {
      if (error instanceof Refusal && error.code !== 'work-unreadable') return undefined;
      throw error;
    });
    if (work) {
      const places = work.left.map((place) =>
        place === 'a stash' ? '$(git stash list --format=%H)' : place.split(' ').at(-1),
      );
      const elsewhere = places.length > 0 ? await asAgent(worktree, `git rev-list --objects ${places.join(' ')}`) : '';
      const found = [...(await filesOf(worktree, work.head)), ...(elsewhere.match(/file-\d+/g) ?? [])];
      expect(found).toEqual(expect.arrayContaining(steps.join().match(/file-\d+/g) ?? []));
    }
    await project.worktrees.release(worktree);
  });
  await fc.assert(property, { seed: 3, numRuns: 30, endOnFailure: true });
}, 180_000);
