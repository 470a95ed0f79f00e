import { setTimeout as sleep } from 'node:timers/promises';
import type { ActiveWorktree, SandboxKind, ScriptOptions } from './active-worktree.ts';
import { checkOut, discardDraft } from './create.ts';

/** Git compares times in whole seconds, and reads again every file that is not older than its index. */
const RACY_MS = 1050;

export interface SpareOrder {
  /** Spares that were made for another signature, such as another layer, are of no use. */
  signature: string;
  commit: string;
  count: number;
  create: (signal: AbortSignal) => Promise<ActiveWorktree>;
  /** The sandboxes that a start needs. */
  warm: readonly SandboxKind[];
}

interface Spare {
  draft: ActiveWorktree;
  signature: string;
  commit: string;
  /** When its files were last written, until its index has been written in a later second. */
  unsettledSince: number | undefined;
  /** Work on it that a claim must wait for. */
  busy: Promise<void>;
}

async function bringTo(spare: Spare, commit: string, options: ScriptOptions): Promise<void> {
  if (spare.commit === commit) return;
  await checkOut(spare.draft, commit, options);
  Object.assign(spare, { commit, unsettledSince: Date.now() });
}

/** Work on it that fails has discarded it already. */
const discard = ({ busy, draft }: Spare): Promise<void> =>
  busy.then(
    () => discardDraft(draft),
    () => {},
  );

/** Worktrees made ahead of need, each with its keeper running, its door open and its sandboxes built. */
export class Spares {
  private spares: Spare[] = [];
  private order: SpareOrder | undefined;
  private working: Promise<void> | undefined;
  private readonly closing = new AbortController();

  constructor(
    /** Resolves when no ticket is starting. */
    private readonly quiet: (signal: AbortSignal) => Promise<void>,
    private readonly onError: (error: unknown) => void,
  ) {}

  get layerIds(): string[] {
    return this.spares.flatMap(({ draft }) => draft.layer?.id ?? []);
  }

  /** Takes the oldest, since the newest may still be settling. */
  async claim(signature: string): Promise<{ draft: ActiveWorktree; commit: string } | undefined> {
    const spare = this.spares.find((candidate) => candidate.signature === signature);
    if (!spare) return undefined;
    this.remove(spare);
    try {
      await spare.busy;
      return spare;
    } catch {
      return this.claim(signature);
    }
  }

  /** Brings the spare that is next to be claimed to a commit at once, while a ticket's layer is still being checked. */
  hurryTo(commit: string): void {
    const [spare] = this.spares;
    if (!spare) return;
    const { signal } = this.closing;
    this.tend(spare, [], () => bringTo(spare, commit, { signal })).catch((error: unknown) => this.report(error));
  }

  /** Works towards the order in the background, at low priority. Without one, all spares are dropped. */
  keep(order: SpareOrder | undefined): Promise<void> {
    this.order = order;
    return (this.working ??= this.work().finally(() => (this.working = undefined)));
  }

  async close(): Promise<void> {
    this.closing.abort();
    await this.working;
    await Promise.all(this.spares.splice(0).map(discard));
  }

  private async work(): Promise<void> {
    const { signal } = this.closing;
    try {
      do await this.quiet(signal);
      while (await this.step(signal));
    } catch (error) {
      this.report(error);
    }
  }

  private report(error: unknown): void {
    if (!this.closing.signal.aborted) this.onError(error);
  }

  /** Does the most useful piece of work, and says whether there was any. */
  private async step(signal: AbortSignal): Promise<boolean> {
    const { order } = this;
    const unwanted = this.spares.find(({ signature }, index) => signature !== order?.signature || index >= order.count);
    if (unwanted) {
      this.remove(unwanted);
      await discard(unwanted);
      return true;
    }
    if (!order) return false;
    const options = { lowPriority: true, signal };

    if (this.spares.length < order.count) {
      const draft = await order.create(signal);
      const spare = {
        draft,
        signature: order.signature,
        commit: order.commit,
        unsettledSince: undefined,
        busy: Promise.resolve(),
      };
      await this.tend(spare, order.warm, async () => {
        await checkOut(draft, order.commit, options);
        await draft.keeper.door();
      });
      this.spares.push({ ...spare, unsettledSince: Date.now() });
      return true;
    }

    const behind = this.spares.findLast(({ commit }) => commit !== order.commit);
    if (behind) {
      await this.tend(behind, order.warm, () => bringTo(behind, order.commit, options));
      return true;
    }

    const unsettled = this.spares.find(({ unsettledSince }) => unsettledSince !== undefined);
    if (unsettled?.unsettledSince === undefined) return false;
    if (Date.now() < unsettled.unsettledSince + RACY_MS) {
      await sleep(RACY_MS / 10, undefined, { signal });
      return true;
    }
    unsettled.unsettledSince = undefined;
    await this.tend(unsettled, order.warm, () => unsettled.draft.script('git status --porcelain', [], options));
    return true;
  }

  /** Tasks take turns. One that fails discards the spare, and fails those that wait behind it. */
  private tend(spare: Spare, warm: readonly SandboxKind[], task: () => Promise<unknown>): Promise<void> {
    return (spare.busy = spare.busy.then(async () => {
      try {
        await task();
        await spare.draft.warm(...warm);
      } catch (error) {
        this.remove(spare);
        await discardDraft(spare.draft);
        throw error;
      }
    }));
  }

  private remove(spare: Spare): void {
    this.spares = this.spares.filter((other) => other !== spare);
  }
}
