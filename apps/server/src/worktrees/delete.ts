import { hasCode, SlipwayError } from '@slipway/contract/errors';
import type { Prisma, Transaction } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { findDependents, settleDependents } from '../dependencies/news.ts';
import { findProject } from '../projects/view.ts';
import { lockTicket } from '../tickets/change.ts';
import { ENDED_STATES } from '../tickets/transitions.ts';
import { findTicketId, whereKey } from '../tickets/view.ts';
import { surveyRunners } from './view.ts';

const KEYS_SHOWN = 10;

/** A cancelled ticket's pull request may still be open, and would be left with nobody to follow it. */
async function refuseIfUnfinished(db: Transaction, tickets: Prisma.TicketWhereInput): Promise<void> {
  const unfinished = await db.ticket.findMany({
    where: {
      ...tickets,
      OR: [
        { state: { notIn: [...ENDED_STATES, 'backlog'] } },
        { liveRun: { isNot: null } },
        { pullStep: { not: null } },
        { pullRequest: { path: ['state'], equals: 'open' } },
      ],
    },
    select: { key: true },
    take: KEYS_SHOWN,
  });
  if (unfinished.length === 0) return;
  throw new SlipwayError({
    code: 'wrong-state',
    message: `Still open, still stopping, or with an open pull request: ${unfinished.map(({ key }) => key).join(', ')}.`,
    nextStep: 'End each with `slipway ticket decline`, then try again.',
  });
}

const isRemoved = ({ roster }: Context, runnerId: string): boolean => roster.find(runnerId)?.mode === 'removed';

/**
 * Each goes as in a sweep, to an archive. The first that is held, or whose runner is offline, stops the deletion. One on
 * a removed runner stays there, and stays listed.
 */
async function removeWorktrees(
  context: Context,
  places: ReadonlyArray<{ ticket: string; runnerId: string }>,
  by: string,
): Promise<void> {
  for (const { ticket: key, runnerId } of places) {
    if (isRemoved(context, runnerId)) continue;
    await context.fleet
      .require(runnerId)
      .call('removeWorktree', { key, by, discard: null })
      .catch((error: unknown) => hasCode(error, 'no-worktree') || Promise.reject(error));
  }
}

export async function deleteTicket(context: Context, given: string, actor: string): Promise<{ key: string }> {
  const { db, live } = context;
  const [id, { key }] = [await findTicketId(context, given), whereKey(given)];
  await refuseIfUnfinished(db, { id });
  const { runnerId, hasStarted } = await db.ticket.findUniqueOrThrow({
    where: { id },
    select: { runnerId: true, hasStarted: true },
  });
  const earlier = await db.worktree.findMany({
    where: { ticket: key, isArchive: false, runnerId: { not: runnerId ?? '' } },
  });
  if (runnerId && hasStarted) await removeWorktrees(context, [...earlier, { ticket: key, runnerId }], actor);
  const dependents = await findDependents(context, { id });
  await settleDependents(context, dependents);
  await db.$transaction(async (tx) => {
    await lockTicket(tx, id);
    await refuseIfUnfinished(tx, { id });
    await tx.ticket.deleteMany({ where: { id } });
  });
  await settleDependents(context, dependents);
  live.publish({ type: 'ticket', key });
  return { key };
}

/** The project's row stays, under a name that nobody can choose, for as long as its archives need its clone. */
export async function removeProject(context: Context, name: string, actor: string): Promise<{ name: string }> {
  const { db, fleet, live, background } = context;
  const { id: projectId, folder } = await findProject(context, name);
  await refuseIfUnfinished(db, { projectId });
  // A runner that is offline may have a worktree that it never got to report.
  const used = await db.ticket.groupBy({ by: ['runnerId'], where: { projectId, hasStarted: true } });
  for (const { runnerId } of used) if (runnerId && !isRemoved(context, runnerId)) fleet.require(runnerId);
  await surveyRunners(context, false);
  await removeWorktrees(context, await db.worktree.findMany({ where: { project: name, isArchive: false } }), actor);

  const dependents = await findDependents(context, { projectId });
  await db.$transaction(async (tx) => {
    // This takes the lock that filing a ticket needs.
    await tx.project.update({ where: { id: projectId }, data: { isRemoved: true, name: `${folder} (removed)` } });
    await tx.$executeRaw`SELECT FROM "Ticket" WHERE "projectId" = ${projectId} FOR NO KEY UPDATE`;
    await refuseIfUnfinished(tx, { projectId });
    await tx.ticket.deleteMany({ where: { projectId } });
    await tx.campaign.deleteMany({ where: { projectId } });
  });
  await settleDependents(context, dependents);
  live.publish({ type: 'projects' });
  live.publish({ type: 'ready' });
  for (const runner of fleet.all()) {
    background.start('tell a runner of a removed project', () => runner.call('projectsChanged', undefined));
  }
  await background.run('forget removed projects', () => forgetRemovedProjects(context));
  return { name };
}

/** Once no runner has anything left of a removed project, its clones, its token and its secrets go too. */
export async function forgetRemovedProjects({ db, fleet }: Context): Promise<void> {
  for (const { id, folder } of await db.project.findMany({ where: { isRemoved: true } })) {
    const online = fleet.all();
    const answers = await Promise.all(online.map((runner) => runner.call('forgetProject', { folder })));
    const unasked = await db.runner.count({
      where: {
        id: { notIn: online.map((runner) => runner.id) },
        OR: [
          { mode: { not: 'removed' }, seenAt: { not: null } },
          { worktrees: { some: { path: { contains: folder } } } },
        ],
      },
    });
    if (unasked === 0 && answers.every(Boolean)) await db.project.deleteMany({ where: { id } });
  }
}
