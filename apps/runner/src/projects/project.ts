import { agentFor } from '@slipway/agents/choose-agent';
import { messageOf } from '@slipway/contract/errors';
import type { ProjectAccess } from '@slipway/contract/runner-protocol';
import { LocalProject, type LayerChoice } from '@slipway/project/local-project';
import type { Machine } from '@slipway/project/machine';
import type { Surroundings } from '@slipway/worktree/active-worktree';
import { createDraft } from '@slipway/worktree/create';
import { Spares } from '@slipway/worktree/spares';
import type { Logger } from 'pino';
import type { Starts } from './quiet.ts';

const HOUR_MS = 3_600_000;
/** A project that has had no ticket for this long keeps no spares and is not fetched. */
const WARM_MS = 24 * HOUR_MS;
/** How long a layer that nothing lies on is kept: while the project is warm and has a newer one, and otherwise. */
const SUPERSEDED_LAYER_MS = HOUR_MS / 6;
const UNUSED_LAYER_MS = 14 * 24 * HOUR_MS;
/** Each of these takes the layer's whole size. */
const MAX_COPIED_SPARES = 2;

export interface ProjectOptions {
  machine: Machine;
  surroundings: Surroundings;
  starts: Starts;
  isShortOfDisk: () => boolean;
  /** How many spares the project may keep, unless the owner says otherwise. */
  sparesFor: (project: Project) => number;
  logger: Logger;
}

export const signatureOf = (choice: LayerChoice): string => choice?.layer.id ?? '';

/** A project on this runner: its clone, layers, spares and worktrees. */
export class Project extends LocalProject {
  readonly spares: Spares;
  /** When it was added, or last started a ticket. */
  usedAt = 0;
  /** A build that failed in the background is left for a ticket to repeat, where someone sees its log. */
  private failedAhead: string | undefined;
  private tending: Promise<void> = Promise.resolve();
  private readonly closing = new AbortController();

  constructor(
    access: ProjectAccess,
    private readonly options: ProjectOptions,
  ) {
    super(access, options.machine, options.surroundings);
    const { starts } = options;
    this.spares = new Spares(starts.quiet, (error) => this.warn(error, 'Could not make a spare'));
  }

  /** Marks the project as in use, and gets it ready for its next tickets. */
  keepWarm({ fetch }: { fetch: boolean }): void {
    this.usedAt = Date.now();
    this.tend({ fetch });
  }

  /** In the background: follows the target, builds the layer that it needs, refills spares and evicts layers. */
  tend({ fetch }: { fetch: boolean }): void {
    const { signal } = this.closing;
    const asked = performance.now();
    this.tending = this.tending
      .then(() => this.options.starts.quiet(signal))
      .then(() => this.tendNow(fetch ? asked : undefined, signal))
      .catch((error: unknown) => this.warn(error, 'Could not get the project ready'));
  }

  override async close(): Promise<void> {
    this.closing.abort();
    await Promise.all([super.close(), this.spares.close(), this.tending]);
  }

  private async tendNow(fetchAfter: number | undefined, signal: AbortSignal): Promise<void> {
    const { isRemoved } = this.access;
    if (Date.now() > this.usedAt + WARM_MS || isRemoved || this.options.isShortOfDisk()) {
      await this.spares.keep(undefined);
      await this.layers.evict(isRemoved ? 0 : UNUSED_LAYER_MS, []);
      return;
    }
    const plan = fetchAfter === undefined && this.latestPlan ? this.latestPlan : await this.plan(fetchAfter);
    const attempt = `${this.recipeFor(plan)?.digest} ${plan.projectTarget}`;
    // A ticket may have built it since.
    const isHopeless =
      this.failedAhead === attempt &&
      !(await this.layers.list()).some(({ stamp }) => stamp.commit === plan.projectTarget);
    if (isHopeless) return;
    this.failedAhead = attempt;
    const { choice } = await this.ensureLayer(plan, signal);
    this.failedAhead = undefined;

    const { machine, surroundings, sparesFor } = this.options;
    const count = sparesFor(this);
    const author = await this.author();
    void this.spares.keep({
      signature: signatureOf(choice),
      commit: plan.projectTarget,
      count: machine.owner.spares ?? (choice?.method === 'copy' ? Math.min(count, MAX_COPIED_SPARES) : count),
      create: (stop) => createDraft(surroundings, { author, layer: choice, signal: stop }),
      warm: ['git', agentFor(plan.settings.agent).sandboxKind, 'shell'],
    });
    await this.layers.evict(SUPERSEDED_LAYER_MS, [signatureOf(choice), ...this.spares.layerIds]);
  }

  private warn(error: unknown, text: string): void {
    if (!this.closing.signal.aborted)
      this.options.logger.warn({ project: this.access.name, cause: messageOf(error) }, text);
  }
}
