import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { hasCode, messageOf, toProblem } from '@slipway/contract/errors';
import { jobIdOf, type Assignment, type Lease, type Outcome } from '@slipway/contract/runner-protocol';
import { runnerFolder } from '@slipway/project/machine';
import { unlessAborted } from '@slipway/system/tasks';
import pLimit, { type LimitFunction } from 'p-limit';
import { Journal } from './journal.ts';
import { LiveRun, type RunServices } from './live-run.ts';
import { Cancelled, Interrupted } from './stop-reasons.ts';

const RETRY_MS = 2000;
/** A job that comes later than this after its announcement gets a fetch of its own. */
const ANNOUNCEMENT_MS = 5000;

/** What the machine's owner allows. The server keeps to it, and is not relied on for that. */
export interface Terms {
  slots: number;
  /** Throws for a run that may not start here. */
  check(assignment: Assignment): void;
}

interface Held {
  lease: Lease;
  run?: LiveRun;
  /** Resolves once the server has its outcome. */
  reported: Promise<void>;
}

/** The runs whose leases this runner holds: from their job until the server has their outcome. */
export class Runs {
  private readonly held = new Map<string, Held>();
  /** By project and ticket: the run that has its worktree, until its processes are gone. */
  private readonly working = new Map<string, { run: LiveRun; ended: Promise<unknown> }>();
  /** By run: when its dispatch was announced. */
  private readonly announced = new Map<string, number>();
  private readonly inSlot: LimitFunction;
  private readonly journals: string;
  private readonly closing = new AbortController();

  constructor(
    private readonly services: RunServices,
    private readonly terms: Terms,
  ) {
    this.inSlot = pLimit(Math.max(terms.slots, 1));
    this.journals = path.join(runnerFolder(services.machine.home), 'journal');
  }

  get leases(): Lease[] {
    return [...this.held.values()].map(({ lease }) => lease);
  }

  /**
   * Takes up what the last process left. A run that had ended is held until it is reported; one that had not is let
   * go, so that the server gives it a new attempt. `delivered` resolves when the server has all of it.
   */
  async recover(): Promise<{ delivered: Promise<unknown> }> {
    const deliveries: Promise<void>[] = [];
    for (const lease of await Journal.list(this.journals)) {
      const journal = this.journalOf(lease);
      const outcome = await journal.readOutcome();
      const delivery = this.deliver(journal, outcome);
      deliveries.push(outcome ? this.hold({ lease, reported: delivery }) : delivery);
    }
    return { delivered: Promise.all(deliveries) };
  }

  /** Starts the fetch for a run whose job is on its way. A failure is left for the run to meet. */
  async expect(runId: string, folder: string): Promise<void> {
    const now = performance.now();
    this.announced.set(runId, now);
    setTimeout(() => this.announced.delete(runId), ANNOUNCEMENT_MS).unref();
    const project = (await this.services.projects.all()).find(({ access }) => access.folder === folder);
    project?.clone.fetch(project.access, now).catch(() => {});
  }

  /** Handles a job. One that is delivered again attaches to the run that it already started. */
  take(lease: Lease): Promise<void> {
    const known = this.held.get(jobIdOf(lease));
    if (known) return known.reported;
    const journal = this.journalOf(lease);
    const run = new LiveRun(lease, journal, this.services);
    return this.hold({ lease, run, reported: this.work(run, journal) });
  }

  cancel(lease: Lease): void {
    this.held.get(jobIdOf(lease))?.run?.stop(new Cancelled());
  }

  /** Stops the run with no outcome, for another runner to go on with. Its files stay, and its transcript is sent. */
  letGo(lease: Lease): void {
    this.held.get(jobIdOf(lease))?.run?.stop(new Interrupted());
  }

  steer(lease: Lease, text: string): boolean {
    return this.held.get(jobIdOf(lease))?.run?.steer(text) ?? false;
  }

  /** Resolves once every run's processes are gone. */
  async close(): Promise<void> {
    this.closing.abort();
    for (const { run } of this.held.values()) run?.stop(new Interrupted());
    await Promise.all([...this.working.values()].map(({ ended }) => ended));
  }

  private journalOf(lease: Lease): Journal {
    return new Journal(this.journals, lease, this.services.link.call);
  }

  private hold(held: Held): Promise<void> {
    const id = jobIdOf(held.lease);
    this.held.set(id, held);
    return held.reported.finally(() => this.held.delete(id));
  }

  private async work(run: LiveRun, journal: Journal): Promise<void> {
    const dispatchedBy = this.announced.get(run.lease.runId) ?? performance.now();
    const assignment = await this.persistently(() => this.services.link.call('claimRun', run.lease));
    if (!assignment || this.closing.signal.aborted) return;
    try {
      this.terms.check(assignment);
    } catch (error) {
      const declined = { error: toProblem(error), findings: [], costUsd: 0, answer: null, checks: [] };
      return this.deliver(journal, { kind: 'failed', ...declined });
    }
    const outcome = await this.alone(assignment, run, async () => {
      const ended = await this.inSlot(() => run.execute(assignment, dispatchedBy));
      // With a full disk the outcome can still be sent from memory.
      if (ended) await journal.saveOutcome(ended).catch(() => {});
      return ended;
    });
    if (!outcome && this.closing.signal.aborted) return journal.close();
    await this.deliver(journal, outcome);
    if (!outcome) await this.persistently(() => this.services.link.call('releaseRun', run.lease));
  }

  /** A ticket has one live run, even if the server has given up on an earlier one that is still going here. */
  private alone<Result>({ project, ticket }: Assignment, run: LiveRun, task: () => Promise<Result>): Promise<Result> {
    const id = `${project.folder}/${ticket.key}`;
    const earlier = this.working.get(id);
    earlier?.run.stop(new Cancelled());
    const ended = (earlier ? earlier.ended.then(task) : task()).finally(() => {
      if (this.working.get(id)?.run === run) this.working.delete(id);
    });
    this.working.set(id, { run, ended });
    return ended;
  }

  private async deliver(journal: Journal, outcome: Outcome | undefined): Promise<void> {
    await this.persistently(() => journal.deliver(outcome));
  }

  /** The server may fail a call for a while, as when its disk is full. Undefined if the runner closes first. */
  private async persistently<Result>(task: () => Promise<Result>): Promise<Result | undefined> {
    const { signal } = this.closing;
    while (!signal.aborted) {
      try {
        return await unlessAborted(task(), signal);
      } catch (error) {
        if (!signal.aborted) this.services.logger.warn({ cause: messageOf(error) }, 'The server did not take a report');
        // Its ticket was deleted, or this home has joined another server.
        if (hasCode(error, 'unknown-run')) break;
        await sleep(RETRY_MS, undefined, { signal }).catch(() => {});
      }
    }
    return undefined;
  }
}
