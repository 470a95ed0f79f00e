import { SlipwayError } from '@slipway/contract/errors';
import { pushBranch } from '@slipway/worktree/clone/push';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import { mergeRemoteBranch } from '@slipway/worktree/sync';
import { aimAt, type Plan } from '../projects/plan.ts';
import { answeredBy } from './answered.ts';
import { fillInLinks } from './linked-content.ts';
import type { RunContext, WorkingRun } from './run-context.ts';

/** Aims the plan at the ticket's campaign, if it has one. The first ticket to start makes the branch. */
export async function aimAtCampaign(
  { assignment, project, transcript, signal }: RunContext,
  plan: Plan,
): Promise<Plan> {
  const { campaign } = assignment;
  if (!campaign) return plan;
  const { branch, hasWork } = campaign;
  const { access, refs, projectTarget } = plan;
  if (refs.branches.has(branch)) return aimAt(plan, branch);

  let failure: unknown;
  if (!hasWork) {
    const request = { branch, commit: projectTarget, target: access.target, lastSeen: null, signal };
    await pushBranch(project.clone, access, request).then(
      () => transcript.notice('info', `The campaign's branch ${branch} starts from ${access.target}.`),
      (error: unknown) => (failure = error),
    );
    // Another ticket may have been quicker, which is as good.
    const later = await project.plan(undefined, signal);
    if (later.refs.branches.has(branch)) return aimAt(later, branch);
  }
  throw (
    failure ??
    new SlipwayError({
      code: 'campaign-branch-missing',
      message: `The campaign's branch ${branch} is gone from ${access.remote}.`,
      nextStep: 'If the campaign has just merged, retry. Otherwise push the branch again from a copy, then retry.',
    })
  );
}

/**
 * The target's changes reach a campaign only through a ticket. Returns a note for the agent if it has conflicts to
 * resolve. A ticket that has no other task needs no agent after a clean merge.
 */
export async function takeInProjectTarget(run: WorkingRun): Promise<string | undefined> {
  const { assignment, worktree, plan, transcript, signal } = run;
  const { campaign, messages, publishOnly } = assignment;
  if (worktree.record.campaignBranch !== campaign?.branch) await worktree.update({ campaignBranch: campaign?.branch });
  if (!campaign?.takesTarget || publishOnly) return undefined;

  const name = plan.access.target;
  const merge = await mergeRemoteBranch(worktree, name, plan.projectTarget, { onConflict: 'keep', signal }).catch(
    (error: unknown) => (error instanceof Refusal ? undefined : Promise.reject(error)),
  );
  if (!merge)
    return `This branch must have ${name} merged in. Finish what is under way, commit, and merge origin/${name}.`;
  await fillInLinks(run, { target: plan.projectTarget });
  if (merge.outcome === 'conflicts') {
    return `Merging origin/${name} left conflicts in ${merge.conflicts.join(', ')}. Resolve them so that the work of both sides is kept, and commit the merge.`;
  }
  const isMerged = merge.outcome === 'merged';
  if (isMerged) transcript.notice('info', `Merged ${name} into the ticket's branch.`);
  if (campaign.takesTarget === 'task' && messages.length === 0 && !worktree.record.answered) {
    const answer = isMerged ? `${name} merged without conflicts.` : `The branch already has all of ${name}.`;
    await worktree.update({ answered: answeredBy(run, answer) });
  }
  return undefined;
}
