import { hasCode, messageOf } from '@slipway/contract/errors';
import type { DiskUse, SweepReport } from '@slipway/contract/retention';
import type { Diagnosis } from '@slipway/contract/work';
import { takeTurns } from '@slipway/system/tasks';
import { surveyProject } from '@slipway/worktree/retention/survey';
import { sweepProject } from '@slipway/worktree/retention/sweep';
import type { Project } from '../projects/project.ts';
import { dropDependencyCopies, dropLayers, dropSpares, freeBytes, limitsOf, measureDisk } from './disk.ts';
import { sweepGuardWorktrees } from './guard-sweep.ts';
import { Inventory } from './inventory.ts';
import { diagnoseDisk, excessOf, isComfortable } from './pressure.ts';
import { retentionMsOf, retentionOf, type RetentionServices } from './services.ts';

const MINUTE_MS = 60_000;
const SWEEP_EVERY_MS = 60 * MINUTE_MS;
const FIRST_SWEEP_MS = 5 * MINUTE_MS;
const PRESSURE_SWEEP_EVERY_MS = 10 * MINUTE_MS;
/** Lets a start get under way, and the server take a run's outcome, before the worktree is reported. */
const SETTLE_MS = 1000;
const INSPECTION_BUDGET_MS = 5000;

export interface SweepRequest {
  trigger: SweepReport['trigger'];
  dryRun?: boolean;
  olderThanMs?: number | null;
  only?: { project: Project; key: string };
}

/** Decides when this runner sweeps, and keeps it within its disk budget. */
export class Sweeper {
  readonly inventory: Inventory;
  /** Not empty while the runner is too short of disk to take tickets. */
  diagnoses: Diagnosis[] = [];
  private nextSweepAt = Date.now() + FIRST_SWEEP_MS;
  private lastPressureSweep = 0;
  private readonly sweeps = takeTurns();
  private readonly checks = takeTurns();
  private readonly tasks = new Set<Promise<unknown>>();
  private readonly settling = new Map<string, NodeJS.Timeout>();
  private readonly timer = setInterval(() => this.inBackground(() => this.tick()), MINUTE_MS);

  constructor(
    private readonly services: RetentionServices,
    private readonly onDiagnosesChanged: () => void,
  ) {
    this.inventory = new Inventory(services);
    services.projects.onUseChanged = (project, key) => this.review(project, key);
  }

  /** Soon reports a worktree whose use or ticket has changed, and removes it if its agent asked and nothing holds it. */
  review(project: Project, key: string): void {
    clearTimeout(this.settling.get(key));
    const settled = (): void => this.inBackground(() => this.reviewNow(project, key));
    this.settling.set(key, setTimeout(settled, SETTLE_MS));
  }

  async sweep({ trigger, dryRun = false, olderThanMs, only }: SweepRequest): Promise<SweepReport> {
    const { services } = this;
    const { projects, link, signal } = services;
    const report = await this.sweeps(async () => {
      const [startedAt, since] = [new Date(), performance.now()];
      const all: SweepReport = { trigger, dryRun, startedAt: startedAt.toISOString(), ms: 0, ...nothingSwept() };
      for (const project of only ? [only.project] : await projects.everyOne()) {
        const { removed, kept, warnings, bytesFreed } = await sweepProject(retentionOf(services, project), {
          dryRun,
          key: only?.key,
          pause: () => projects.starts.quiet(signal),
          // A remote that cannot be read holds every worktree anyway.
          retentionMs: async () => olderThanMs ?? (await project.plan(since).catch(() => {}), retentionMsOf(project)),
        });
        all.removed.push(...removed);
        all.kept.push(...kept);
        all.warnings.push(...warnings);
        all.bytesFreed += bytesFreed;
      }
      all.unmanaged = (await this.inventory.report(only?.key)).unmanaged;
      return { ...all, ms: Math.round(performance.now() - since) };
    });
    if (!dryRun) await link.callOnce('reportSweep', report);
    return report;
  }

