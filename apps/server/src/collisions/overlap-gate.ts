import { waitAtMost } from '../background.ts';
import type { Context } from '../context.ts';
import type { Gate, GatedTicket } from '../dispatch/gates.ts';
import { GATED_COLUMNS } from '../dispatch/statements.ts';
import { overlapTopic } from '../tickets/relations.ts';
import { decideOverlap, type Holder } from './decide.ts';
import { patternOf, type PathPattern } from './path-overlap.ts';

/** How old a look at the live runs' files may be, and how long dispatch waits for a slow runner's. */
const FRESH_MS = 2000;
const LOOK_MS = 2000;
const MOST_AWAITING = 1000;

/** Work that is pushed has already met whatever it will meet. */
const isExempt = ({ paths, allowOverlap, hasPushed, publishOnly }: Omit<GatedTicket, 'settings'>): boolean =>
  paths.length === 0 || allowOverlap || hasPushed || publishOnly;

const liveRunsOf = ({ db }: Context, projectId: number) =>
  db.run.findMany({
    where: { liveProjectId: projectId },
    orderBy: { liveSeat: 'asc' },
    select: {
      runnerId: true,
      state: true,
      ticket: { select: { key: true, paths: true, plannedPaths: true, project: { select: { folder: true } } } },
    },
  });
type LiveRuns = Awaited<ReturnType<typeof liveRunsOf>>;
type Touched = ReadonlyMap<string, readonly PathPattern[]>;

interface Look {
  /** The ids of the tickets that were held up for it. */
  awaitedBy: Set<number>;
  touched?: Touched;
}

/** By ticket key. A runner that does not answer in time is taken to have touched nothing. */
async function askRunners({ fleet, background }: Context, runs: LiveRuns): Promise<Touched> {
  const touched = new Map<string, PathPattern[]>();
  const asks = [...new Set(runs.map(({ runnerId }) => runnerId))].map((runnerId) =>
    background.run('read what runs have touched', async () => {
      const tickets = runs.filter((run) => run.runnerId === runnerId).map(({ ticket }) => ticket);
      const request = { folder: tickets[0]?.project.folder ?? '', keys: tickets.map(({ key }) => key) };
      for (const { key, paths } of (await fleet.find(runnerId)?.call('readTouched', request)) ?? []) {
        touched.set(key, paths.map(patternOf));
      }
    }),
  );
  await waitAtMost(LOOK_MS, Promise.all(asks));
  return touched;
}

const runHolders = (runs: LiveRuns, touched?: Touched): Holder[] =>
  runs.map(({ ticket: { key, paths, plannedPaths } }) => ({
    key,
    reason: 'run',
    named: [...paths, ...plannedPaths].map(patternOf),
    touched: touched?.get(key) ?? [],
  }));

/** A ticket that started now would be cut from a branch that lacks their work. */
async function reviewHolders({ db }: Context, campaignName: string): Promise<Holder[]> {
  const tickets = await db.ticket.findMany({
    where: { campaignName, state: { in: ['queued', 'running', 'needs_input', 'in_review', 'failed'] }, followed: true },
    orderBy: { id: 'asc' },
    select: { key: true, pushedPaths: true },
  });
  return tickets.map(({ key, pushedPaths }) => ({
    key,
    reason: 'review',
    named: [],
    touched: pushedPaths.map(patternOf),
  }));
}

/** Runners are asked what their runs have touched only when a ticket with paths is about to start, and not waited for. */
export function createOverlapGate(context: Context): Gate {
  const { background, signals } = context;
  const looks = new Map<number, Look>();

  /** Undefined until a look has been taken for this ticket. */
  function readTouched({ id, projectId }: GatedTicket, runs: LiveRuns): Touched | undefined {
    const started = runs.filter(({ state }) => state === 'running');
    if (started.length === 0) return new Map();
    const known = looks.get(projectId);
    if (known && !known.touched) return void known.awaitedBy.add(id);
    // The ticket that asked takes the answer as it is. In a busy project, some run has always started since.
    if (known?.awaitedBy.has(id) || started.every(({ ticket }) => known?.touched?.has(ticket.key)))
      return known?.touched;

    const look: Look = { awaitedBy: new Set([id, ...(known?.awaitedBy ?? [])].slice(0, MOST_AWAITING)) };
    looks.set(projectId, look);
    background.start('look at the live runs', async () => {
      look.touched = await askRunners(context, started);
      background.after(FRESH_MS, () => looks.get(projectId) === look && looks.delete(projectId));
      signals.emit('wake', overlapTopic(projectId));
      signals.emit('dispatch');
    });
    return undefined;
  }

  return async (ticket, { starting, once }) => {
    const { projectId, campaignName } = ticket;
    if (isExempt(ticket)) return undefined;
    const runs = await once(`live runs ${projectId}`, () => liveRunsOf(context, projectId));
    const inReview = campaignName
      ? await once(`review ${campaignName}`, () => reviewHolders(context, campaignName))
      : [];
    const ahead = starting
      .filter((other) => other.projectId === projectId)
      .map(({ key, paths: named }): Holder => ({ key, reason: 'run', named: named.map(patternOf), touched: [] }));
    const wait = decideOverlap(ticket, [...inReview, ...runHolders(runs), ...ahead]);
    if (wait) return wait;
    const touched = readTouched(ticket, runs);
    return touched ? decideOverlap(ticket, runHolders(runs, touched)) : 'later';
  };
}

/** For a ticket whose plan has just named its paths in the middle of a run. */
export async function mustMakeWay(context: Context, ticketId: number): Promise<boolean> {
  const [ticket] = await context.db.$queryRaw<Omit<GatedTicket, 'settings'>[]>`
    SELECT ${GATED_COLUMNS} FROM "Ticket" WHERE id = ${ticketId}`;
  if (!ticket || isExempt(ticket)) return false;
  const runs = (await liveRunsOf(context, ticket.projectId)).filter((run) => run.ticket.key !== ticket.key);
  const inReview = ticket.campaignName ? await reviewHolders(context, ticket.campaignName) : [];
  return decideOverlap(ticket, [...inReview, ...runHolders(runs, await askRunners(context, runs))]) !== undefined;
}
