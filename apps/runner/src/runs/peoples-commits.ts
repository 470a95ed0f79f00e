import { SlipwayError } from '@slipway/contract/errors';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import { takeInRemoteHead, type MergeOptions, type MergeResult } from '@slipway/worktree/sync';
import type { Ending, WorkingRun } from './run-context.ts';

/** Its message is for the agent, if it meets this in a tool. */
export class BranchRewritten extends SlipwayError {
  constructor(
    branch: string,
    readonly from: string,
    readonly to: string,
  ) {
    super({
      code: 'branch-rewritten',
      message: `A person has rewritten ${branch}: it is at ${to.slice(0, 8)}, and no longer has ${from.slice(0, 8)}.`,
      nextStep: 'Commit your work and finish. Slipway then asks them how to go on.',
    });
  }
}

/** Ends the run with the question. The run that a person then starts is their answer. */
export async function askAboutRewrite(run: WorkingRun, { code, message, from, to }: BranchRewritten): Promise<Ending> {
  await run.worktree.update({ rewrite: { from, to, askedIn: run.assignment.firstRunId } });
  const nextStep =
    'Reply to go on from the rewritten branch. Unpushed work is moved onto it, and the old commits stay out.';
  run.transcript.notice('warning', message, nextStep);
  return { kind: 'needs-person', asking: { code, message, nextStep } };
}

/** Undefined unless `tip` lacks what the branch had, and no person has said to go on from there. */
export async function findRewrite(run: WorkingRun, tip: string | undefined): Promise<BranchRewritten | undefined> {
  const { branch, remoteHead, rewrite } = run.worktree.record;
  const { git } = run.project.clone;
  if (!tip || !remoteHead || (await git.isAncestor(remoteHead, tip))) return undefined;
  const wasAsked = rewrite?.from === remoteHead && rewrite.askedIn !== run.assignment.firstRunId;
  if (wasAsked && (await git.isAncestor(rewrite.to, tip))) return undefined;
  return new BranchRewritten(branch, remoteHead, tip);
}

export async function takeInPeoplesCommits(
  run: WorkingRun,
  tip: string | undefined,
  onConflict: MergeOptions['onConflict'],
): Promise<MergeResult> {
  const rewritten = await findRewrite(run, tip);
  if (rewritten) throw rewritten;
  return takeInRemoteHead(run.worktree, tip, { onConflict, signal: run.signal });
}

/** Git would take a merge of the old history as a push like any other. */
export async function refuseOldHistory(run: WorkingRun, head: string, published: readonly string[]): Promise<void> {
  const { branch, rewrite } = run.worktree.record;
  if (!rewrite) return;
  const { git } = run.project.clone;
  const shared = (await git.optional(['merge-base', '--all', head, rewrite.from]))?.split('\n') ?? [];
  const restored = shared.length > 0 && (await git.text(['rev-list', '-1', ...shared, '--not', ...published]));
  if (!restored) return;
  throw new Refusal({
    code: 'history-restored',
    message: `The work brings back ${restored.slice(0, 8)}, which a person took off ${branch}.`,
    nextStep: `Make your own commits again on top of origin/${branch}, with \`git rebase --onto\` or \`git cherry-pick\`. Do not merge the old history.`,
  });
}
