import { runCommand } from '@slipway/project/commands';
import { commandContext } from '../prepare.ts';
import type { WorkingRun } from '../run-context.ts';

const UNDO_CHANGES = 'git checkout -q HEAD -- . && git clean -fdq';

/** Runs every check, so that one round can mend them all. `prepare` comes first. Resolves to whether all passed. */
export async function checksStep(run: WorkingRun, prepare?: () => Promise<unknown>): Promise<boolean> {
  const { plan, progress, worktree, secrets, signal } = run;
  progress.checks = [];
  if (plan.settings.checks.length === 0) return true;
  const visitsBefore = worktree.visits;
  const wasAlone = worktree.users === 1;
  await prepare?.();
  run.enter('checks');
  for (const check of plan.settings.checks) {
    const result = await runCommand(await commandContext(run, 'run'), 'check', check);
    progress.checks.push({ ...result, command: secrets.mask(check) });
  }
  // All work was committed before, so what has changed since is the checks' doing, and would otherwise be taken for
  // the agent's in the next round. Unless a person has had a shell here meanwhile.
  if (wasAlone && worktree.visits === visitsBefore) await worktree.active.attempt(UNDO_CHANGES, [], { signal });
  progress.stepFailed = progress.checks.some(({ passed }) => !passed);
  return !progress.stepFailed;
}
