import type { Problem } from '@slipway/contract/errors';
import type { Lease, Outcome } from '@slipway/contract/runner-protocol';
import { Prisma, type Database } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { changeTicket, type TicketChange } from '../tickets/change.ts';

/** What a pull request says about the pushed work. */
export type Pushed = Pick<Extract<Outcome, { kind: 'pushed' }>, 'answer' | 'commits' | 'files' | 'checks'>;

export const failedOutcome = (error: Problem): Outcome => ({
  kind: 'failed',
  error,
  findings: [],
  costUsd: 0,
  answer: null,
  checks: [],
});

/** Null for another runner's run, as for one that does not exist. */
export const findOwnRun = (db: Database, runnerId: string, runId: string) =>
  db.run.findFirst({
    where: { id: runId, runnerId },
    select: { ticketId: true, attempt: true, ticket: { select: { key: true } }, runner: { select: { name: true } } },
  });

/** Runs `work` under the ticket's lock, if the lease is still that of its live run. Otherwise does nothing. */
export async function withLease(
  context: Context,
  runnerId: string,
  { runId, attempt }: Lease,
  work: (change: TicketChange, actor: string) => Promise<void>,
): Promise<void> {
  const run = await findOwnRun(context.db, runnerId, runId);
  if (!run) return;
  await changeTicket(context, run.ticketId, async (change) => {
    const { liveRun } = change.ticket;
    if (liveRun?.id === runId && liveRun.attempt === attempt) await work(change, `runner ${run.runner.name}`);
  });
}

export function finishRun(context: Context, runnerId: string, lease: Lease, outcome: Outcome): Promise<void> {
  return withLease(context, runnerId, lease, (change, actor) => endWithOutcome(change, outcome, actor));
}

export async function endWithOutcome(change: TicketChange, outcome: Outcome, actor: string): Promise<void> {
  const { tx, ticket, update, endRun, apply } = change;
  const { stopping, publishOnly } = ticket.liveRun ?? {};
  const { kind, costUsd, checks } = outcome;
  // A run that only publishes has no agent, so the answer and checks of the run before it still stand.
  const answer = outcome.answer ?? (publishOnly || stopping ? ticket.answer : null);
  const standingChecks = publishOnly && checks.length === 0 ? await lastChecks(change) : checks;

  await endRun({ costUsd, checks: standingChecks });
  update({ answer, costUsd: ticket.costUsd + costUsd });
  if (outcome.kind === 'pushed') {
    const { head, commits, files } = outcome;
    update({
      head,
      reviewedHead: head,
      unpublished: { answer, commits, files, checks: standingChecks } satisfies Pushed,
    });
  }
  // Whoever stopped the run has already decided the ticket's state.
  if (stopping) return;

  if (kind !== 'failed' && kind !== 'cancelled' && !publishOnly) {
    await tx.message.updateMany({ where: { ticketId: ticket.id, state: 'delivered' }, data: { state: 'answered' } });
  }
  await apply(`run-${kind}`, {
    actor,
    error: 'error' in outcome ? outcome.error : undefined,
    findings: 'findings' in outcome ? outcome.findings : undefined,
  });
  if (ticket.project.codeHost === 'git' && (kind === 'pushed' || kind === 'unchanged')) {
    update({ unpublished: Prisma.DbNull });
  }
}

async function lastChecks({ tx, ticket }: TicketChange): Promise<Outcome['checks']> {
  const run = await tx.run.findFirst({
    where: { ticketId: ticket.id, state: 'ended' },
    orderBy: { createdAt: 'desc' },
    select: { checks: true },
  });
  return (run?.checks ?? []) as Outcome['checks'];
}
