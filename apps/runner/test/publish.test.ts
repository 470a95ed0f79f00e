import { commitFiles, createRemote, git, temporaryFolder, type Files } from '@slipway/testkit/repositories';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { openTestProject } from '../../../packages/worktree/test/test-project.ts';
import { Cancelled } from '../src/runs/stop-reasons.ts';
import { startRun, type TestRun } from './working-run.ts';

const WORKFLOW = '.github/workflows/ci.yml';
const project = await openTestProject({ files: { 'README.md': '# Example\n', [WORKFLOW]: 'first\n' } });
afterAll(() => project.close());

const tipOf = ({ branch }: TestRun) =>
  git(project.remote, 'for-each-ref', '--format=%(objectname)', `refs/heads/${branch}`);
const subjectsOn = async ({ branch }: TestRun) =>
  (await git(project.remote, 'log', '--no-merges', '--format=%s', `main..${branch}`)).split('\n').sort();
const pushed = { isError: false, text: expect.stringMatching(/^Pushed/) };
const failed = (text: string) => ({ isError: true, text: expect.stringContaining(text) });

async function runThatPushed(script = 'work a'): Promise<TestRun> {
  await project.fetch();
  const run = await startRun(project);
  await run.agent(script);
  expect(await run.call('push_branch')).toEqual(pushed);
  return run;
}

/** A person goes `back` commits on the ticket's branch, commits any files, and pushes that by force. */
async function personPushes({ branch }: TestRun, files: Files | null, back = 0): Promise<string> {
  const checkout = await temporaryFolder();
  await git(checkout, 'clone', '--quiet', '--branch', branch, project.remote, '.');
  await git(checkout, 'reset', '--hard', `HEAD~${back}`);
  if (files) await commitFiles(checkout, files, 'theirs');
  await git(checkout, 'push', '--force');
  return tipOf({ branch } as TestRun);
}

describe("people's pushes", () => {
  test('are merged, and never overwritten', async () => {
    const run = await runThatPushed();
    const theirs = await personPushes(run, { theirs: 'theirs' });
    await run.agent('work b');
    expect(await run.call('push_branch')).toEqual(failed('Call sync_worktree'));
    expect(await tipOf(run)).toBe(theirs);
    expect((await run.call('sync_worktree')).text).toContain(`Merged origin/${run.branch}`);
    expect(await run.call('push_branch')).toEqual(pushed);
    expect(await subjectsOn(run)).toEqual(['a', 'b', 'theirs']);
  });

  test('that conflict are left to the agent', async () => {
    const run = await runThatPushed();
    await personPushes(run, { a: 'theirs' });
    await run.agent('work a ours');
    expect((await run.call('sync_worktree')).text).toContain('left conflicts in a.');
    expect(await run.call('sync_worktree')).toEqual(failed('still under way'));
    await run.agent('echo both >a; git add a');
    expect(await run.finish()).toEqual({ kind: 'pushed' });
    expect(await git(project.remote, 'show', `${run.branch}:a`)).toBe('both');
  });

  test('survive an agent that resets them away', async () => {
    const run = await runThatPushed();
    const theirs = await personPushes(run, { theirs: 'theirs' });
    await run.call('sync_worktree');
    await run.agent('git reset -q --hard origin/main; work b');
    await expect(run.finish()).rejects.toMatchObject({
      code: 'work-dropped',
      nextStep: expect.stringContaining(theirs),
    });
    await run.agent(`git merge -q --no-edit ${theirs}`);
    expect(await run.finish()).toEqual({ kind: 'pushed' });
    expect(await git(project.remote, 'show', `${run.branch}:theirs`)).toBe('theirs');
  });

  test.each([
    ['rewritten', { theirs: 'theirs' }, ['a', 'b', 'theirs']],
    ['set back', null, ['a', 'b']],
  ])('a branch that was %s waits for a person, and does not get the old commits again', async (_, files, subjects) => {
    const run = await runThatPushed('work a; work unwanted');
    const theirs = await personPushes(run, files, 1);
    await run.agent('work b');
    expect([await run.finish(), await tipOf(run)]).toEqual([{ kind: 'moved' }, theirs]);
    expect(await run.call('sync_worktree')).toEqual(failed('A person has rewritten'));
    const old = await run.agent(`git merge -q --no-edit ${theirs}; git rev-parse HEAD`);
    expect([await run.finish(), await tipOf(run)]).toEqual([{ kind: 'moved' }, theirs]);

    await run.goOnFrom(theirs);
    await expect(run.finish()).rejects.toMatchObject({ code: 'history-restored' });
    expect((await run.call('sync_worktree')).isError).toBe(false);
    expect(await run.finish()).toEqual({ kind: 'pushed' });
    expect(await subjectsOn(run)).toEqual(subjects);
    await run.agent(`git merge -q --no-edit ${old}`);
    await expect(run.finish()).rejects.toMatchObject({ code: 'history-restored' });
  });

  test('work that conflicts with a rewritten branch is mended as the refusal says', async () => {
    const run = await runThatPushed('work a; work unwanted');
    await run.goOnFrom(await personPushes(run, { b: 'theirs' }, 1));
    await run.agent('work b ours');
    const [, rebase] = /`(git rebase .*)`/.exec((await run.call('sync_worktree')).text) ?? [];
    await run.agent(`${rebase} -X theirs`);
    expect(await run.call('push_branch')).toEqual(pushed);
    expect(await subjectsOn(run)).toEqual(['a', 'b', 'theirs']);
  });

  test('a branch that was deleted is made again', async () => {
    const run = await runThatPushed();
    await git(project.remote, 'branch', '-D', run.branch);
    await run.call('sync_worktree');
    await run.agent('work b');
    expect(await run.finish()).toEqual({ kind: 'pushed' });
    expect(await subjectsOn(run)).toEqual(['a', 'b']);
  });
});

