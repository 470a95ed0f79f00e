import { branchName } from '@slipway/contract/branch-name';
import { SlipwayError } from '@slipway/contract/errors';
import type { StartReport } from '@slipway/contract/work';
import { checkOut, createDraft, discardDraft, neverCommit, writeRefs } from '@slipway/worktree/create';
import { copyIncludedFiles, findIncludedFiles } from '@slipway/worktree/included-files';
import type { WorktreeRecord } from '@slipway/worktree/record';
import type { Worktree } from '@slipway/worktree/worktree';
import type { Plan } from '../projects/plan.ts';
import { signatureOf } from '../projects/project.ts';
import type { RunContext } from './run-context.ts';
import type { Stopwatch } from './stopwatch.ts';

export interface OpenedWorktree {
  worktree: Worktree;
  report: Omit<StartReport, 'steps'>;
}

/** Git cannot keep both `slipway` and `slipway/x`, nor both `x` and `x/y`. */
export function freeBranchName(wanted: string, existing: Iterable<string>, target: string): string {
  const branches = [...existing];
  const clashes = (name: string): boolean =>
    name === target || branches.some((other) => name.startsWith(`${other}/`) || other.startsWith(`${name}/`));
  let name = clashes(wanted) ? wanted.replaceAll('/', '-') : wanted;
  while (clashes(name)) name += '-1';
  return name;
}

async function takeLocalHead({ project, assignment, signal }: RunContext): Promise<string> {
  const { checkout, clone } = project;
  if (!checkout) {
    throw new SlipwayError({
      code: 'no-primary-checkout',
      message: `The ticket is to start from a local HEAD, but this runner knows no checkout of ${assignment.project.name}.`,
      nextStep: 'Add the project by its path, or name the checkout under `checkouts` in runner.yml. Then retry.',
    });
  }
  const ref = `refs/tickets/${assignment.ticket.key}/local`;
  await clone.git.text(['fetch', '--quiet', '--no-tags', '--no-write-fetch-head', '--', checkout, `+HEAD:${ref}`], {
    signal,
    asOwner: true,
  });
  return clone.git.text(['rev-parse', '--verify', `${ref}^{commit}`]);
}

/** The ticket's branch on the remote if there is one, else the target or a local HEAD. */
async function chooseStart(
  context: RunContext,
  { refs, target }: Plan,
  branch: string,
): Promise<Pick<WorktreeRecord, 'base' | 'start' | 'remoteHead'>> {
  const remoteHead = refs.branches.get(branch) ?? null;
  const start = remoteHead ?? (context.assignment.ticket.base === 'local' ? await takeLocalHead(context) : target);
  const base = start === target ? target : await context.project.clone.git.optional(['merge-base', start, target]);
  if (base) return { base, start, remoteHead };
  throw new SlipwayError({
    code: 'unrelated-start',
    message: `${remoteHead ? `The remote's branch ${branch}` : 'The local HEAD'} shares no history with the target branch.`,
    nextStep: remoteHead ? 'Rename or delete that branch, then retry.' : 'Check out a branch that does, then retry.',
  });
}

async function createWorktree(context: RunContext, plan: Plan, stopwatch: Stopwatch): Promise<OpenedWorktree> {
  const { assignment, project, transcript, signal } = context;
  const { ticket, slot } = assignment;
  const { access, refs, settings } = plan;
  const branch =
    ticket.branch ?? freeBranchName(branchName(settings.branch, ticket), refs.branches.keys(), access.target);
  const [{ base, start, remoteHead }, { choice, built }, includedFiles] = await Promise.all([
    chooseStart(context, plan, branch),
    project.ensureLayer(plan, signal, (event) => transcript.emit(event)),
    project.checkout ? findIncludedFiles(project.checkout) : [],
  ]);
  stopwatch.lap('layer');
  if (built) context.enter('worktree');
  if (choice?.method === 'copy') {
    const { passedOver } = await project.layerMethod();
    const nextStep = 'Keep SLIPWAY_HOME on ext4, XFS, btrfs or APFS, where they are shared instead.';
    transcript.notice(
      'warning',
      `Dependencies are copied, which costs time and disk (${passedOver.join('; ')}).`,
      nextStep,
    );
  }

  const spare = await project.spares.claim(signatureOf(choice));
  const draft =
    spare?.draft ??
    (await createDraft(project.surroundings, { author: await project.author(), layer: choice, signal }));
  try {
    await Promise.all([
      spare?.commit === start || checkOut(draft, start, { signal }),
      project.clone.pin(ticket.key, [start, plan.target]),
      draft.keeper.door(),
    ]);
    const remoteBranches = new Map([[access.target, plan.target]]);
    if (remoteHead) remoteBranches.set(branch, remoteHead);
    writeRefs(draft, { branch, commit: start, remoteBranches, tags: refs.tags });
    const included = await copyIncludedFiles(draft, includedFiles, signal);
    neverCommit(draft.folder, included);
    signal.throwIfAborted();

    const worktree = await project.worktrees.place(draft, slot, {
      version: 1,
      key: ticket.key,
      branch,
      base,
      start,
      head: start,
      remoteHead,
      layer: draft.layer,
      setup: choice && { ...choice.layer.stamp, commit: plan.target },
      included,
      conversation: null,
      answered: null,
      removalRequested: false,
    });
    const layer = choice ? (built ? 'built' : 'hit') : 'none';
    return { worktree, report: { worktree: spare ? 'spare' : 'new', layer, method: choice?.method ?? null } };
  } catch (error) {
    await discardDraft(draft);
    throw error;
  }
}

/** Finds the ticket's worktree or makes it. It appears whole or not at all, and the caller must release it. */
export async function openWorktree(context: RunContext, plan: Plan, stopwatch: Stopwatch): Promise<OpenedWorktree> {
  const worktree = await context.project.worktrees.acquire(context.assignment.ticket.key);
  if (!worktree) return createWorktree(context, plan, stopwatch);
  const { layer } = worktree.record;
  return { worktree, report: { worktree: 'reused', layer: layer ? 'hit' : 'none', method: layer?.method ?? null } };
}
