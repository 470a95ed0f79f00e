import { toProblem } from '@slipway/contract/errors';
import { aimAt } from '@slipway/project/plan';
import { collectCommittedWork } from '@slipway/worktree/hand-off/collect';
import { mergeRemoteBranch, type MergeResult } from '@slipway/worktree/sync';
import type { Tool } from '../door/tool-server.ts';
import { fillInLinks } from './linked-content.ts';
import { takeInPeoplesCommits } from './peoples-commits.ts';
import { branchMoved, checkedOutProblem, push, takeWork } from './publish.ts';
import type { WorkingRun } from './run-context.ts';

const list = (paths: readonly string[]): string =>
  `${paths.slice(0, 30).join(', ')}${paths.length > 30 ? ', and more' : ''}`;

async function openWorktree({ worktree, plan }: WorkingRun): Promise<string> {
  const { key, branch, base, remoteHead } = worktree.record;
  return JSON.stringify({
    ticket: key,
    path: worktree.active.inside.tree,
    branch,
    target: plan.targetBranch,
    base,
    pushed: remoteHead,
  });
}

async function syncWorktree(run: WorkingRun): Promise<string> {
  const { worktree, project, plan, signal } = run;
  const { branch } = worktree.record;
  const refs = await project.clone.fetch(project.access, undefined, signal);
  const options = { onConflict: 'keep', signal } as const;
  const describe = (name: string, { outcome, conflicts }: MergeResult): string =>
    ({
      'up-to-date': `Already up to date with origin/${name}.`,
      merged: `Merged origin/${name}.`,
      conflicts: `Merging origin/${name} left conflicts in ${list(conflicts)}. Resolve them, commit, and call sync_worktree again.`,
    })[outcome];

  const own = await takeInPeoplesCommits(run, refs.branches.get(branch), 'keep');
  await fillInLinks(run, { remoteHead: refs.branches.get(branch) });
  if (own.outcome === 'conflicts') return describe(branch, own);
  const tip = aimAt({ ...plan, refs }, plan.targetBranch).target;
  const target = await mergeRemoteBranch(worktree, plan.targetBranch, tip, options);
  await fillInLinks(run, { target: tip });
  return `${own.outcome === 'merged' ? `${describe(branch, own)} ` : ''}${describe(plan.targetBranch, target)}`;
}

async function pushBranch(run: WorkingRun): Promise<string> {
  const { worktree, signal } = run;
  const work = await collectCommittedWork(worktree, signal);
  const leftOut =
    work.uncommitted.length > 0
      ? ` These changes are not committed, and so not part of it: ${list(work.uncommitted)}.`
      : '';
  const handedOff = await takeWork(run, work);
  if (handedOff.head === handedOff.fork) return `The branch has no commits to push.${leftOut}`;

  const outcome = await push(run, handedOff);
  if (outcome.kind === 'moved') throw branchMoved(worktree.record.branch);
  if (outcome.kind === 'checked-out')
    return `Not pushed yet: ${checkedOutProblem(run).message} Go on; Slipway pushes when you finish.`;
  if (outcome.kind === 'needs-approval') {
    const reasons = outcome.findings.map(({ detail }) => detail).join(' ');
    return `Your commits are kept, but a person must approve them before they are pushed. ${reasons} Go on; they are asked when you finish.`;
  }
  return `Pushed ${handedOff.head} to ${worktree.record.branch}.${leftOut}`;
}

async function removeWorktree({ worktree }: WorkingRun): Promise<string> {
  await worktree.update({ removalRequested: true });
  return 'The worktree will be removed once this run has ended and nothing holds it. Work that is not on the remote holds it.';
}

export function toolsFor(run: WorkingRun): Record<string, Tool> {
  const tool = (description: string, act: (run: WorkingRun) => Promise<string>): Tool => ({
    description,
    async call() {
      try {
        return { text: run.secrets.mask(await run.worktree.inTurn(() => act(run))), isError: false };
      } catch (error) {
        const { message, nextStep } = toProblem(error);
        return { text: run.secrets.mask(`${message} ${nextStep}`), isError: true };
      }
    },
  });
  return {
    open_worktree: {
      ...tool("Describes this ticket's worktree: its path, branch, target and base. It is already open.", openWorktree),
      isReadOnly: true,
    },
    sync_worktree: tool(
      'Fetches, then merges in what people pushed to this branch and the latest target branch. Commit first.',
      syncWorktree,
    ),
    push_branch: tool(
      "Checks the commits on the ticket's branch and pushes them. Uncommitted changes are left out.",
      pushBranch,
    ),
    remove_worktree: tool(
      'Asks for this worktree to be removed after the run. It is kept while anything would be lost.',
      removeWorktree,
    ),
  };
}
