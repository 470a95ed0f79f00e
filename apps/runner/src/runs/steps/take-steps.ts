import { DEFAULT_ROUNDS } from '@slipway/contract/settings';
import type { Review } from '@slipway/contract/steps';
import { changedFiles, commitSubjects } from '@slipway/worktree/clone/changes';
import { collectAllWork } from '@slipway/worktree/hand-off/collect';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import type { AgentRunner } from '../agent-runner.ts';
import { fillInLinks } from '../linked-content.ts';
import { takeInPeoplesCommits } from '../peoples-commits.ts';
import { commitMessageFor, failedChecksNote, reviewNote, type Briefing } from '../prompt.ts';
import { branchMoved, pushWhenFree, takeWork, type HandedOff } from '../publish.ts';
import type { Ending, WorkingRun } from '../run-context.ts';
import { Build } from './build.ts';
import { checksStep } from './checks.ts';
import { recordEvidence } from './evidence.ts';
import { requireMerged, type Merge } from './merge-target.ts';
import { planStep } from './plan.ts';
import { reviewStep } from './review.ts';
import { readTemplate } from './template.ts';
import { optionsOf } from './turns.ts';

/** How often a refusal goes back to the agent. */
const MENDING_ROUNDS = 2;
/** How often a branch that moved is merged and pushed again. */
const PUSH_ROUNDS = 3;

export interface Preparation {
  /** For the agent. */
  notes: readonly string[];
  /** Set if the run is to merge the target in. */
  merge?: Merge;
  /** Brings dependencies up to date with the handed-off work. */
  prepareAgain(): Promise<unknown>;
}

/** Plan, build, checks, review and push. */
export async function takeSteps(run: WorkingRun, agent: AgentRunner, preparation: Preparation): Promise<Ending> {
  const { text: plan, asking } = await planStep(run, agent);
  if (asking) return { kind: 'needs-person', asking };
  const template = await readTemplate(run.project.clone.objects, run.plan.projectTarget);
  return new Rounds(run, agent, preparation, { plan, template }).untilPushed();
}

/** Each round hands the work off, and either pushes it or sends it back. Every way back is counted. */
class Rounds {
  private readonly build: Build;
  private readonly left: Record<'refusal' | 'checks' | 'review' | 'push', number>;
  private checkedHead: string | undefined;
  private review: Review | undefined;
  private needsReview: boolean;

  constructor(
    private readonly run: WorkingRun,
    private readonly agent: AgentRunner,
    private readonly preparation: Preparation,
    private readonly briefing: Briefing,
  ) {
    const { steps } = run.plan.settings;
    this.build = new Build(run, agent, briefing);
    const withAgent = Number(!run.assignment.publishOnly);
    this.left = {
      refusal: agent.agent.converses ? withAgent * MENDING_ROUNDS : 0,
      checks: withAgent * (steps.checks?.rounds ?? DEFAULT_ROUNDS.checks),
      review: optionsOf(steps.review).rounds ?? DEFAULT_ROUNDS.review,
      push: PUSH_ROUNDS,
    };
    const isCleanMerge = run.assignment.reason === 'conflict' && !preparation.merge?.note;
    this.needsReview = !run.assignment.publishOnly && !isCleanMerge;
  }

  async untilPushed(): Promise<Ending> {
    await this.build.begin(this.preparation.notes);
    for (;;) {
      try {
        const ending = await this.round();
        if (ending) return ending;
      } catch (error) {
        if (!(error instanceof Refusal) || this.left.refusal-- <= 0) throw error;
        await this.sendBack(error.message, `Your work was not pushed. ${error.message} ${error.nextStep}`);
      }
    }
  }

  private async round(): Promise<Ending | undefined> {
    const { run } = this;
    const { merge } = this.preparation;
    run.enter('hand-off');
    const collected = await collectAllWork(
      run.worktree,
      commitMessageFor(run.assignment.ticket, run.plan.settings.commitMessage),
      run.signal,
    );
    run.progress.hasLeftovers = collected.left.length > 0;
    const work = await takeWork(run, collected);
    if (merge) await requireMerged(run, work.head, merge);
    if (await isUnchanged(run, work)) return { kind: 'unchanged' };

    // If a round has changed nothing, its results stand and another would not help.
    if (work.head !== this.checkedHead && !(await this.verify(work))) return undefined;
    return this.publish(work);
  }

  /** False if the work went back to the agent. */
  private async verify(work: HandedOff): Promise<boolean> {
    const { run, left, preparation } = this;
    this.checkedHead = work.head;
    if (!(await checksStep(run, preparation.merge && (() => preparation.prepareAgain())))) {
      if (left.checks-- <= 0) return true;
      await this.sendBack('The checks failed.', failedChecksNote(run.progress.checks));
      return false;
    }
    if (!run.plan.settings.steps.review || !this.needsReview) return true;
    this.needsReview = false;
    this.review = await reviewStep(run, this.agent, { work, plan: this.briefing.plan });
    if (this.review.verdict !== 'changes' || left.review-- <= 0) return true;
    await this.sendBack('The reviewer asks for changes.', reviewNote(this.review.text));
    return false;
  }

  private async sendBack(cause: string, note: string): Promise<void> {
    this.run.transcript.notice('warning', cause, 'The agent is asked to mend this.');
    this.needsReview = true;
    await this.build.mend(note);
  }

  /** Undefined if people had pushed meanwhile. With their commits merged in, the work is checked again. */
  private async publish(checked: HandedOff): Promise<Ending | undefined> {
    const { run, review } = this;
    const { clone } = run.project;
    const { branch } = run.worktree.record;
    const { plan, template } = this.briefing;
    run.enter('push');
    const { work, evidence } = await recordEvidence(run, { work: checked, plan, review });
    const [outcome, commits, files] = await Promise.all([
      pushWhenFree(run, work),
      commitSubjects(clone, work.fork, work.head),
      changedFiles(clone, work.fork, work.head),
    ]);
    if (outcome.kind === 'needs-approval') return { ...outcome, evidence };
    if (outcome.kind === 'pushed') return { kind: 'pushed', head: work.head, commits, files, evidence, template };

    if (--this.left.push <= 0) throw branchMoved(branch);
    const { branches } = await clone.fetch(run.project.access, undefined, run.signal);
    const merge = await takeInPeoplesCommits(run, branches.get(branch), 'abort');
    if (merge.outcome === 'conflicts') throw branchMoved(branch, merge.conflicts);
    await fillInLinks(run);
    return undefined;
  }
}

async function isUnchanged({ assignment, worktree, lease, project }: WorkingRun, work: HandedOff): Promise<boolean> {
  const { reviewedHead } = assignment.ticket;
  const { start, remoteHead } = worktree.record;
  // A ticket that has moved may start from its last runner's push, which no pull request describes yet.
  const startsPushed = assignment.firstRunId !== lease.runId && remoteHead !== null;
  if (work.head === (reviewedHead ?? (startsPushed ? null : start)) || work.head === work.fork) return true;
  if (reviewedHead) return false;
  const trees = await Promise.all(
    [work.fork, work.head].map((commit) => project.clone.objects.read(`${commit}^{tree}`)),
  );
  return trees[0]?.id === trees[1]?.id;
}
