import type { Problem } from '@slipway/contract/errors';
import { formatUsd } from '@slipway/contract/usage-text';
import type { Database } from '@slipway/store/database';
import type { Gate, GatedTicket, Round } from '../dispatch/gates.ts';
import { monthOf } from './record.ts';

export const BUDGET_TOPIC = 'budget:';

export type BudgetedTicket = Pick<
  GatedTicket,
  'id' | 'key' | 'projectId' | 'ownerId' | 'settings' | 'costUsd' | 'ownerBudgetUsd'
>;

export interface Budget {
  topic: string;
  leftUsd: number;
  /** What to say once it is spent. */
  message: string;
  remedy: string;
}

/** Of the budgets of a ticket, its project and its owner, the one with the least left. With none set, it reads nothing. */
export async function tightestBudget(
  db: Database,
  ticket: BudgetedTicket,
  once: Round['once'] = (_, read) => read(),
  now = new Date(),
): Promise<Budget | undefined> {
  const { id, key, projectId, ownerId, ownerBudgetUsd } = ticket;
  const { ticketUsd, monthUsd } = ticket.settings.budgets ?? {};
  const month = monthOf(now);
  const monthly = async (who: string, usd: number, where: { project: string } | { personId: string }) => {
    const { _sum: sum } = await db.monthlyUsage.aggregate({ where: { month, ...where }, _sum: { costUsd: true } });
    return {
      leftUsd: usd - (sum.costUsd ?? 0),
      message: `${who} has used up the budget of ${formatUsd(usd)} for ${month}.`,
    };
  };

  const budgets: Budget[] = [];
  if (ticketUsd) {
    budgets.push({
      topic: `${BUDGET_TOPIC}ticket:${id}`,
      leftUsd: ticketUsd - ticket.costUsd,
      message: `${key} has used up its budget of ${formatUsd(ticketUsd)}.`,
      remedy: "Raise budgets.ticketUsd in the project's settings",
    });
  }
  if (monthUsd) {
    const topic = `${BUDGET_TOPIC}project:${projectId}`;
    const read = async (): Promise<Budget> => {
      const { name } = await db.project.findUniqueOrThrow({ where: { id: projectId }, select: { name: true } });
      const remedy = "Wait for the next month, or raise budgets.monthUsd in the project's settings";
      return { topic, remedy, ...(await monthly(`The project ${name}`, monthUsd, { project: name })) };
    };
    budgets.push(await once(topic, read));
  }
  if (ownerId && ownerBudgetUsd !== null) {
    const topic = `${BUDGET_TOPIC}person:${ownerId}`;
    const read = async (): Promise<Budget> => {
      const { name } = await db.person.findUniqueOrThrow({ where: { id: ownerId }, select: { name: true } });
      const remedy = 'Wait for the next month, or have an admin raise it with `slipway usage budget`';
      return { topic, remedy, ...(await monthly(name, ownerBudgetUsd, { personId: ownerId })) };
    };
    budgets.push(await once(topic, read));
  }
  return budgets.toSorted((one, other) => one.leftUsd - other.leftUsd)[0];
}

export const stoppedBy = ({ message, remedy }: Budget): Problem => ({
  code: 'budget-exhausted',
  message,
  nextStep: `${remedy}. Then retry; the work so far is kept.`,
});

export const budgetGate =
  (db: Database): Gate =>
  async (ticket, { once }) => {
    // Pushing approved work needs no model.
    const budget = ticket.publishOnly ? undefined : await tightestBudget(db, ticket, once);
    if (!budget || budget.leftUsd > 0) return undefined;
    const { topic, message, remedy } = budget;
    return { topic, problem: { code: 'budget-exhausted', message, nextStep: `${remedy}. It then starts by itself.` } };
  };
