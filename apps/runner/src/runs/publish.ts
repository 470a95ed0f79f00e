import { setTimeout as sleep } from 'node:timers/promises';
import { SlipwayError, type Problem } from '@slipway/contract/errors';
import type { Finding } from '@slipway/contract/work';
import { unlessAborted } from '@slipway/system/tasks';
import { pushBranch } from '@slipway/worktree/clone/push';
import { findApprovalsNeeded } from '@slipway/worktree/hand-off/approval';
import type { CollectedWork } from '@slipway/worktree/hand-off/collect';
import { handOff } from '@slipway/worktree/hand-off/hand-off';
import type { HandOffPolicy } from '@slipway/worktree/hand-off/policy';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import { reportSubmoduleWork, uploadLinks } from './linked-content.ts';
import { findRewrite, refuseOldHistory } from './peoples-commits.ts';
import type { WorkingRun } from './run-context.ts';
import { signerOf } from './signing.ts';
import { Cancelled } from './stop-reasons.ts';

const CHECKED_OUT_POLL_MS = 1000;

/** Commits that the clone has checked and taken. */
export interface HandedOff {
  head: string;
  /** Where they leave the target. */
  fork: string;
  target: string;
}

export type PushOutcome =
  | { kind: 'pushed' | 'moved' | 'checked-out' }
  | { kind: 'needs-approval'; findings: Finding[] };

export const policyOf = ({ plan, secrets, worktree, assignment }: WorkingRun): HandOffPolicy => ({
  maxFileMb: plan.settings.limits.fileMb,
  secrets,
  included: worktree.record.included,
  waived: assignment.ticket.approved,
});

/** A campaign's ticket may have merged the project's target, whose commits people have accepted too. */
const acceptedBeyondCampaign = async ({ plan, worktree }: WorkingRun): Promise<string[]> =>
  plan.targetBranch === plan.access.target
    ? []
    : [...new Set([plan.projectTarget, (await worktree.fetchedTip(plan.access.target)) ?? plan.projectTarget])];

export async function takeWork(run: WorkingRun, work: CollectedWork): Promise<HandedOff> {
  const { worktree, plan, assignment, transcript, signal } = run;
  if (work.rewritten)
    transcript.notice(
      'info',
      'The agent rewrote commits that were already pushed. A push is never forced, so the result goes on top of them.',
    );
  if (work.left.length > 0) {
    const nextStep = `It stays in the worktree: see \`slipway worktree shell ${assignment.ticket.key}\`, or reply to have it brought in.`;
    transcript.notice('warning', `Not part of the ticket's branch: ${work.left.join(', ')}.`, nextStep);
  }
  await reportSubmoduleWork(run);
  // The agent may have merged a later target than this run began with.
  const target = (await worktree.fetchedTip(plan.targetBranch)) ?? plan.target;
  const accepted = await acceptedBeyondCampaign(run);
  const ownIssue = { externalKey: assignment.ticket.externalKey, remote: plan.access.remote };
  const request = { head: work.head, target, accepted, policy: policyOf(run), signer: await signerOf(run), ownIssue };
  const { head, fork, isReworded } = await handOff(worktree, { ...request, signal });
  if (isReworded)
    transcript.notice('info', 'A commit message would have closed another issue. It now only refers to it.');
  return { head, fork, target };
}

/** The lease in the database is the only authority, so it is confirmed just before every push. */
async function confirmLease({ link, lease, signal }: WorkingRun): Promise<void> {
  const [state] = await unlessAborted(link.call('heartbeat', { leases: [lease] }), signal);
  if (state === 'held') return;
  if (state === 'cancelled') throw new Cancelled();
  throw new SlipwayError({
    code: 'lease-lost',
    message: 'This run is no longer the live one of its ticket, so it may not push.',
    nextStep: 'Its work stays in the worktree.',
  });
}

/** Pushes exactly the commit that was checked, unless a person must approve it first. */
export async function push(run: WorkingRun, { head, fork, target }: HandedOff): Promise<PushOutcome> {
  const { worktree, plan, project, assignment, link, lease, signal } = run;
  const { branch, base, remoteHead } = worktree.record;
  const onRemote = (await worktree.fetchedTip(branch)) ?? remoteHead;
  const published = [target, ...(await acceptedBeyondCampaign(run)), ...(onRemote ? [onRemote] : [])];
  if (await findRewrite(run, onRemote ?? undefined)) return { kind: 'moved' };
  await refuseOldHistory(run, head, published);
  const needed = await findApprovalsNeeded(project.clone.git, { head, fork, base, published }, plan.settings);
  const findings = needed.filter(({ fingerprint }) => !assignment.ticket.approved.includes(fingerprint));
  if (findings.length > 0) return { kind: 'needs-approval', findings };

  await uploadLinks(run, head, published);
  const kind = await pushBranch(project.clone, project.access, {
    branch,
    commit: head,
    target: plan.access.target,
    lastSeen: remoteHead,
    confirm: () => confirmLease(run),
    signal,
  });
  if (kind === 'pushed' && head !== remoteHead) {
    await Promise.all([
      worktree.update({ remoteHead: head }),
      unlessAborted(link.call('updateRun', { ...lease, pushedHead: head }), signal),
    ]);
    run.transcript.notice('info', `Pushed ${head.slice(0, 8)} to ${branch}.`);
  }
  return { kind };
}

export const checkedOutProblem = ({ worktree, plan }: WorkingRun): Problem => ({
  code: 'branch-checked-out',
  message: `${worktree.record.branch} is checked out in ${plan.access.remote}, and a push would change it under the person there.`,
  nextStep: 'Switch to another branch there. The push then goes on by itself.',
});

export async function pushWhenFree(run: WorkingRun, work: HandedOff): Promise<PushOutcome> {
  const { link, lease, transcript, signal } = run;
  let outcome = await push(run, work);
  if (outcome.kind !== 'checked-out') return outcome;

  const waiting = checkedOutProblem(run);
  transcript.notice('warning', waiting.message, waiting.nextStep);
  await unlessAborted(link.call('updateRun', { ...lease, waiting }), signal);
  while (outcome.kind === 'checked-out') {
    await sleep(CHECKED_OUT_POLL_MS, undefined, { signal });
    outcome = await push(run, work);
  }
  await unlessAborted(link.call('updateRun', { ...lease, waiting: null }), signal);
  return outcome;
}

export const branchMoved = (branch: string, conflicts: readonly string[] = []): Refusal =>
  new Refusal({
    code: 'branch-moved',
    message: `Someone else has pushed to ${branch}${conflicts.length > 0 ? `, and their changes conflict in ${conflicts.join(', ')}` : ''}.`,
    nextStep: 'Call sync_worktree, resolve any conflicts and commit.',
  });
