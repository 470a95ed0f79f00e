import { SlipwayError } from '@slipway/contract/errors';
import { describeFailure, runCommand } from '@slipway/project/commands';
import { serveDoor } from '@slipway/project/door/serve-door';
import { denialReporter, learnProjectSecrets, networkRulesFor, variablesFor } from '@slipway/project/environment';
import { linkContext, type Plan } from '@slipway/project/plan';
import { withTimeLimit } from '@slipway/project/time-limits';
import { Transcript } from '@slipway/project/transcript';
import { shellQuote } from '@slipway/system/shell';
import { whyStale } from '@slipway/worktree/layers/recipe';
import { partsOf } from '@slipway/worktree/layout';
import { checkOutLinks } from '@slipway/worktree/links/check-out-links';
import { fetchLinks } from '@slipway/worktree/links/fetch-links';
import type { Worktree } from '@slipway/worktree/worktree';
import type { GuardProject } from './guard-project.ts';
import { realPathMounts, withRealHome } from './real-paths.ts';

interface Provisioning {
  project: GuardProject;
  plan: Plan;
  worktree: Worktree;
  atRealPaths: boolean;
}

/** Always in a sandbox, even for a worktree that will be used outside one. */
async function runInside({ project, plan, worktree, atRealPaths }: Provisioning, command: string): Promise<void> {
  const { machine, log, signal: cancelled } = project.guard;
  const { active } = worktree;
  const transcript = new Transcript(learnProjectSecrets(plan.access), (events) => events.forEach(log));
  const usual = await variablesFor('setup', active, plan);
  const [env, mounts] = atRealPaths ? [withRealHome(active, usual), realPathMounts(active)] : [usual, []];
  const script = atRealPaths ? `cd ${shellQuote(partsOf(active.folder).tree)}; ${command}` : command;
  const stopServing = serveDoor(await active.keeper.door(), {
    rules: () => networkRulesFor('setup', machine, plan),
    onDenial: denialReporter(log),
  });
  const result = await withTimeLimit(plan.settings.limits.minutes, cancelled, (signal) =>
    runCommand({ active, env, mounts, transcript, signal }, 'setup', script),
  ).finally(stopServing);
  if (result.passed) return;
  const name = worktree.record.key;
  throw new SlipwayError({
    code: 'setup-failed',
    message: `The worktree ${name} is not ready. ${describeFailure({ ...result, command })}`,
    nextStep: `Mend that, then run \`slipway guard open ${name}\` again. With \`--no-setup\` it opens as it is.`,
  });
}

export async function fillInLinks({ project, plan, worktree }: Provisioning): Promise<void> {
  const { signal } = project.guard;
  const links = await fetchLinks(linkContext(project.clone, plan, signal), [worktree.record.start]);
  await checkOutLinks(worktree.active, links, signal);
}

/** Runs what the layer has not done for this worktree: setup once more, and the `prepare` command. */
export async function finishSetup(provisioning: Provisioning): Promise<void> {
  const { project, plan, worktree } = provisioning;
  const { setup, start } = worktree.record;
  const recipe = project.recipeFor(plan);
  const cause = recipe && (await whyStale(project.clone.git, recipe, setup, start));
  if (recipe && cause) {
    if (setup) project.guard.log({ type: 'notice', level: 'info', text: `Setup runs again, since ${cause}.` });
    await worktree.update({ setup: null });
    await runInside(provisioning, recipe.run);
    await worktree.update({ setup: { recipe: recipe.digest, commit: start, read: [] } });
  }
  if (plan.settings.prepare) await runInside(provisioning, plan.settings.prepare);
}
