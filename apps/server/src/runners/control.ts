import type { Actor } from '@slipway/contract/api/people';
import type { SettableMode } from '@slipway/contract/api/runners';
import { SlipwayError } from '@slipway/contract/errors';
import { waitAtMost } from '../background.ts';
import type { Context } from '../context.ts';
import { moveRuns } from '../runs/move.ts';
import { announceRunner, type Member } from './roster.ts';

const LAST_REPORT_WAIT_MS = 3000;

export async function findRunner({ roster }: Context, name: string): Promise<Member> {
  const find = () => roster.all().find((member) => member.name === name);
  // It may have joined through another server a moment ago.
  const member = find() ?? (await roster.reload().then(find));
  if (member) return member;
  const nextStep = 'See the names with `slipway runner list`.';
  throw new SlipwayError({ code: 'unknown-runner', message: `There is no runner ${name}.`, nextStep });
}

export async function findControlledRunner(context: Context, name: string, actor: Actor): Promise<Member> {
  const member = await findRunner(context, name);
  if (actor.role === 'admin' || member.ownerId === actor.id) return member;
  const message = `The runner ${name} is someone else's.`;
  throw new SlipwayError({ code: 'forbidden', message, nextStep: 'Ask its owner, or an admin.' });
}

export const wasRemoved = (name: string): SlipwayError =>
  new SlipwayError({
    code: 'wrong-state',
    message: `The runner ${name} was removed.`,
    nextStep: 'To have it back, run `slipway runner invite` and paste the command on that machine.',
  });

export async function setMode(context: Context, id: string, mode: SettableMode): Promise<void> {
  const { count } = await context.db.runner.updateMany({ where: { id, mode: { not: 'removed' } }, data: { mode } });
  if (count === 0) throw wasRemoved(context.roster.find(id)?.name ?? id);
  await announceRunner(context, id);
  await moveRuns(context);
}

/** Never refused for the work that it holds, since the machine may be stolen. Its row and its worktrees stay listed. */
export async function removeRunner(context: Context, id: string): Promise<void> {
  const { db, fleet, background, localRunnerId } = context;
  if (id === localRunnerId) {
    throw new SlipwayError({
      code: 'wrong-state',
      message: 'The runner local is part of `slipway up`, and cannot be removed.',
      nextStep: 'Drain it, or run `slipway serve`, which has no runner.',
    });
  }
  // Its newest worktree may not have been reported yet, and afterwards it never could be.
  const survey = async () => fleet.find(id)?.call('surveyWorktrees', { inspect: false });
  await waitAtMost(LAST_REPORT_WAIT_MS, background.run('survey worktrees', survey));
  await db.$transaction(async (tx) => {
    await tx.runner.update({ where: { id }, data: { mode: 'removed' } });
    await tx.token.deleteMany({ where: { kind: 'runner', subject: id } });
  });
  fleet.find(id)?.disconnect();
  await announceRunner(context, id);
  await moveRuns(context);
}

/** For a person who may no longer have runners. */
export async function revokeRunnersOf(context: Context, ownerId: string): Promise<void> {
  const { db, localRunnerId } = context;
  await db.runnerInvite.deleteMany({ where: { ownerId } });
  const runners = await db.runner.findMany({ where: { ownerId, id: { not: localRunnerId } }, select: { id: true } });
  for (const { id } of runners) await removeRunner(context, id);
}
