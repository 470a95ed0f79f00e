import type { Problem } from '@slipway/contract/errors';
import type { ProjectSettings } from '@slipway/contract/settings';
import type { Usage } from '@slipway/contract/usage';
import type { Context } from '../context.ts';
import { findOwnRun } from '../runs/with-lease.ts';
import { lockTicket } from '../tickets/change.ts';
import { stoppedBy, tightestBudget } from './budgets.ts';
import { recordUsage } from './record.ts';

/** Needs no lease: what a run has used counts even if the ticket has been taken from it. Answers with what is left. */
export async function reportUsage(
  { db, live }: Context,
  runnerId: string,
  { runId, usage }: { runId: string; usage: Usage },
): Promise<{ leftUsd: number; problem: Problem } | null> {
  const run = await findOwnRun(db, runnerId, runId);
  if (!run) return null;
  const { project, owner, ...ticket } = await db.$transaction(async (tx) => {
    await lockTicket(tx, run.ticketId);
    await recordUsage(tx, runId, usage);
    return tx.ticket.findUniqueOrThrow({
      where: { id: run.ticketId },
      select: {
        ...({ id: true, key: true, projectId: true, ownerId: true, costUsd: true } as const),
        project: { select: { settings: true } },
        owner: { select: { budgetUsd: true } },
      },
    });
  });
  live.publish({ type: 'ticket', key: ticket.key });
  const settings = project.settings as ProjectSettings;
  const budget = await tightestBudget(db, { ...ticket, settings, ownerBudgetUsd: owner?.budgetUsd ?? null });
  return budget ? { leftUsd: budget.leftUsd, problem: stoppedBy(budget) } : null;
}
