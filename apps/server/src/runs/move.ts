import type { Lease } from '@slipway/contract/runner-protocol';
import { SLIPWAY, type Context } from '../context.ts';
import { byIdOf, isOpen, takersOf } from '../dispatch/eligibility.ts';
import { needOf, ticketForNeed } from '../dispatch/needs.ts';
import { candidatesOf } from '../runners/roster.ts';
import { appendToTranscript } from '../transcripts/append.ts';
import { withLease } from './with-lease.ts';

/**
 * Ends the run, which takes away its right to publish, and queues the ticket again as it was. It is no failure and no
 * retry: the next run goes on with this one's work, and this one's transcript can still arrive.
 */
export function releaseRun(
  context: Context,
  runnerId: string,
  lease: Lease,
  cause: string,
  { onlyUnclaimed = false } = {},
): Promise<void> {
  return withLease(context, runnerId, lease, async ({ tx, ticket, update, endRun, apply }) => {
    const run = ticket.liveRun;
    if (onlyUnclaimed && run?.startedAt) return;
    await endRun();
    // Whoever stopped the run has already decided the ticket's state.
    if (!run || run.stopping) return;
    const text = `The runner ${context.roster.find(runnerId)?.name} ${cause}. The ticket goes back in the queue.`;
    await apply('released', { actor: SLIPWAY, note: text });
    if (!run.startedAt) return;
    update({ firstRunId: ticket.firstRunId ?? run.id });
    await appendToTranscript(tx, ticket.id, [{ at: Date.now(), event: { type: 'notice', level: 'warning', text } }]);
  });
}

export const DRAINED = 'was drained';

/** Takes runs from the runners that are draining, removed or offline. It can be repeated. */
export async function moveRuns(context: Context): Promise<void> {
  const { db, fleet, background } = context;
  const runners = candidatesOf(context);
  const byId = byIdOf(runners);
  const leaving = runners.filter(({ mode, isOnline }) => mode === 'draining' || mode === 'removed' || !isOnline);
  if (leaving.length === 0) return;
  const runs = await db.run.findMany({
    where: { liveSlot: { not: null }, runnerId: { in: leaving.map(({ id }) => id) } },
    orderBy: { createdAt: 'asc' },
    select: {
      id: true,
      attempt: true,
      runnerId: true,
      startedAt: true,
      stopping: true,
      ticket: { select: ticketForNeed },
    },
  });
  const open = runners.filter(isOpen);

  for (const { id: runId, attempt, runnerId, startedAt, stopping, ticket } of runs) {
    const lease = { runId, attempt };
    const { mode, isAway, isOnline } = byId.get(runnerId) ?? {};
    const need = { ...needOf(ticket), home: runnerId };
    const release = (cause: string): Promise<void> => releaseRun(context, runnerId, lease, cause);
    if (mode === 'removed') {
      await release('was removed');
    } else if (isAway && !isOnline) {
      // With nobody to take over, the best that can happen is that it comes back with its result.
      if (stopping || takersOf(need, open, byId).length > 0) await release('was out of reach for the grace period');
    } else if (!startedAt) {
      // No work has been done, so there is no grace period to wait out.
      const mayGo = mode === 'draining' ? !need.isTied : takersOf(needOf(ticket), open, byId).length > 0;
      const cause = mode === 'draining' ? DRAINED : 'went offline';
      if (mayGo) await releaseRun(context, runnerId, lease, cause, { onlyUnclaimed: true });
    } else if (mode === 'draining' && !need.isTied && !stopping) {
      // It releases the run itself, after a last checkpoint.
      const runner = fleet.find(runnerId);
      if (runner) background.start('ask a runner to hand over', () => runner.call('handOverRun', lease));
    }
  }
}
