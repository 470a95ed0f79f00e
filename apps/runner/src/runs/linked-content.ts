import { linkContext } from '@slipway/project/plan';
import { checkOutLinks, listSubmoduleWork } from '@slipway/worktree/links/check-out-links';
import { fetchLinks } from '@slipway/worktree/links/fetch-links';
import { publishLinks } from '@slipway/worktree/links/publish-links';
import { surveyCommit } from '@slipway/worktree/links/survey';
import type { WorkingRun } from './run-context.ts';

/**
 * Brings LFS files and submodules up to date. It must follow every merge: a submodule that is left behind would be
 * committed as a step back. `target` is the target branch's tip, if that was merged.
 */
export async function fillInLinks(
  run: WorkingRun,
  merged: { remoteHead?: string; target?: string } = {},
): Promise<void> {
  const { project, plan, worktree, signal } = run;
  const { start, remoteHead } = worktree.record;
  const projectTarget = (plan.targetBranch === plan.access.target && merged.target) || plan.projectTarget;
  const context = linkContext(project.clone, { ...plan, projectTarget }, signal);
  const commits = [merged.remoteHead ?? remoteHead ?? start, merged.target].filter((commit) => commit !== undefined);
  const links = await fetchLinks(context, commits);
  await checkOutLinks(worktree.active, links, signal);
  if (links.unknown.length === 0) return;
  run.transcript.notice(
    'warning',
    `These submodules stay empty, since the target branch does not name them: ${links.unknown.join(', ')}.`,
    'Add them to .gitmodules on the target branch.',
  );
}

export async function reportSubmoduleWork({ project, worktree, transcript, signal }: WorkingRun): Promise<void> {
  const { key, head } = worktree.record;
  if ((await surveyCommit(project.clone.objects, head)).gitlinks.length === 0) return;
  const work = await listSubmoduleWork(worktree.active, signal);
  if (work.length === 0) return;
  transcript.notice(
    'warning',
    `Work inside submodules is not pushed: ${work.join(', ')}.`,
    `It stays in the worktree, and holds it. See \`slipway worktree shell ${key}\`.`,
  );
}

/** Must succeed before a push. */
export function uploadLinks(run: WorkingRun, head: string, published: readonly string[]): Promise<void> {
  const { project, plan, worktree, assignment, secrets, signal } = run;
  const publication = { active: worktree.active, head, published, secrets, waived: assignment.ticket.approved };
  return publishLinks(linkContext(project.clone, plan, signal), publication);
}
