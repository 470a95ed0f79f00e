import { SlipwayError } from '@slipway/contract/errors';
import { aimAt, type Plan } from '@slipway/project/plan';
import { pushBranch } from '@slipway/worktree/clone/push';
import { answeredBy } from './answered.ts';
import type { RunContext, WorkingRun } from './run-context.ts';
import { mergeIn, type Merge } from './steps/merge-target.ts';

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
 * The target's changes reach a campaign only through a ticket. One that has no other task needs no agent
 * after a clean merge.
 */
export async function takeInProjectTarget(run: WorkingRun): Promise<Merge | undefined> {
  const { assignment, worktree, plan } = run;
  const { campaign, messages, publishOnly } = assignment;
  if (worktree.record.campaignBranch !== campaign?.branch) await worktree.update({ campaignBranch: campaign?.branch });
  if (!campaign?.takesTarget || publishOnly) return undefined;

  const name = plan.access.target;
  const merge = await mergeIn(run, name, plan.projectTarget);
  if (!merge.note && campaign.takesTarget === 'task' && messages.length === 0 && !worktree.record.answered) {
    const answer =
      merge.outcome === 'merged' ? `${name} merged without conflicts.` : `The branch already has all of ${name}.`;
    await worktree.update({ answered: answeredBy(run, answer) });
  }
  return merge;
}
