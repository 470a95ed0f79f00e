import type { Problem } from '@slipway/contract/errors';
import type { Handlers } from '@slipway/contract/rpc';
import type { Lease, LeaseState, ServerOperations } from '@slipway/contract/runner-protocol';
import { Prisma } from '@slipway/store/database';
import { SLIPWAY, type Context } from '../context.ts';
import type { OnlineRunner } from '../runners/fleet.ts';
import { lockTicket, type TicketChange } from '../tickets/change.ts';
import { appendToTranscript } from '../transcripts/append.ts';
import { endWithOutcome, failedOutcome } from './finish.ts';
import { withLease } from './with-lease.ts';

type RunReport = Parameters<Handlers<ServerOperations>['updateRun']>[0];

const MOST_LOSSES = 5;

const lostTooOften: Problem = {
  code: 'runner-lost',
  message: `The runner stopped during this run ${MOST_LOSSES} times.`,
  nextStep: "Look in the runner's log for the cause, such as a lack of memory, then retry. The worktree is kept.",
};

const liveRunsOf = ({ db }: Context, runnerId: string) =>
  db.run.findMany({
    where: { runnerId, liveSlot: { not: null } },
    select: { id: true, attempt: true, state: true, stopping: true },
  });

export async function readLeases(context: Context, runnerId: string, leases: Lease[]): Promise<LeaseState[]> {
  const runs = leases.length > 0 ? await liveRunsOf(context, runnerId) : [];
  return leases.map(({ runId, attempt }) => {
    const run = runs.find((live) => live.id === runId && live.attempt === attempt);
    if (!run) return 'lost';
    return run.stopping ? 'cancelled' : 'held';
  });
}

/** Settles the runner's live runs against the leases that it says it holds. */
export async function recoverLeases(context: Context, runner: OnlineRunner, held: Lease[]): Promise<void> {
  const { queues, background } = context;
  for (const { id: runId, attempt, state, stopping } of await liveRunsOf(context, runner.id)) {
    const lease = { runId, attempt };
    if (held.some((other) => other.runId === runId && other.attempt === attempt)) {
      if (stopping) background.start('cancel a run', () => runner.call('cancelRun', lease));
      continue;
    }
    // A job that was taken but never claimed would otherwise wait a minute or two to count as stalled.
    if (state === 'running' || (await queues.isTaken(runner.id, lease))) {
      await withLease(context, runner.id, lease, replaceAttempt);
    }
  }
  for (const { id: runId, attempt, state } of await liveRunsOf(context, runner.id)) {
    if (state === 'queued') await queues.ensureJob(runner.id, { runId, attempt });
  }
}

async function replaceAttempt(change: TicketChange): Promise<void> {
  const { tx, ticket } = change;
  const run = ticket.liveRun;
  if (!run) return;
  if (run.stopping) return change.endRun();

  const wasStarted = run.state === 'running';
  const losses = run.losses + Number(wasStarted);
  if (losses >= MOST_LOSSES) return endWithOutcome(change, failedOutcome(lostTooOften), SLIPWAY);
  await tx.run.updateMany({
    where: { id: run.id },
    data: { state: 'queued', attempt: run.attempt + 1, losses, phase: null, waiting: Prisma.DbNull },
  });
  if (!wasStarted) return;
  const text = `The runner stopped during attempt ${run.attempt}. The run goes on in the same worktree.`;
  await appendToTranscript(tx, ticket.id, [{ at: Date.now(), event: { type: 'notice', level: 'warning', text } }]);
}

// Runs report while others are starting, so this leaves out the reads that a change of state needs.
export async function updateRun({ db, live }: Context, runnerId: string, report: RunReport): Promise<void> {
  const { runId, attempt, branch, start, agent, pushedHead: head, waiting } = report;
  const ticket = { select: { key: true, agent: true, project: { select: { id: true, repositoryAgent: true } } } };
  const run = await db.run.findFirst({ where: { id: runId, runnerId, attempt }, select: { ticketId: true, ticket } });
  if (!run) return;
  const now = new Date();
  const freshAt = start && (start.worktree === 'spare' || start.worktree === 'new' ? now : null);

  await db.$transaction(async (tx) => {
    await lockTicket(tx, run.ticketId);
    const { count } = await tx.run.updateMany({
      where: { id: runId, attempt, state: { not: 'ended' } },
      data: { attempt, start, agent, freshAt, waiting: waiting === null ? Prisma.DbNull : waiting },
    });
    if (count === 0 || (branch === undefined && head === undefined)) return;
    await tx.ticket.updateMany({ where: { id: run.ticketId }, data: { branch, head, updatedAt: now } });
  });
  // `.slipway.yml` has changed since dispatch last had it read.
  if (agent && run.ticket.agent === null && (run.ticket.project.repositoryAgent ?? agent) !== agent) {
    await db.project.updateMany({ where: { id: run.ticket.project.id }, data: { repositoryAgent: null } });
  }
  live.publish({ type: 'ticket', key: run.ticket.key });
  if (start) live.publish({ type: 'runners' });
}
