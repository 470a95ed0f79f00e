import type { Problem } from '@slipway/contract/errors';
import { condensePaths } from '@slipway/contract/relations';
import type { Lease, Outcome } from '@slipway/contract/runner-protocol';
import { NO_TOKENS } from '@slipway/contract/usage';
import { Prisma } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { learnFromFailure } from '../dispatch/repository-agent.ts';
import { settleFollowUps } from '../follow-ups/answers.ts';
import type { TicketChange } from '../tickets/change.ts';
import { waitForReset } from '../usage/rate-limit.ts';
import { recordUsage } from '../usage/record.ts';
import { putQuestion } from './question.ts';
import { saveEvidence } from './dossier.ts';
import { FAILED_HERE } from './steps.ts';
import { withLease } from './with-lease.ts';

/** What a pull request says about the pushed work. */
export type Pushed = Pick<
  Extract<Outcome, { kind: 'pushed' }>,
  'answer' | 'commits' | 'files' | 'checks' | 'evidence' | 'template'
>;

export const failedOutcome = (error: Problem): Outcome => ({
  kind: 'failed',
  error,
  findings: [],
  costUsd: 0,
  answer: null,
  checks: [],
});

export async function finishRun(context: Context, runnerId: string, lease: Lease, reported: Outcome): Promise<void> {
  const outcome =
    reported.kind === 'failed'
      ? { ...reported, error: await learnFromFailure(context, runnerId, lease.runId, reported.error) }
      : reported;
  return withLease(context, runnerId, lease, (change, actor) => endWithOutcome(change, outcome, actor));
}

export async function endWithOutcome(change: TicketChange, outcome: Outcome, actor: string): Promise<void> {
  const { tx, ticket, update, endRun, apply } = change;
  const { id: runId = '', stopping, publishOnly, marks } = ticket.liveRun ?? {};
  const { kind, costUsd, tokens = NO_TOKENS, checks } = outcome;
  // A run that only publishes has no agent, so the answer and checks of the run before it still stand.
  const answer = outcome.answer ?? (publishOnly || stopping || kind === 'limited' ? ticket.answer : null);
  const standingChecks = publishOnly && checks.length === 0 ? await lastChecks(change) : checks;

  await recordUsage(tx, runId, { costUsd, tokens });
  await endRun({
    checks: standingChecks,
    ...(kind === 'failed' && { marks: [...(marks as object[]), FAILED_HERE] }),
  });
  if (outcome.evidence) await saveEvidence(change, outcome.evidence);
  update({ answer });
  if (outcome.kind === 'pushed') {
    const { head, commits, files, evidence, template } = outcome;
    update({
      head,
      reviewedHead: head,
      ...(ticket.campaignName && { pushedPaths: condensePaths(files.map(({ path }) => path)) }),
      unpublished: { answer, commits, files, checks: standingChecks, evidence, template } satisfies Pushed,
    });
  }
  // Whoever stopped the run has already decided the ticket's state.
  if (stopping) return;
  if (kind === 'limited') return waitForReset(change, runId, outcome, actor);
  if (kind === 'asked') return putQuestion(change, answer ?? '', actor);

  if (kind !== 'failed' && kind !== 'cancelled' && kind !== 'needs-person' && !publishOnly) {
    const where = { ticketId: ticket.id, state: 'delivered', reason: 'reply' } as const;
    await tx.message.updateMany({ where, data: { state: 'answered' } });
  }
  const { event = `run-${kind}` as const, asking } = await settleFollowUps(change, outcome);
  await apply(event, {
    actor,
    asking: kind === 'needs-person' ? outcome.asking : asking,
    error: 'error' in outcome ? outcome.error : undefined,
    findings: 'findings' in outcome ? outcome.findings : undefined,
  });
  // A reply that came too late for the plan has it written again.
  if (kind === 'needs-person' && outcome.asking.code === 'plan-approval' && ticket._count.messages > 0)
    await apply('reply', { actor });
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
