import type { Archive, Worktree } from '@slipway/contract/api/worktrees';
import { noWorktree, OPEN_TICKET_HOLD, type ArchiveReport, type WorktreeReport } from '@slipway/contract/retention';
import { Prisma } from '@slipway/store/database';
import { waitAtMost } from '../background.ts';
import type { Context } from '../context.ts';
import { findRunner, wasRemoved } from '../runners/control.ts';
import type { OnlineRunner } from '../runners/fleet.ts';
import { hasEnded } from '../tickets/transitions.ts';
import { whereKey } from '../tickets/view.ts';

const SURVEY_WAIT_MS = 20_000;

interface Filter {
  project?: string;
  ticket?: string;
  due?: 'true' | 'false';
  /** Runners' ids. */
  exceptOn?: string[];
}

type Row<Report> = Pick<Worktree, 'runner' | 'title' | 'state'> & { report: Report; runnerId: string };

async function readReports<Report>({ db, fleet }: Context, isArchive: boolean, filter: Filter) {
  const { project, ticket, due, exceptOn } = filter;
  const conditions = [
    project !== undefined && Prisma.sql`AND project = ${project}`,
    ticket !== undefined && Prisma.sql`AND ticket = ${whereKey(ticket).key}`,
    due === 'true' && Prisma.sql`AND report ->> 'dueAt' <= ${new Date().toISOString()} COLLATE "C"`,
    exceptOn && Prisma.sql`AND worktree."runnerId" <> ALL(${exceptOn}::text[])`,
  ].filter((condition) => typeof condition === 'object');
  const rows = await db.$queryRaw<Row<Report>[]>`
    SELECT report, worktree."runnerId", name AS runner, title, state::text
    FROM "Worktree" worktree JOIN "Runner" runner ON runner.id = worktree."runnerId"
      LEFT JOIN LATERAL (SELECT title, state FROM "Ticket" WHERE key = worktree.ticket LIMIT 1) own ON true
    WHERE "isArchive" = ${isArchive} ${Prisma.join([Prisma.empty, ...conditions], ' ')}`;
  return rows.map(({ report, runnerId, ...row }) => ({
    ...report,
    ...row,
    online: fleet.find(runnerId) !== undefined,
  }));
}

/** Newest first. A ticket may have ended or been resumed since its runner last reported. */
export async function listWorktrees(context: Context, filter: Filter): Promise<Worktree[]> {
  const worktrees = (await readReports<WorktreeReport>(context, false, filter)).map((worktree) => {
    // A runner that stops just after a run does not get to say that the worktree is free again.
    const isIdle = !worktree.online && worktree.state !== 'running';
    const holds = worktree.holds.filter(({ kind }) => kind !== OPEN_TICKET_HOLD.kind && !(isIdle && kind === 'in-use'));
    const isOpen = worktree.state !== null && !hasEnded(worktree.state);
    return isOpen ? { ...worktree, holds: [OPEN_TICKET_HOLD, ...holds], dueAt: null } : { ...worktree, holds };
  });
  return worktrees
    .filter(({ dueAt }) => filter.due !== 'true' || dueAt !== null)
    .sort((a, b) => b.createdAt.localeCompare(a.createdAt));
}

export async function listArchives(context: Context, filter: Filter): Promise<Archive[]> {
  const archives = await readReports<ArchiveReport>(context, true, filter);
  return archives.sort((a, b) => b.removedAt.localeCompare(a.removedAt));
}

/** A runner that is slow leaves its last report standing. */
export function surveyRunners({ fleet, background }: Context, inspect: boolean): Promise<void> {
  const surveys = fleet
    .all()
    .map((runner) => background.run('survey worktrees', () => runner.call('surveyWorktrees', { inspect })));
  return waitAtMost(SURVEY_WAIT_MS, Promise.all(surveys));
}

/** A ticket that has moved has a worktree on each of its runners. `KEY@RUNNER` names one, and `KEY` the latest. */
export function readWorktreeName(given: string): { key: string; runnerName?: string } {
  const [key = '', runnerName] = given.split('@');
  return { ...whereKey(key), runnerName };
}

/** A worktree that was made a moment ago has not been reported yet, so the ticket is asked too. */
export async function locateWorktree(context: Context, given: string): Promise<{ runner: OnlineRunner; key: string }> {
  const { db, fleet, roster } = context;
  const { key, runnerName } = readWorktreeName(given);
  const latest = (await db.ticket.findUnique({ where: { key }, select: { runnerId: true } }))?.runnerId;
  const reported = await db.worktree.findMany({
    where: { ticket: key, isArchive: false, runner: latest ? { runs: { some: { ticket: { key } } } } : undefined },
    select: { runnerId: true },
  });
  const ids = reported.map(({ runnerId }) => runnerId);
  const usual = latest && (ids.includes(latest) || ids.length === 0) ? latest : ids[0];
  const id = runnerName === undefined ? usual : (await findRunner(context, runnerName)).id;
  if (!id || (id !== latest && !ids.includes(id))) throw noWorktree(key);
  const member = roster.find(id);
  if (member?.mode === 'removed') throw wasRemoved(member.name);
  return { runner: fleet.require(id), key };
}
