import { SlipwayError } from '@slipway/contract/errors';
import type { RunEvent } from '@slipway/contract/events';
import type { Surroundings } from '@slipway/worktree/active-worktree';
import { abandonDraft, checkOut, createDraft, discardDraft, writeRefs, type Author } from '@slipway/worktree/create';
import { harvestLayer } from '@slipway/worktree/layers/build';
import type { Layer } from '@slipway/worktree/layers/layer';
import type { Recipe } from '@slipway/worktree/layers/recipe';
import { checkOutLinks, registerSubmodules } from '@slipway/worktree/links/check-out-links';
import { fetchLinks } from '@slipway/worktree/links/fetch-links';
import { fetchGitDependencies } from '@slipway/worktree/links/git-dependencies';
import { describeFailure, runCommand } from './commands.ts';
import { serveDoor } from './door/serve-door.ts';
import { denialReporter, learnProjectSecrets, networkRulesFor, variablesFor } from './environment.ts';
import type { Machine } from './machine.ts';
import { linkContext, type Plan } from './plan.ts';
import { withTimeLimit } from './time-limits.ts';
import { Transcript } from './transcript.ts';

export interface LayerOrder {
  machine: Machine;
  surroundings: Surroundings;
  author: Author;
  plan: Plan;
  recipe: Recipe;
}

/** Runs setup on the target branch, in a sandbox and a repository of its own. A failure leaves no layer. */
export async function buildLayer(
  order: LayerOrder,
  log: (event: RunEvent) => void,
  cancelled: AbortSignal,
): Promise<Layer> {
  const { machine, surroundings, author, plan, recipe } = order;
  const { access, refs, projectTarget: target, settings } = plan;
  const secrets = learnProjectSecrets(access);
  const transcript = new Transcript(secrets, (events) => events.forEach(log));
  const emit = (event: RunEvent): void => transcript.emit(event);
  emit({ type: 'phase', phase: 'setup' });
  emit({ type: 'notice', level: 'info', text: `Building a layer, which later tickets will share: ${recipe.run}` });

  return withTimeLimit(settings.limits.minutes, cancelled, async (signal) => {
    const links = await fetchLinks(linkContext(surroundings.clone, plan, signal), [target]);
    const dependencies = await fetchGitDependencies(surroundings.clone, access, settings.gitDependencies, signal);
    const draft = await createDraft(surroundings, { author, layer: null, disposable: true, signal });
    let stopServing: (() => void) | undefined;
    try {
      draft.keeper.limit(settings.limits);
      const [door] = await Promise.all([draft.keeper.door(), checkOut(draft, target, { signal })]);
      writeRefs(draft, {
        branch: access.target,
        commit: target,
        remoteBranches: new Map([[access.target, target]]),
        tags: refs.tags,
      });
      registerSubmodules(draft, links);
      await checkOutLinks(draft, links, signal);
      stopServing = serveDoor(door, {
        rules: () => networkRulesFor('layer', machine, plan),
        onDenial: denialReporter(emit),
      });

      const env = { ...dependencies.env, ...(await variablesFor('layer', draft, plan)) };
      const result = await runCommand(
        { active: draft, env, mounts: dependencies.mounts, transcript, signal },
        'setup',
        recipe.run,
      );
      if (!result.passed) {
        throw new SlipwayError({
          code: 'setup-failed',
          message: `Setup failed, so no agent was started. ${describeFailure(result)}`,
          nextStep:
            "Read its log in the transcript. Mend it, or change `setup` in .slipway.yml or the project's settings, then retry.",
        });
      }
      const layer = await harvestLayer(draft, { recipe, commit: target, secrets, log: emit, signal });
      await discardDraft(draft);
      return layer;
    } catch (error) {
      return await abandonDraft(draft, error, signal);
    } finally {
      stopServing?.();
    }
  });
}
