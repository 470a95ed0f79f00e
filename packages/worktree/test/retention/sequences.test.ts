// RETENTION_SEQUENCES sets how many sequences run, and RETENTION_SEED which.
import { existsSync, renameSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { commit, openFixture, readWork, type Fixture } from './fixture.ts';
import { watchSteps } from './steps.ts';

const SEQUENCES = Number(process.env.RETENTION_SEQUENCES ?? 12);
const SEED = Number(process.env.RETENTION_SEED ?? 5);
const SEQUENCES_PER_PROJECT = 25;

const MESS = {
  edit: 'echo $RANDOM >> README.md',
  hide: 'git update-index --assume-unchanged src/main.txt; echo $RANDOM >> src/main.txt',
  create: 'echo $RANDOM > new$RANDOM; echo "new*" > ../git/info/exclude',
  stash:
    'git stash store -m kept $(git commit-tree HEAD^{tree} -p HEAD -p $(git commit-tree HEAD^{tree} -m index) -m $RANDOM)',
  branch: 'git branch -f spike $(git commit-tree HEAD^{tree} -p HEAD -m $RANDOM)',
};

const weighted = <const Value>(weight: number, ...values: Value[]) => ({
  weight,
  arbitrary: fc.constantFrom(...values),
});
const action = fc.oneof(
  weighted(2, 'edit', 'hide', 'create', 'stash', 'branch'),
  weighted(1, 'clean', 'build'),
  weighted(2, 'commit'),
  weighted(2, 'push'),
  weighted(4, 'merge', 'squash', 'rebase'),
  weighted(3, 'delete-branch'),
  weighted(1, 'outage', 'reopen'),
  weighted(2, 'sweep', 'discard'),
  {
    weight: 2,
    arbitrary: fc.record({ kill: fc.constantFrom('sweep', 'discard'), atStep: fc.integer({ min: 1, max: 24 }) }),
  },
);
type Action = typeof action extends fc.Arbitrary<infer Value> ? Value : never;

const seen = { sequences: 0, swept: 0, held: 0, discarded: 0, killed: 0 };

/** From that step on nothing reaches the disk, as after a kill. */
async function dying(atStep: number, task: () => Promise<unknown>): Promise<void> {
  let step = 0;
  const revive = watchSteps(() => {
    if (++step >= atStep) throw new Error('Killed');
  });
  await task().catch(() => {});
  revive();
  if (step >= atStep) seen.killed++;
}

async function play(project: Fixture, actions: Action[]): Promise<void> {
  await project.fetch();
  const key = await project.leave();
  const folder = project.folderOf(key);
  // Counts of the branch's commits, which are only ever added to.
  const model = { commits: 0, pushed: 0, merged: 0, hasBranch: false, isMessy: false, isOpen: false, isDown: false };
  const setDown = (isDown: boolean) => {
    const away = `${project.remote}.away`;
    if (isDown !== model.isDown) renameSync(isDown ? project.remote : away, isDown ? away : project.remote);
    model.isDown = isDown;
  };

  /** Says whether the worktree went. Either way, it is as it was afterwards. */
  async function attempt(task: () => Promise<unknown>): Promise<boolean> {
    const work = readWork(folder);
    project.tickets.set(key, { endedAt: model.isOpen ? null : 0 });
    await task();
    const isGone = !existsSync(folder);
    if (isGone) await project.retention.restore(key);
    expect(readWork(folder)).toEqual(work);
    return isGone;
  }
  const mayGo = () =>
    !model.isMessy &&
    !model.isOpen &&
    !model.isDown &&
    model.commits <= (model.hasBranch ? model.pushed : model.merged);

  async function step(next: Action): Promise<void> {
    if (typeof next === 'object') {
      const task = next.kill === 'sweep' ? () => project.sweep() : () => project.discard(key);
      const isGone = await attempt(() => dying(next.atStep, task));
      if (isGone && next.kill === 'sweep') expect(mayGo()).toBe(true);
    } else if (next === 'sweep') {
      const isGone = await attempt(() => project.sweep());
      expect(isGone).toBe(mayGo());
      seen[isGone ? 'swept' : 'held']++;
    } else if (next === 'discard') {
      expect(await attempt(() => project.discard(key))).toBe(true);
      seen.discarded++;
    } else if (next === 'commit') {
      await project.run(key, commit(`${key}-${++model.commits}`));
    } else if (next === 'push') {
      if (model.commits === 0) await step('commit');
      if (model.isDown) return;
      await project.pushWork(key);
      Object.assign(model, { pushed: model.commits, hasBranch: true });
    } else if (next === 'merge' || next === 'squash' || next === 'rebase') {
      setDown(false);
      if (!model.hasBranch) await step('push');
      if (model.merged < model.pushed) await project.merge(key, next);
      model.merged = model.pushed;
    } else if (next === 'delete-branch') {
      setDown(false);
      await project.deleteBranch(key);
      model.hasBranch = false;
    } else if (next === 'outage') {
      setDown(!model.isDown);
    } else if (next === 'reopen') {
      model.isOpen = !model.isOpen;
    } else if (next === 'build') {
      await project.run(key, 'mkdir -p build; echo $RANDOM > build/out');
    } else if (next === 'clean') {
      const script = 'git update-index --no-assume-unchanged src/main.txt; git checkout -q .; git clean -qfx';
      await project.run(key, `${script}; git stash clear; git update-ref -d refs/heads/spike`);
      model.isMessy = false;
    } else {
      await project.run(key, MESS[next]);
      model.isMessy = true;
    }
  }

  try {
    for (const next of actions) await step(next);
    if (model.isDown || model.isOpen) await step('sweep');
    setDown(false);
    model.isOpen = false;
    await step('sweep');
  } finally {
    setDown(false);
    if (existsSync(folder)) renameSync(folder, `${project.home}/${key}`);
  }
}

test('no sequence loses work, and none keeps a worktree that may go', { timeout: SEQUENCES * 60_000 }, async () => {
  let project = await openFixture();
  const property = fc.asyncProperty(fc.array(action, { minLength: 2, maxLength: 10, size: 'max' }), async (actions) => {
    await play(project, actions);
    seen.sequences++;
    if (process.env.RETENTION_SEQUENCES) console.log(JSON.stringify(seen));
    if (seen.sequences % SEQUENCES_PER_PROJECT > 0) return;
    await project.close();
    project = await openFixture();
  });
  await fc.assert(property, { seed: SEED, numRuns: SEQUENCES }).finally(() => project.close());
  expect(Math.min(seen.swept, seen.held, seen.killed)).toBeGreaterThan(0);
});