  /** Looks at the work of idle worktrees for a few seconds, starting with those that were looked at longest ago. */
  async inspect(): Promise<void> {
    const since = performance.now();
    const candidates = [];
    for (const project of await this.services.projects.everyOne()) {
      const { worktrees } = await surveyProject(project.clone.folders);
      candidates.push(...worktrees.map((surveyed) => ({ project, surveyed, at: surveyed.notes.inspection?.at ?? 0 })));
    }
    for (const { project, surveyed } of candidates.sort((a, b) => a.at - b.at)) {
      if (performance.now() > since + INSPECTION_BUDGET_MS) return;
      await retentionOf(this.services, project)
        .refreshNotes(surveyed, since)
        .catch((error: unknown) => hasCode(error, 'no-worktree') || Promise.reject(error));
    }
  }

  /** Measures the disk, relieves any pressure, and reports both. */
  checkDisk(): Promise<void> {
    return this.checks(async () => {
      const { services } = this;
      const { machine, projects, link } = services;
      const limits = limitsOf(machine);
      let unmanaged: string[] = [];
      const measure = async (): Promise<DiskUse> => {
        const stock = await this.inventory.report();
        unmanaged = stock.unmanaged;
        return measureDisk(services, stock);
      };
      // The cheapest to make again goes first. Held work never goes.
      const reliefs: Array<(bytes: number) => Promise<unknown>> = [
        () => dropSpares(services),
        () => this.sweepUnderPressure(),
        () => dropLayers(services),
        (bytes) => dropDependencyCopies(services, bytes),
      ];

      let use = await measure();
      if (isComfortable(use, limits)) projects.isShortOfDisk = false;
      for (const relieve of reliefs) {
        if (excessOf(use, limits) <= 0) break;
        projects.isShortOfDisk = true;
        await relieve(excessOf(use, limits));
        use = await measure();
      }
      const wasStopped = this.diagnoses.length > 0;
      this.diagnoses = diagnoseDisk(use, limits);
      if (wasStopped || this.diagnoses.length > 0) this.onDiagnosesChanged();
      const nextSweepAt = new Date(this.nextSweepAt).toISOString();
      await link.callOnce('reportStorage', { use, ...limits, nextSweepAt, unmanaged });
    });
  }

  inBackground(task: () => Promise<unknown>): void {
    const { signal, logger } = this.services;
    if (signal.aborted) return;
    const running = task()
      .catch((error: unknown) => {
        if (!signal.aborted && !hasCode(error, 'disconnected'))
          logger.warn({ cause: messageOf(error) }, 'Retention failed');
      })
      .finally(() => this.tasks.delete(running));
    this.tasks.add(running);
  }

  /** The caller has aborted the signal. */
  async close(): Promise<void> {
    clearInterval(this.timer);
    for (const timer of this.settling.values()) clearTimeout(timer);
    await Promise.all([...this.tasks, this.sweeps(async () => {})]);
  }

  private async tick(): Promise<void> {
    const isDue = Date.now() >= this.nextSweepAt;
    if (isDue) {
      this.nextSweepAt = Date.now() + SWEEP_EVERY_MS;
      this.inBackground(() => sweepGuardWorktrees(this.services));
      await this.sweep({ trigger: 'schedule' });
    }
    if (isDue || (await this.mayBeShort())) await this.checkDisk();
  }

  private async reviewNow(project: Project, key: string): Promise<void> {
    const { projects, signal } = this.services;
    this.settling.delete(key);
    await projects.starts.quiet(signal);
    const [worktree] = (await this.inventory.report(key)).worktrees;
    if (project.worktrees.isInUse(key)) return;
    const { record } = (await retentionOf(this.services, project).survey(key)) ?? {};
    if (record?.removalRequested && worktree?.dueAt) await this.sweep({ trigger: 'agent', only: { project, key } });
    if (await this.mayBeShort()) await this.checkDisk();
  }

  /** Without a budget, one system call tells. */
  private async mayBeShort(): Promise<boolean> {
    const { machine, projects } = this.services;
    const { budgetBytes, minFreeBytes } = limitsOf(machine);
    return budgetBytes !== null || projects.isShortOfDisk || (await freeBytes(machine)) < minFreeBytes;
  }

  private async sweepUnderPressure(): Promise<void> {
    if (Date.now() < this.lastPressureSweep + PRESSURE_SWEEP_EVERY_MS) return;
    this.lastPressureSweep = Date.now();
    await this.sweep({ trigger: 'disk' });
  }
}

const nothingSwept = () => ({ removed: [], kept: [], unmanaged: [], warnings: [], bytesFreed: 0 });
