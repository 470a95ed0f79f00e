import { Refusal } from '@slipway/worktree/hand-off/refusal';
import { mergeRemoteBranch, type MergeResult } from '@slipway/worktree/sync';
import { answeredBy, answerFor } from '../answered.ts';
import { fillInLinks } from '../linked-content.ts';
import type { WorkingRun } from '../run-context.ts';

/** `note` tells the agent what is left to it. */
export type Merge = Partial<MergeResult> & { name: string; commit: string; note?: string };

/** Merges a branch of the remote into the ticket's, and leaves any conflicts in the files. */
export async function mergeIn(run: WorkingRun, name: string, commit: string): Promise<Merge> {
  const { worktree, transcript, signal } = run;
  const merge = await mergeRemoteBranch(worktree, name, commit, { onConflict: 'keep', signal }).catch(
    (error: unknown) => (error instanceof Refusal ? undefined : Promise.reject(error)),
  );
  if (!merge)
    return {
      name,
      commit,
      note: `This branch must have ${name} merged in. Finish what is under way, commit, and merge origin/${name}.`,
    };
  await fillInLinks(run, { target: commit });
  if (merge.outcome === 'merged') transcript.notice('info', `Merged ${name} into the ticket's branch.`);
  if (merge.outcome !== 'conflicts') return { ...merge, name, commit };
  const note = `Merging origin/${name} left conflicts in ${merge.conflicts.join(', ')}. Resolve them so that the work of both sides is kept, and commit the merge.`;
  return { ...merge, name, commit, note };
}

/** Undefined unless the run is to end a conflict with the target. One that git merges cleanly needs no agent. */
export async function mergeTarget(run: WorkingRun, hasOtherWork: boolean): Promise<Merge | undefined> {
  const { assignment, plan, worktree } = run;
  const fresh = assignment.messages.filter((message) => message.fresh);
  if (assignment.publishOnly || !fresh.some(({ reason }) => reason === 'conflict')) return undefined;
  const merge = await mergeIn(run, plan.targetBranch, plan.target);
  const isAll =
    assignment.reason === 'conflict' &&
    !merge.note &&
    !hasOtherWork &&
    fresh.every(({ reason }) => reason === 'conflict');
  if (isAll && !answerFor(run, worktree.record.answered)) {
    const answer = `${plan.targetBranch} ${merge.outcome === 'merged' ? 'merged without conflicts' : 'was merged in already'}.`;
    await worktree.update({ answered: answeredBy(run, answer) });
  }
  return merge;
}

const hasMarkers = (text = ''): boolean => /^<{7} /m.test(text) && /^>{7} /m.test(text);

/** An agent may give a merge up, or commit it as git left it. */
export async function requireMerged(
  { project, worktree }: WorkingRun,
  head: string,
  { name, commit }: Merge,
): Promise<void> {
  const { git, objects } = project.clone;
  if (!(await git.isAncestor(commit, head))) {
    throw new Refusal({
      code: 'conflict-unresolved',
      message: `${name} is not merged into the branch.`,
      nextStep: `Run \`git merge origin/${name}\`, resolve the conflicts and commit.`,
    });
  }
  // Not by this run's conflicts: an earlier run may have committed the merge.
  const suspects = await git.fields(['diff-tree', '-r', '-z', '--name-only', '-G^<<<<<<< ', commit, head]);
  const sides = [head, commit, worktree.record.remoteHead ?? commit];
  for (const path of suspects.filter((suspect) => !suspect.includes('\n'))) {
    const [now, ...before] = await Promise.all(sides.map((id) => objects.text(`${id}:${path}`)));
    if (!hasMarkers(now) || before.some(hasMarkers)) continue;
    throw new Refusal({
      code: 'conflict-unresolved',
      message: `${path} still has git's conflict markers.`,
      nextStep: 'Resolve the conflict, and commit.',
    });
  }
}
