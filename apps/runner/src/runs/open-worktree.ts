import { branchName } from '@slipway/contract/branch-name';
import type { StartReport } from '@slipway/contract/work';
import { finishDraft, freeBranchName, planStart, type Start, type WorktreeOrder } from '@slipway/project/new-worktree';
import type { Plan } from '@slipway/project/plan';
import { createDraft } from '@slipway/worktree/create';
import type { Worktree } from '@slipway/worktree/worktree';
import { signatureOf } from '../projects/project.ts';
import type { RunContext } from './run-context.ts';
import type { Stopwatch } from './stopwatch.ts';
import { withSharedWorktree } from './take-shared.ts';

export interface OpenedWorktree {
  worktree: Worktree;
  report: Omit<StartReport, 'steps'>;
}

function orderFor({ assignment, project, signal }: RunContext, { access, refs, settings }: Plan): WorktreeOrder {
  const { key, base } = assignment.ticket;
  const branch =
    assignment.ticket.branch ??
    freeBranchName(branchName(settings.branch, assignment.ticket), refs.branches.keys(), access.target);
  return { project, key, slot: assignment.slot, branch, base, needsDoor: true, signal };
}

async function createWorktree(
  context: RunContext,
  order: WorktreeOrder,
  plan: Plan,
  planning: Promise<Start>,
  stopwatch: Stopwatch,
): Promise<OpenedWorktree> {
  const { project, transcript, signal } = context;
  if (plan.target === plan.projectTarget) project.spares.hurryTo(plan.target);
  const [planned, { choice, built }] = await Promise.all([
    planning,
    project.ensureLayer(plan, signal, (event) => transcript.emit(event), context.assignment.waitedMs),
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
  const worktree = await finishDraft(order, plan, planned, { draft, commit: spare?.commit, setup });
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

  const order = orderFor(context, plan);
  const planning = planStart(order, plan);
  const own = (): Promise<OpenedWorktree> => createWorktree(context, order, plan, planning, stopwatch);
  if (!plan.settings.sharedWorktree) return own();
  const planned = await planning;
  return withSharedWorktree(context, {
    own,
    fromShared: async (taken) =>
      opened(await finishDraft(order, plan, planned, { ...taken, isInherited: true }), 'shared'),
  });
}
