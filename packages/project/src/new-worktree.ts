import { SlipwayError } from '@slipway/contract/errors';
import type { ActiveWorktree } from '@slipway/worktree/active-worktree';
import { abandonDraft, checkOut, neverCommit, writeRefs } from '@slipway/worktree/create';
import { copyIncludedFiles, findIncludedFiles, type IncludedFile } from '@slipway/worktree/included-files';
import { registerSubmodules } from '@slipway/worktree/links/check-out-links';
import { fetchLinks, type Links } from '@slipway/worktree/links/fetch-links';
import { borrowLocalLfs } from '@slipway/worktree/links/lfs';
import type { WorktreeRecord } from '@slipway/worktree/record';
import type { Worktree } from '@slipway/worktree/worktree';
import type { LocalProject } from './local-project.ts';
import { linkContext, type Plan } from './plan.ts';

/** What a new worktree is to be. */
export interface WorktreeOrder {
  project: LocalProject;
  key: string;
  slot: number;
  branch: string;
  base: 'remote' | 'local';
  /** Its door is then opened while the files are checked out. */
  needsDoor: boolean;
  signal: AbortSignal;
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

async function takeLocalHead({ project, key, signal }: WorktreeOrder): Promise<string> {
  const { checkout, clone } = project;
  if (!checkout) {
    throw new SlipwayError({
      code: 'no-primary-checkout',
      message: `The ticket is to start from a local HEAD, but this runner knows no checkout of ${project.access.name}.`,
      nextStep: 'Add the project by its path, or name the checkout under `checkouts` in runner.yml. Then retry.',
    });
  }
  const ref = `refs/tickets/${key}/local`;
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
  order: WorktreeOrder,
  { refs, target }: Plan,
  branch: string,
): Promise<Pick<WorktreeRecord, 'base' | 'start' | 'remoteHead'>> {
  const remoteHead = refs.branches.get(branch) ?? null;
  const start = remoteHead ?? (order.base === 'local' ? await takeLocalHead(order) : target);
  const base = start === target ? target : await order.project.clone.git.optional(['merge-base', start, target]);
  if (base) return { base, start, remoteHead };
  throw new SlipwayError({
    code: 'unrelated-start',
    message: `${remoteHead ? `The remote's branch ${branch}` : 'The local HEAD'} shares no history with the target branch.`,
    nextStep: remoteHead ? 'Rename or delete that branch, then retry.' : 'Check out a branch that does, then retry.',
  });
}

/** All that is settled before a draft becomes the ticket's worktree. */
export interface Start extends Pick<WorktreeRecord, 'branch' | 'base' | 'start' | 'remoteHead'> {
  links: Links;
  includedFiles: IncludedFile[];
}

export async function planStart(order: WorktreeOrder, plan: Plan): Promise<Start> {
  const { branch, project, signal } = order;
  const [chosen, includedFiles] = await Promise.all([
    chooseStart(order, plan, branch),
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

export async function finishDraft(order: WorktreeOrder, plan: Plan, planned: Start, given: Draft): Promise<Worktree> {
  const { key, slot, project, signal } = order;
  const { links, includedFiles, ...place } = planned;
  const { branch, start, remoteHead } = place;
  const { draft, commit, setup, isInherited } = given;
  try {
    await Promise.all([
      commit === start || checkOut(draft, start, { signal }),
      project.clone.pin(key, [start, plan.target, plan.projectTarget]),
      order.needsDoor && draft.keeper.door(),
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

    return await project.worktrees.place(draft, slot, {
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
