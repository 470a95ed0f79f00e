import { existsSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { budgetExhausted } from '@slipway/agents/model-failures';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import { addUsage, isUnused, NO_USAGE, usageSchema, type Usage } from '@slipway/contract/usage';
import type { Account } from '@slipway/project/gateway/budget';
import { z } from 'zod';
import type { WorkingRun } from './run-context.ts';

/** A server that is away does not hold the agent up. The budgets are then as it last gave them. */
const PATIENCE_MS = 2000;

/** `runId` and `usd` are of the whole go, which a move or a rate limit splits into several runs. `own` is the last of them. */
const spendingSchema = z.object({
  runId: z.string(),
  usd: z.number(),
  own: z.object({ runId: z.string(), usage: usageSchema }).optional(),
});
type Saved = z.infer<typeof spendingSchema>;

const fileIn = (worktreeFolder: string): string => path.join(worktreeFolder, 'spending.json');

/** Kept beside the worktree, so that a restart of the runner neither forgets a run's cost nor renews its budget. */
export function saveSpending(worktreeFolder: string, spending: Saved): void {
  const file = fileIn(worktreeFolder);
  writeFileSync(`${file}.new`, JSON.stringify(spending));
  renameSync(`${file}.new`, file);
}

function readSpending(worktreeFolder: string): Saved | undefined {
  const file = fileIn(worktreeFolder);
  // A power cut can leave it empty.
  const text = existsSync(file) ? readFileSync(file, 'utf8') : '';
  return text ? spendingSchema.parse(JSON.parse(text)) : undefined;
}

/** Counts what a run uses, reports its running total to the server, and learns from the answers what is left. */
export class Spending implements Account {
  /** The tightest of the ticket's, the project's and the owner's budgets, as the run's own cost at which it is spent. */
  private shared: { atUsd: number; problem: Problem } | null | undefined;
  private reporting: Promise<void> | undefined;
  private hasNews = false;

  constructor(private readonly run: WorkingRun) {
    const { assignment, lease, progress, worktree } = run;
    const saved = readSpending(worktree.active.folder);
    progress.budgetUsedUsd = saved?.runId === assignment.firstRunId ? saved.usd : 0;
    progress.usage = saved?.own?.runId === lease.runId ? saved.own.usage : NO_USAGE;
    if (!assignment.project.settings.budgets && !assignment.ownerHasBudget) this.shared = null;
  }

  get leftUsd(): number {
    return Math.min(this.ownLeftUsd, (this.shared?.atUsd ?? Infinity) - this.run.progress.usage.costUsd);
  }

  exhausted(): SlipwayError {
    const isShared = this.shared && this.leftUsd < this.ownLeftUsd;
    return isShared && this.shared
      ? new SlipwayError(this.shared.problem)
      : budgetExhausted(this.run.plan.settings.limits.usd);
  }

  async catchUp(): Promise<void> {
    if (this.shared !== null)
      await Promise.race([this.reporting ?? this.report(), sleep(PATIENCE_MS, undefined, { ref: false })]);
  }

  spend(usage: Usage): void {
    if (isUnused(usage)) return;
    const { assignment, lease, progress, worktree } = this.run;
    progress.usage = addUsage(progress.usage, usage);
    progress.budgetUsedUsd += usage.costUsd;
    void this.report();
    try {
      const own = { runId: lease.runId, usage: progress.usage };
      saveSpending(worktree.active.folder, { runId: assignment.firstRunId, usd: progress.budgetUsedUsd, own });
    } catch (error) {
      this.run.stop(error as Error);
    }
  }

  private get ownLeftUsd(): number {
    return this.run.plan.settings.limits.usd - this.run.progress.budgetUsedUsd;
  }

  /** A report that fails is made good by the next, or by the run's outcome. */
  private report(): Promise<void> {
    const { link, lease, progress } = this.run;
    const send = async (): Promise<void> => {
      while (this.hasNews) {
        this.hasNews = false;
        const { usage } = progress;
        const budget = await link.call('reportUsage', { runId: lease.runId, usage }).catch(() => undefined);
        if (budget !== undefined)
          this.shared = budget && { atUsd: usage.costUsd + budget.leftUsd, problem: budget.problem };
      }
      this.reporting = undefined;
    };
    this.hasNews = true;
    return (this.reporting ??= send());
  }
}
