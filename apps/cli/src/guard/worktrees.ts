import { userInfo } from 'node:os';
import { SlipwayError } from '@slipway/contract/errors';
import { durationMs, durationSchema, type SweepReport } from '@slipway/contract/retention';
import { labelOf } from '@slipway/guard/layout';
import {
  listRemoved,
  listWorktrees,
  removeWorktree,
  restoreWorktree,
  retentionOf,
  sweepWorktrees,
  type GuardWorktree,
} from '@slipway/guard/worktrees/retention';
import { slipwayHome } from '@slipway/system/home';
import { acceptLoss } from '../accept-loss.ts';
import { show } from '../output.ts';
import { renderArchives, renderGuardWorktrees, renderLoss, renderSweep } from '../render/retention.ts';
import { day } from '../render/time.ts';
import { runGuard, withWorktree, type RepoOption } from './run-guard.ts';

export const readWorktrees = (): Promise<GuardWorktree[]> => runGuard(listWorktrees);

export async function list({ removed }: { removed?: boolean }): Promise<void> {
  if (removed) await show(await listRemoved(slipwayHome()), renderArchives);
  else await show(await readWorktrees(), renderGuardWorktrees);
}

const readLoss = (name: string, options: RepoOption) =>
  withWorktree(name, options, (project) => retentionOf(project).inspect(name));

export const showLoss = async (name: string, options: RepoOption): Promise<void> =>
  show(await readLoss(name, options), renderLoss);

export async function hold(name: string, options: RepoOption & { reason?: string }): Promise<void> {
  const { reason } = options;
  const held = reason === undefined ? null : { by: userInfo().username, reason };
  await withWorktree(name, options, (project) => retentionOf(project).hold(name, held));
  await show({ name, ticket: labelOf(name), hold: held }, () =>
    held ? `${name} stays until \`slipway guard release ${name}\`.` : `Released ${name}.`,
  );
}

export async function remove(name: string, options: RepoOption & { discard?: boolean }): Promise<void> {
  const discard = options.discard ? await acceptLoss(await readLoss(name, options)) : undefined;
  await show(
    await withWorktree(name, options, (project) => removeWorktree(project, name, discard)),
    ({ expiresAt }) => `Removed. \`slipway guard restore ${name}\` undoes that until ${day(expiresAt)}.`,
  );
}

export async function restore(name: string, options: RepoOption & { archive?: string }): Promise<void> {
  const tree = await withWorktree(name, { ...options, isRemoved: true }, (project) =>
    restoreWorktree(project, name, options.archive),
  );
  await show(
    { name, ticket: labelOf(name), path: tree },
    () => `Restored. \`slipway guard open ${name}\` gives it its dependencies again.`,
  );
}

export interface SweepOptions {
  dryRun?: boolean;
  olderThan?: string;
}

export function runSweep({ dryRun, olderThan }: SweepOptions): Promise<SweepReport> {
  const { error } = durationSchema.optional().safeParse(olderThan);
  if (error)
    throw new SlipwayError({
      code: 'usage',
      message: `${error.issues[0]?.message}.`,
      nextStep: 'Correct --older-than.',
    });
  const olderThanMs = olderThan === undefined ? undefined : durationMs(olderThan);
  return runGuard((guard) => sweepWorktrees(guard, { trigger: 'request', dryRun, olderThanMs }));
}

export const sweep = async (options: SweepOptions): Promise<void> => show(await runSweep(options), renderSweep);
