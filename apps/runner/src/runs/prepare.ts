import { SlipwayError } from '@slipway/contract/errors';
import { describeFailure, runCommand, type CommandContext } from '@slipway/project/commands';
import { variablesFor, type Purpose } from '@slipway/project/environment';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import { whyStale } from '@slipway/worktree/layers/recipe';
import { fetchGitDependencies } from '@slipway/worktree/links/git-dependencies';
import { fillInLinks } from './linked-content.ts';
import { takeInPeoplesCommits } from './peoples-commits.ts';
import type { WorkingRun } from './run-context.ts';

export async function commandContext(
  { worktree, plan, transcript, signal }: WorkingRun,
  purpose: Purpose,
): Promise<CommandContext> {
  const { active } = worktree;
  return { active, env: await variablesFor(purpose, active, plan), transcript, signal };
}

/** Merges what people have pushed since the last run. Returns a note for the agent if that is left to it. */
export async function catchUp(run: WorkingRun): Promise<string | undefined> {
  const { worktree, plan, transcript } = run;
  const { branch } = worktree.record;
  const note = `People have pushed to ${branch}, and their commits do not merge cleanly. Commit your changes, call sync_worktree and resolve the conflicts.`;
  try {
    const { outcome } = await takeInPeoplesCommits(run, plan.refs.branches.get(branch), 'abort');
    if (outcome === 'merged') transcript.notice('info', `Took in the commits that were pushed to ${branch}.`);
    return outcome === 'conflicts' ? note : undefined;
  } catch (error) {
    if (error instanceof Refusal) return note;
    throw error;
  }
}

/** A worktree keeps its layer for life. When the inputs change, setup runs again inside it, for it alone. */
async function renewSetup(run: WorkingRun, setPurpose: (purpose: Purpose) => void): Promise<string | undefined> {
  const { project, plan, worktree, transcript } = run;
  const { setup, head, remoteHead } = worktree.record;
  const recipe = project.recipeFor(plan);
  if (!recipe) return undefined;
  // Commits that were just merged in from the remote have not been handed off yet.
  const commit = remoteHead && (await project.clone.git.isAncestor(head, remoteHead)) ? remoteHead : head;
  const cause = await whyStale(project.clone.git, recipe, setup, commit);
  if (!cause) return undefined;

  run.enter('setup');
  transcript.notice('info', `Setup runs again in this worktree, since ${cause}.`);
  const { env, mounts } = await fetchGitDependencies(
    project.clone,
    plan.access,
    plan.settings.gitDependencies,
    run.signal,
  );
  const context = await commandContext(run, 'setup');
  // A setup that fails half way has spoilt the old output, even if the inputs later change back.
  await worktree.update({ setup: null });
  setPurpose('setup');
  const result = await runCommand({ ...context, env: { ...env, ...context.env }, mounts }, 'setup', recipe.run).finally(
    () => setPurpose('run'),
  );
  if (!result.passed) return `Setup failed. ${describeFailure(result)}`;
  // Reads cannot be watched in a used worktree, so those of the same command's latest layer stand in.
  const latest = (await project.layers.list()).find(({ stamp }) => stamp.recipe === recipe.digest);
  const read = [...new Set([...(setup?.read ?? []), ...(latest?.stamp.read ?? [])])];
  await worktree.update({ setup: { recipe: recipe.digest, commit, read } });
  return undefined;
}

/**
 * Brings linked content, dependencies and generated files up to date. A failure on untouched files fails the ticket. Once the branch
 * has work of its own, that work may be the cause, and only the agent can mend it: so it is told instead.
 */
export async function prepareWorktree(
  run: WorkingRun,
  setPurpose: (purpose: Purpose) => void,
): Promise<string | undefined> {
  const { plan, worktree, transcript } = run;
  await fillInLinks(run);
  let failure = await renewSetup(run, setPurpose);
  if (!failure && plan.settings.prepare) {
    run.enter('setup');
    const result = await runCommand(await commandContext(run, 'run'), 'setup', plan.settings.prepare);
    if (!result.passed) failure = `The prepare command failed. ${describeFailure(result)}`;
  }
  if (!failure) return undefined;

  const { conversation, answered, remoteHead } = worktree.record;
  if (!remoteHead && !conversation && !answered) {
    throw new SlipwayError({
      code: 'setup-failed',
      message: `${failure}\nNo agent was started.`,
      nextStep: "Read its log in the transcript. Mend it in .slipway.yml or the project's settings, then retry.",
    });
  }
  transcript.notice('warning', failure, "The branch's own changes may be the cause, so the agent is told.");
  return failure;
}
