import type { RunEvent } from '@slipway/contract/events';
import type { ProjectAccess } from '@slipway/contract/runner-protocol';
import type { LayerMethod } from '@slipway/contract/work';
import { once } from '@slipway/system/tasks';
import type { Surroundings } from '@slipway/worktree/active-worktree';
import type { Clone } from '@slipway/worktree/clone/clone';
import { findAuthor, type DraftOptions } from '@slipway/worktree/create';
import { Layers } from '@slipway/worktree/layers/layers';
import { probeLayerMethod } from '@slipway/worktree/layers/probe';
import { recipeOf, type Recipe } from '@slipway/worktree/layers/recipe';
import { newStagingPath } from '@slipway/worktree/layout';
import { Worktrees } from '@slipway/worktree/worktrees';
import { buildLayer } from './build-layer.ts';
import type { Machine } from './machine.ts';
import { readPlan, type Plan } from './plan.ts';

export type LayerChoice = DraftOptions['layer'];

/** A project on this machine: its clone, layers and worktrees. */
export class LocalProject {
  readonly clone: Clone;
  readonly worktrees: Worktrees;
  readonly layers: Layers;
  readonly author = once(() => findAuthor(this.checkout));
  readonly layerMethod = once(() => {
    return probeLayerMethod(newStagingPath(this.clone.folders), this.layerMethods, this.machine.sandboxes);
  });
  latestPlan: Plan | undefined;

  constructor(
    public access: ProjectAccess,
    readonly machine: Machine,
    readonly surroundings: Surroundings,
    worktrees = new Worktrees(surroundings),
  ) {
    this.clone = surroundings.clone;
    this.worktrees = worktrees;
    this.layers = new Layers(this.clone);
  }

  get checkout(): string | null {
    return this.machine.owner.checkouts[this.access.name] ?? this.access.checkout;
  }

  /** Fetches, unless a fetch has started since `notBefore`. */
  async plan(notBefore?: number, signal?: AbortSignal): Promise<Plan> {
    const refs = await this.clone.fetch(this.access, notBefore, signal);
    this.latestPlan = await readPlan(this.clone, this.access, refs);
    return this.latestPlan;
  }

  recipeFor({ settings }: Plan): Recipe | undefined {
    return recipeOf(settings, this.machine.sandboxes.toolchainVersions());
  }

  /** `log` is a ticket's transcript; without it the layer is made ahead of need. */
  async ensureLayer(
    plan: Plan,
    signal: AbortSignal,
    log?: (event: RunEvent) => void,
    waitedMs?: number,
  ): Promise<{ choice: LayerChoice; built: boolean }> {
    const recipe = this.recipeFor(plan);
    if (!recipe) return { choice: null, built: false };
    const { machine, surroundings } = this;
    const [author, { method }] = await Promise.all([this.author(), this.layerMethod()]);
    const { layer, built } = await this.layers.ensure({
      recipe,
      commit: plan.projectTarget,
      build: (buildLog, stop) => buildLayer({ machine, surroundings, author, plan, recipe }, buildLog, stop),
      log,
      waitedMs,
      circumstances: [plan.settings, plan.access.secrets],
      signal,
    });
    return { choice: { layer, method }, built };
  }

  async close(): Promise<void> {
    this.clone.close();
    await this.layers.close();
  }

  protected get layerMethods(): readonly LayerMethod[] {
    return this.machine.owner.layerMethods;
  }
}
