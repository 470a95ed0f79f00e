import type { Lease } from '@slipway/contract/runner-protocol';
import type { Database } from '@slipway/store/database';
import type { Context } from '../context.ts';
import { changeTicket, type TicketChange } from '../tickets/change.ts';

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
