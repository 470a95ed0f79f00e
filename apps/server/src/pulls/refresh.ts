import { isDeepStrictEqual } from 'node:util';
import { RetryLaterError } from '@slipway/connectors/retry-later';
import { toProblem, type Problem } from '@slipway/contract/errors';
import { Prisma, type TicketRow } from '@slipway/store/database';
import { SLIPWAY, type Context } from '../context.ts';
import { accessTo } from '../projects/access.ts';
import { withSecrets, type ProjectWithSecrets } from '../projects/view.ts';
import { mayWorkOn } from '../runners/roster.ts';
import { changeTicket } from '../tickets/change.ts';
import { recordPull, storedPull, type StoredPull } from './record.ts';

const select = {
  id: true,
  key: true,
  state: true,
  head: true,
  runnerId: true,
  pullRequest: true,
  pullWaiting: true,
  projectId: true,
  campaignBranch: true,
} as const;
type Followed = Pick<TicketRow, keyof typeof select>;

const STALE_MS = 5000;

/**
 * Finds out which tickets have been merged or declined: all that are up for review, or just one.
 * A project that cannot be read holds up no other, and its tickets say why.
 */
export async function refreshPullRequests(context: Context, id?: number): Promise<void> {
  const { db } = context;
  const tickets = await db.ticket.findMany({ where: { id, followed: true, pullStep: null }, select });
  if (tickets.length === 0) return;
  const projectIds = [...new Set(tickets.map(({ projectId }) => projectId))];
  const projects = await db.project.findMany({ where: { id: { in: projectIds } }, include: withSecrets });

  await Promise.all(
    projects.map(async (project) => {
      const own = tickets.filter(({ projectId }) => projectId === project.id);
      const hosted = own.filter(({ pullRequest }) => pullRequest !== null);
      // While a run is on its way the head may still move.
      const plain = own.filter(({ pullRequest, state }) => !pullRequest && state !== 'queued' && state !== 'running');
      await readPulls(context, project, hosted);
      await findMerges(context, project, plain);
    }),
  );
}

/** Returns a function that refreshes a ticket in the background, unless it has just done so. */
export function createStaleRefresher(context: Context): (id: number) => void {
  const { background } = context;
  const recent = new Set<number>();
  return (id) => {
    if (recent.has(id)) return;
    recent.add(id);
    void background
      .run('refresh a pull request', () => refreshPullRequests(context, id))
      .then(() => background.after(STALE_MS, () => recent.delete(id)));
  };
}

// One request at a time, as GitHub asks of its clients.
async function readPulls(context: Context, project: ProjectWithSecrets, tickets: Followed[]): Promise<void> {
  for (const [index, ticket] of tickets.entries()) {
    const known = ticket.pullRequest as StoredPull;
    try {
      const pull = await (await context.codeHosts.open(project)).readPullRequest(known.number);
      await noteTrouble(context, [ticket], null);
      if (pull.state === 'open' && isDeepStrictEqual(storedPull(pull), known)) continue;
      await changeTicket(context, ticket.id, async (change) => {
        // Another reader may have seen the end already, and this answer is older.
        if (change.ticket.followed) await recordPull(change, pull);
      });
    } catch (error) {
      if (error instanceof RetryLaterError) return noteTrouble(context, tickets.slice(index), toProblem(error));
      await noteTrouble(context, [ticket], toProblem(error));
    }
  }
}

async function findMerges(context: Context, project: ProjectWithSecrets, tickets: Followed[]): Promise<void> {
  const able = context.fleet.all().filter(({ id }) => mayWorkOn(context, id, project));
  // The ticket's own runner has its head even after the branch is deleted. Any other can fetch the branch.
  const readerOf = ({ runnerId }: Followed) => able.find(({ id }) => id === runnerId) ?? able[0];
  for (const runner of able) {
    const own = tickets.flatMap((ticket) =>
      ticket.head && readerOf(ticket) === runner ? [{ ...ticket, head: ticket.head }] : [],
    );
    if (own.length === 0) continue;
    let merged: Set<string>;
    try {
      const access = await accessTo(context, project, runner.id);
      merged = new Set(
        await runner.call('findMerged', {
          project: access,
          tickets: own.map(({ key, head, campaignBranch }) => ({ key, head, campaignBranch })),
        }),
      );
    } catch (error) {
      await noteTrouble(context, own, toProblem(error));
      continue;
    }
    await noteTrouble(context, own, null);
    for (const { id, head } of own.filter(({ key }) => merged.has(key))) {
      await changeTicket(context, id, async ({ ticket, apply }) => {
        if (ticket.head === head)
          await apply('merged', { actor: SLIPWAY, note: `Its work is on ${ticket.campaignBranch ?? project.target}` });
      });
    }
  }
}

/** Shows, as the ticket's `waiting`, that a merge would go unnoticed. Writes only when the cause changes. */
async function noteTrouble({ db, live }: Context, tickets: Followed[], problem: Problem | null): Promise<void> {
  const changed = tickets.filter(({ pullWaiting }) => (pullWaiting as Problem | null)?.code !== problem?.code);
  if (changed.length === 0) return;
  const pullWaiting = problem
    ? { ...problem, message: `Cannot tell if it is merged: ${problem.message}` }
    : Prisma.DbNull;
  const where = { id: { in: changed.map(({ id }) => id) }, followed: true, pullStep: null };
  await db.ticket.updateMany({ where, data: { pullWaiting } });
  for (const { key } of changed) live.publish({ type: 'ticket', key });
}
