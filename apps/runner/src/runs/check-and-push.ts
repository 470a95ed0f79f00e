import type { Outcome } from '@slipway/contract/runner-protocol';
import { changedFiles, commitSubjects } from '@slipway/worktree/clone/changes';
import { collectAllWork } from '@slipway/worktree/hand-off/collect';
import { takeInRemoteHead } from '@slipway/worktree/sync';
import { runCommand } from './commands.ts';
import { fillInLinks } from './linked-content.ts';
import { commandContext } from './prepare.ts';
import { commitMessageFor } from './prompt.ts';
import { branchMoved, pushWhenFree, takeWork, type HandedOff } from './publish.ts';
import type { WorkingRun } from './run-context.ts';

/** How often a branch that moved is merged and pushed again. */
const PUSH_ROUNDS = 3;

type Without<Union, Keys extends PropertyKey> = Union extends unknown ? Omit<Union, Keys> : never;
export type Ending = Without<Outcome, 'costUsd' | 'answer' | 'checks'>;

const UNDO_CHANGES = 'git checkout -q HEAD -- . && git clean -fdq';

async function runChecks(run: WorkingRun): Promise<void> {
  const { plan, progress, worktree, signal } = run;
  progress.checks = [];
  if (plan.settings.checks.length === 0) return;
  run.enter('checks');
  const visitsBefore = worktree.visits;
  const wasAlone = worktree.users === 1;
  for (const check of plan.settings.checks) {
    progress.checks.push(await runCommand(await commandContext(run, 'run'), 'check', check));
  }
  // All work was committed before, so what has changed since is the checks' doing, and would otherwise be taken for
  // the agent's in the next run. Unless a person has had a shell here meanwhile.
  if (wasAlone && worktree.visits === visitsBefore) await worktree.active.attempt(UNDO_CHANGES, [], { signal });
}

/** From the agent's answer to a pushed branch. Throws a Refusal for work that the agent could mend. */
export async function checkAndPush(run: WorkingRun): Promise<Ending> {
  const { assignment, worktree, project, signal } = run;
  const { clone } = project;
  const { branch, start } = worktree.record;
  const handOffAll = async (): Promise<HandedOff> => {
    run.enter('hand-off');
    const collected = await collectAllWork(worktree, commitMessageFor(assignment.ticket), signal);
    run.progress.hasLeftovers = collected.left.length > 0;
    return takeWork(run, collected);
  };

  let work = await handOffAll();
  const { reviewedHead } = assignment.ticket;
  // A ticket that has moved may start from its last runner's push, which no pull request describes yet.
  const startsPushed = assignment.firstRunId !== run.lease.runId && worktree.record.remoteHead !== null;
  if (work.head === (reviewedHead ?? (startsPushed ? null : start)) || work.head === work.fork)
    return { kind: 'unchanged' };
  if (!reviewedHead && (await changedFiles(clone, work.fork, work.head)).length === 0) return { kind: 'unchanged' };

  await runChecks(run);

  for (let round = 0; round < PUSH_ROUNDS; round++) {
    run.enter('push');
    const outcome = await pushWhenFree(run, work);
    if (outcome.kind === 'needs-approval') return outcome;
    if (outcome.kind === 'pushed') {
      const [commits, files] = await Promise.all([
        commitSubjects(clone, work.fork, work.head),
        changedFiles(clone, work.fork, work.head),
      ]);
      return { kind: 'pushed', head: work.head, commits, files };
    }
    const { branches } = await clone.fetch(project.access, undefined, signal);
    const merge = await takeInRemoteHead(worktree, branches.get(branch), { onConflict: 'abort', signal });
    if (merge.outcome === 'conflicts') throw branchMoved(branch, merge.conflicts);
    await fillInLinks(run);
    work = await handOffAll();
  }
  throw branchMoved(branch);
}
