import { branchName } from '@slipway/contract/branch-name';
import { SlipwayError } from '@slipway/contract/errors';
import type { StartReport } from '@slipway/contract/work';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import { abandonDraft, checkOut, createDraft, neverCommit, writeRefs } from '@slipway/worktree/create';
import { copyIncludedFiles, findIncludedFiles, type IncludedFile } from '@slipway/worktree/included-files';
import { registerSubmodules } from '@slipway/worktree/links/check-out-links';
import { fetchLinks, type Links } from '@slipway/worktree/links/fetch-links';
import { borrowLocalLfs } from '@slipway/worktree/links/lfs';
import type { WorktreeRecord } from '@slipway/worktree/record';
import type { Worktree } from '@slipway/worktree/worktree';
import type { Plan } from '../projects/plan.ts';
import { signatureOf } from '../projects/project.ts';
import { linkContext } from './linked-content.ts';
import type { RunContext } from './run-context.ts';
import type { Stopwatch } from './stopwatch.ts';
import { withSharedWorktree } from './take-shared.ts';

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
  const head = await clone.git.text(['rev-parse', '--verify', `${ref}^{commit}`]);
  await borrowLocalLfs(clone, checkout, head, signal);
  return head;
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

/** All that is settled before a draft becomes the ticket's worktree. */
interface Start extends Pick<WorktreeRecord, 'branch' | 'base' | 'start' | 'remoteHead'> {
  links: Links;
  includedFiles: IncludedFile[];
}

async function planStart(context: RunContext, plan: Plan): Promise<Start> {
  const { assignment, project, signal } = context;
  const { access, refs, settings } = plan;
  const branch =
    assignment.ticket.branch ??
    freeBranchName(branchName(settings.branch, assignment.ticket), refs.branches.keys(), access.target);
  const [chosen, includedFiles] = await Promise.all([
    chooseStart(context, plan, branch),
    project.checkout ? findIncludedFiles(project.checkout) : [],
  ]);
  const links = await fetchLinks(linkContext(project.clone, plan, signal), [chosen.start]);
  return { ...chosen, branch, links, includedFiles };
}

interface Draft {
  draft: ActiveWorktree;
  /** The commit that its files are at, if it has any. */
  commit?: string;
  setup: WorktreeRecord['setup'];
  isInherited?: boolean;
}

async function finishDraft(context: RunContext, plan: Plan, planned: Start, given: Draft): Promise<Worktree> {
  const { assignment, project, signal } = context;
  const { links, includedFiles, ...place } = planned;
  const { branch, start, remoteHead } = place;
  const { draft, commit, setup, isInherited } = given;
  const { key } = assignment.ticket;
  try {
    await Promise.all([
      commit === start || checkOut(draft, start, { signal }),
      project.clone.pin(key, [start, plan.target, plan.projectTarget]),
      draft.keeper.door(),
    ]);
    const remoteBranches = new Map([[plan.access.target, plan.projectTarget]]).set(plan.targetBranch, plan.target);
    if (remoteHead) remoteBranches.set(branch, remoteHead);
    writeRefs(draft, { branch, commit: start, remoteBranches, tags: plan.refs.tags });
    // What only the last ticket's branch ignored would otherwise be committed here.
    if (isInherited) await draft.script('git clean -ffdq', [], { signal });
    registerSubmodules(draft, links);
    const included = await copyIncludedFiles(draft, includedFiles, signal);
    neverCommit(draft.folder, included);
    signal.throwIfAborted();

    return await project.worktrees.place(draft, assignment.slot, {
      ...place,
      version: 1,
      key,
      head: start,
      layer: draft.layer,
      setup,
      included,
      conversation: null,
      answered: null,
      removalRequested: false,
    });
  } catch (error) {
    return abandonDraft(draft, error, signal);
  }
}

async function createWorktree(
  context: RunContext,
  plan: Plan,
  planning: Promise<Start>,
  stopwatch: Stopwatch,
): Promise<OpenedWorktree> {
  const { project, transcript, signal } = context;
  const [planned, { choice, built }] = await Promise.all([
    planning,
    project.ensureLayer(plan, signal, (event) => transcript.emit(event)),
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
  const setup = choice && { ...choice.layer.stamp, commit: plan.projectTarget };
  const worktree = await finishDraft(context, plan, planned, { draft, commit: spare?.commit, setup });
  const layer = choice ? (built ? 'built' : 'hit') : 'none';
  return { worktree, report: { worktree: spare ? 'spare' : 'new', layer, method: choice?.method ?? null } };
}

function opened(worktree: Worktree, kind: 'reused' | 'shared'): OpenedWorktree {
  const { layer } = worktree.record;
  return { worktree, report: { worktree: kind, layer: layer ? 'hit' : 'none', method: layer?.method ?? null } };
}

/** Finds the ticket's worktree or makes it. It appears whole or not at all, and the caller must release it. */
export async function openWorktree(context: RunContext, plan: Plan, stopwatch: Stopwatch): Promise<OpenedWorktree> {
  const { worktrees } = context.project;
  const worktree = await worktrees.acquire(context.assignment.ticket.key);
  if (worktree?.record.removalRequested) {
    await worktree.update({ removalRequested: false }).catch(async (error: unknown) => {
      await worktrees.release(worktree);
      throw error;
    });
  }
  if (worktree) return opened(worktree, 'reused');

  const planning = planStart(context, plan);
  const own = (): Promise<OpenedWorktree> => createWorktree(context, plan, planning, stopwatch);
  if (!plan.settings.sharedWorktree) return own();
  const planned = await planning;
  return withSharedWorktree(context, {
    own,
    fromShared: async (taken) =>
      opened(await finishDraft(context, plan, planned, { ...taken, isInherited: true }), 'shared'),
  });
}
