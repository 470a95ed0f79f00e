import { hasCode, SlipwayError } from '@slipway/contract/errors';
import { unlessAborted } from '@slipway/system/tasks';
import { restoreCheckpoint } from '@slipway/worktree/checkpoint/restore';
import type { CallServer } from '../connection/link.ts';
import type { WorkingRun } from '../runs/run-context.ts';
import { saveSpending } from '../runs/spending.ts';
import { download } from './transfer.ts';

/** Whether the last commit that went up for review is one that this worktree has never seen. */
async function wasPushedElsewhere({ assignment, worktree, project }: WorkingRun): Promise<boolean> {
  const { reviewedHead } = assignment.ticket;
  const { key, head, remoteHead } = worktree.record;
  if (!reviewedHead || reviewedHead === head || reviewedHead === remoteHead) return false;
  const { objects, git } = project.clone;
  if (await objects.read(`refs/tickets/${key}/pins/${reviewedHead}`)) return false;
  return !(await objects.read(reviewedHead)) || !(await git.isAncestor(reviewedHead, remoteHead ?? head));
}

const incomplete = (leftOut: readonly string[]): SlipwayError =>
  new SlipwayError({
    code: 'checkpoint-incomplete',
    message: `Not all of the approved work has reached this runner. Left out: ${leftOut.join('; ')}.`,
    nextStep: 'Reply to the ticket, to have the agent make that part again.',
  });

/** Takes up what the ticket has done on other runners. Returns notes for the agent. With nothing to take up, it is free. */
export async function resumeHere(run: WorkingRun, { isUsed }: { isUsed: boolean }): Promise<string[]> {
  const { assignment, worktree, plan, link, lease, transcript, signal } = run;
  const { origin, resumedFrom, branch } = worktree.record;
  const offered = assignment.checkpoint;
  const id = offered && offered.origin !== origin && offered.id !== resumedFrom ? offered.id : undefined;
  const onRemote = plan.refs.branches.get(branch);
  if (!id && (offered || !isUsed || !onRemote || !(await wasPushedElsewhere(run)))) return [];

  const call: CallServer = (operation, input) => unlessAborted(link.call(operation, input), signal);
  const restore = async () => {
    const checkpoint = id ? await download(call, lease, id) : undefined;
    const restored = await restoreCheckpoint(worktree, { checkpoint, target: plan.target, onRemote, isUsed, signal });
    return { ...restored, manifest: checkpoint?.manifest };
  };
  const { manifest, earlierWork } = await restore().catch(async (error: unknown) => {
    // A person hears of it once, and a retry then goes on without it.
    if (hasCode(error, 'checkpoint-unusable')) await worktree.update({ resumedFrom: id });
    throw error;
  });

  const notes: string[] = [];
  if (earlierWork) {
    notes.push(
      `The ticket has gone on elsewhere since it last ran here. What this worktree had then is kept as ${earlierWork}; merge from it whatever is still needed.`,
    );
  }
  if (manifest) {
    const { run: earlier, leftOut, isComplete } = manifest;
    saveSpending(worktree.active.folder, { runId: earlier.id, usd: earlier.costUsd });
    await worktree.update({ resumedFrom: id, answered: isComplete ? earlier.answered : null });
    transcript.notice('info', "The work goes on from the ticket's last checkpoint.");
    if (!isComplete && assignment.publishOnly) throw incomplete(leftOut);
    if (leftOut.length > 0) notes.push(`The ticket has moved to another machine, without: ${leftOut.join('; ')}.`);
  }
  for (const note of notes) transcript.notice('warning', note);
  return notes.map((note) => run.secrets.mask(note));
}
