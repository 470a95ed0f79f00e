import { isDeepStrictEqual } from 'node:util';
import type { CodeHost, PullRequestStatus } from '@slipway/connectors/code-host';
import { hasCode, SlipwayError, toProblem, type Problem } from '@slipway/contract/errors';
import { Prisma, type TicketRow } from '@slipway/store/database';
import { SLIPWAY, type Context } from '../context.ts';
import { accessTo } from '../projects/access.ts';
import { withSecrets, type ProjectWithSecrets } from '../projects/view.ts';
import { mayWorkOn } from '../runners/roster.ts';
import { changeTicket } from '../tickets/change.ts';
import { recordPull, storedPull, type StaleMark, type StoredPull } from './record.ts';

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

export type OpenPullListener = (
  ticket: Followed,
  host: CodeHost,
  status: PullRequestStatus,
  project: ProjectWithSecrets,
) => Promise<void>;

const FOLLOWED = { followed: true, pullStep: null };
const STALE_MS = 5000;

/**
 * Finds out now which tickets have been merged or declined: all that are up for review, or just one.
 * A project that cannot be read holds up no other, and its tickets say why.
 */
export async function refreshPullRequests(context: Context, id?: number): Promise<void> {
  const projects = await context.db.ticket.groupBy({ by: ['projectId'], where: { id, ...FOLLOWED } });
  await Promise.all(projects.map(({ projectId }) => refreshProject(context, projectId, { id })));
}

/** Resolves to the ids of the tickets that it looked at. */
export async function refreshProject(
  context: Context,
  projectId: number,
  { id, listener }: { id?: number; listener?: OpenPullListener },
): Promise<number[]> {
  const { db } = context;
  const tickets = await db.ticket.findMany({ where: { id, projectId, ...FOLLOWED }, select });
  if (tickets.length === 0) return [];
  const project = await db.project.findUniqueOrThrow({ where: { id: projectId }, include: withSecrets });
  const hosted = tickets.filter(({ pullRequest }) => pullRequest !== null);
  // While a run is on its way the head may still move.
  const plain = tickets.filter(({ pullRequest, state }) => !pullRequest && state !== 'queued' && state !== 'running');
  if (hosted.length > 0) await readPulls(context, project, hosted, listener);
  await findMerges(context, project, plain);
  return tickets.map((ticket) => ticket.id);
}

/** Returns a function for when a person looks at a ticket. It refreshes that, unless it has just been done. */
export function createStaleRefresher(
  context: Context,
): (ticket: Pick<Followed, 'id' | 'projectId' | 'pullRequest'>) => void {
  const { background, signals } = context;
  const recent = new Set<number>();
  return ({ id, projectId, pullRequest }) => {
    if (pullRequest) return signals.emit('pullHint', projectId, 'view');
    if (recent.has(id)) return;
    recent.add(id);
    void background
      .run('look for a merge', () => refreshPullRequests(context, id))
      .then(() => background.after(STALE_MS, () => recent.delete(id)));
  };
}

const numberOf = ({ pullRequest }: Followed): number => (pullRequest as StoredPull).number;

async function readPulls(
  context: Context,
  project: ProjectWithSecrets,
  tickets: Followed[],
  listener?: OpenPullListener,
): Promise<void> {
  let host: CodeHost;
  let statuses: Map<number, PullRequestStatus>;
  try {
    host = await context.codeHosts.open(project);
    statuses = new Map((await host.readStatuses(tickets.map(numberOf))).map((status) => [status.number, status]));
  } catch (error) {
    return noteTrouble(context, tickets, toProblem(error));
  }

  // One at a time, as GitHub asks of its clients.
  for (const ticket of tickets) {
    const status = statuses.get(numberOf(ticket));
    try {
      if (!status) throw pullMissing(numberOf(ticket));
      if (status.state !== 'open' || !isDeepStrictEqual(storedPull(status), ticket.pullRequest)) {
        await changeTicket(context, ticket.id, async (change) => {
          // Another reader may have seen the end already, and this answer is older.
          if (change.ticket.followed) await recordPull(change, status);
        });
      }
      if (status.state === 'open') await listener?.(ticket, host, status, project);
      await noteTrouble(context, [ticket], null);
    } catch (error) {
      await noteTrouble(context, [ticket], toProblem(error), { isStale: !status });
    }
  }
}

export const pullMissing = (number: number): SlipwayError =>
  new SlipwayError({
    code: 'not-on-code-host',
    message: `The code host does not show pull request #${number} to the project's token.`,
    nextStep: 'Run `slipway project test NAME`. If the pull request was deleted, decline the ticket.',
  });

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
      // Nothing would clear this note while the runner is away.
      if (!hasCode(error, 'disconnected')) await noteTrouble(context, own, toProblem(error));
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

/** Keeps what is known, and shows the trouble as the ticket's `waiting`. Writes only when its cause changes. */
async function noteTrouble(
  { db, live }: Context,
  tickets: Followed[],
  problem: Problem | null,
  { isStale = true } = {},
): Promise<void> {
  for (const { id, key, pullWaiting } of tickets) {
    const known = pullWaiting as StaleMark | null;
    if (known?.code === problem?.code && (!known || isStale === 'staleSince' in known)) continue;
    const staleSince = isStale ? (known?.staleSince ?? new Date().toISOString()) : undefined;
    const trouble = isStale ? 'Cannot tell if it has changed' : 'Cannot follow up all of its pull request';
    const mark = problem && { ...problem, staleSince, message: `${trouble}: ${problem.message}` };
    await db.ticket.updateMany({ where: { id, ...FOLLOWED }, data: { pullWaiting: mark ?? Prisma.DbNull } });
    live.publish({ type: 'ticket', key });
  }
}