test("an agent's rewrite of what it pushed goes on top, unforced", async () => {
  const run = await runThatPushed();
  const before = await tipOf(run);
  await run.agent('git reset -q --hard origin/main; work b');
  expect(await run.finish()).toEqual({ kind: 'pushed' });
  await git(project.remote, 'merge-base', '--is-ancestor', before, run.branch);
  expect(await git(project.remote, 'diff', '--name-only', `main...${run.branch}`)).toBe('b');
  expect(run.events).toContainEqual(expect.objectContaining({ text: expect.stringContaining('never forced') }));
});

test("the pushed commit is the checked one while the agent keeps committing, and only the ticket's branch moves", async () => {
  const run = await startRun(project);
  const otherRefs = () =>
    git(project.remote, 'for-each-ref').then((refs) => refs.split('\n').filter((ref) => !ref.endsWith(run.branch)));
  const before = await otherRefs();
  const checked = await run.agent('work a; git tag -am v1 v1; git branch main; git rev-parse HEAD');
  run.server.onHeartbeat = () => run.agent(`work ${WORKFLOW} unchecked`);
  expect((await run.call('push_branch')).text).toContain(checked);
  expect([await tipOf(run), await otherRefs()]).toEqual([checked, before]);
  expect(await run.agent('git rev-parse HEAD')).not.toBe(checked);
});

test('a run whose lease is stale cannot push', async () => {
  const run = await startRun(project);
  await run.agent('work a');
  run.server.lease = 'lost';
  expect(await run.call('push_branch')).toEqual(failed('may not push'));
  run.server.lease = 'cancelled';
  await expect(run.finish()).rejects.toBeInstanceOf(Cancelled);
  expect(await tipOf(run)).toBe('');
  run.server.lease = 'held';
  expect(await run.call('push_branch')).toEqual(pushed);
});

test('a push waits, and says why, while a person has the branch checked out in the remote', async () => {
  const origin = await createRemote();
  const { checkout } = origin;
  await git(checkout, 'config', 'receive.denyCurrentBranch', 'updateInstead');
  const local = await openTestProject({ origin: { ...origin, remote: checkout } });
  onTestFinished(() => local.close());
  const run = await startRun(local);
  await git(checkout, 'switch', '--create', run.branch);
  await run.agent('work a');
  expect((await run.call('push_branch')).text).toContain('is checked out');

  const finishing = run.finish();
  await expect.poll(() => run.server.updates).toMatchObject([{ waiting: { code: 'branch-checked-out' } }]);
  expect(await git(checkout, 'ls-files')).toBe('README.md');
  await git(checkout, 'switch', 'main');
  expect(await finishing).toEqual({ kind: 'pushed' });
  expect(run.server.updates.at(-1)).toMatchObject({ waiting: null });
  expect(await git(checkout, 'show', `${run.branch}:a`)).toBe('a');
});

describe('approval', () => {
  /** Finishes the run, which must stop for approval, and gives that. Returns the findings' paths. */
  async function approve(run: TestRun) {
    const before = await tipOf(run);
    const outcome = await run.finish();
    if (outcome.kind !== 'needs-approval') return expect.unreachable(`It was ${outcome.kind}.`);
    expect(await tipOf(run)).toBe(before);
    run.server.approved.push(...outcome.findings.map(({ fingerprint }) => fingerprint));
    return outcome.findings.map(({ path }) => path);
  }

  test('binds to the contents of protected files', async () => {
    const run = await startRun(project);
    await run.agent(`work ${WORKFLOW} second; work .slipway.yml; work a`);
    expect((await run.call('push_branch')).text).toContain('a person must approve');
    expect(await approve(run)).toEqual([WORKFLOW, '.slipway.yml']);
    await run.agent(`work ${WORKFLOW} third`);
    expect(await approve(run)).toEqual([WORKFLOW]);
    await run.agent('work b');
    expect(await run.finish()).toEqual({ kind: 'pushed' });
    await run.agent(`git mv ${WORKFLOW} elsewhere.yml`);
    expect(await approve(run)).toEqual([WORKFLOW]);
  });

  test('is not needed for what the target or a person changed', async () => {
    const run = await runThatPushed();
    await project.push({ [WORKFLOW]: 'from the target\n' });
    await personPushes(run, { '.slipway.yml': 'checks: []\n' });
    await run.call('sync_worktree');
    expect(await run.finish()).toEqual({ kind: 'pushed' });
    expect(await git(project.remote, 'show', `${run.branch}:${WORKFLOW}`)).toBe('from the target');
  });

  test('is needed to bring back an old workflow by starting from an old commit', async () => {
    await project.push({ [WORKFLOW]: 'mended\n' });
    await project.fetch();
    const run = await startRun(project);
    await run.agent('git reset -q --hard HEAD~; work a');
    expect(await approve(run)).toEqual([WORKFLOW]);
  });

  test('every-push asks for each new commit', async () => {
    const run = await startRun(project, { approval: 'every-push' });
    for (const file of ['a', 'b']) {
      await run.agent(`work ${file}`);
      expect(await approve(run)).toEqual([null]);
      expect(await run.finish()).toEqual({ kind: 'pushed' });
    }
  });
});
