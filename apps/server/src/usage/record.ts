import { addUsage, isUnused, usageSince, type Tokens, type Usage } from '@slipway/contract/usage';
import type { Transaction } from '@slipway/store/database';

export const monthOf = (date: Date): string => date.toISOString().slice(0, 7);

const usageOf = ({ costUsd, tokens }: { costUsd: number; tokens: unknown }): Usage => ({
  costUsd,
  tokens: tokens as Tokens,
});

/** Takes a run's running total, under its ticket's lock. Only what is new in it is added, so it can be repeated. */
export async function recordUsage(tx: Transaction, runId: string, total: Usage, now = new Date()): Promise<void> {
  if (isUnused(total)) return;
  const used = { costUsd: true, tokens: true } as const;
  const { ticket, ...run } = await tx.run.findUniqueOrThrow({
    where: { id: runId },
    select: { ...used, ticket: { select: { ...used, id: true, ownerId: true, project: { select: { name: true } } } } },
  });
  const added = usageSince(total, usageOf(run));
  if (isUnused(added)) return;
  await tx.run.updateMany({ where: { id: runId }, data: addUsage(usageOf(run), added) });
  await tx.ticket.updateMany({ where: { id: ticket.id }, data: addUsage(usageOf(ticket), added) });
  const { input, cached, output } = added.tokens;
  await tx.$executeRaw`
    INSERT INTO "MonthlyUsage" AS sums (month, project, "personId", "costUsd", input, cached, output)
    VALUES (${monthOf(now)}, ${ticket.project.name}, ${ticket.ownerId ?? ''}, ${added.costUsd}, ${input}, ${cached}, ${output})
    ON CONFLICT (month, project, "personId") DO UPDATE SET "costUsd" = sums."costUsd" + excluded."costUsd",
      input = sums.input + excluded.input, cached = sums.cached + excluded.cached, output = sums.output + excluded.output`;
}
