import type { MonthlyUsage, UsageShare } from '@slipway/contract/api/usage';
import { describeTokens, formatTokens, formatUsd } from '@slipway/contract/usage-text';
import { InvalidArgumentError, type Command } from 'commander';
import { api } from '../connection.ts';
import { show, table } from '../output.ts';

function renderShares(heading: string, shares: UsageShare[]): string {
  const rows = shares.map(({ name, costUsd, budgetUsd, tokens: { input, cached, output } }) => [
    name,
    formatUsd(costUsd),
    budgetUsd === null ? '' : formatUsd(budgetUsd),
    ...[input, cached, output].map(formatTokens),
  ]);
  return table([[heading, 'COST', 'BUDGET', 'IN', 'CACHED', 'OUT'], ...rows]);
}

const renderUsage = ({ month, costUsd, tokens, projects, people }: MonthlyUsage): string =>
  [
    `${month}: ${formatUsd(costUsd)} at list prices, for tokens: ${describeTokens(tokens)}.`,
    ...(projects.length > 0 ? [renderShares('PROJECT', projects)] : []),
    ...(people.length > 0 ? [renderShares('PERSON', people)] : []),
  ].join('\n\n');

function budgetOf(text: string): { budgetUsd: number | null } {
  if (text.trim().toLowerCase() === 'none') return { budgetUsd: null };
  const budgetUsd = Number(/^\s*\$?(\d+(\.\d+)?)\s*$/.exec(text)?.[1]);
  if (budgetUsd > 0) return { budgetUsd };
  throw new InvalidArgumentError('Expected dollars above zero, such as 50 or 12.50, or none.');
}

export function addUsageCommands(program: Command): void {
  const usage = program.command('usage').description('see tokens and cost, and set budgets');
  usage
    .command('show', { isDefault: true })
    .description("show a month's tokens and cost, by project and by person")
    .option('--month <yyyy-mm>', 'a calendar month in UTC (default: this one)')
    .action(async ({ month }: { month?: string }) => show(await api('GET /usage', { query: { month } }), renderUsage));
  usage
    .command('budget <person>')
    .description("set the most that a person's tickets may cost in a month")
    .argument('<usd>', 'dollars, or none', budgetOf)
    .action(async (person: string, body: ReturnType<typeof budgetOf>) =>
      show(await api('PUT /people/:name/budget', { params: { name: person }, body }), ({ name, budgetUsd }) =>
        budgetUsd === null ? `${name} has no budget.` : `${name} may spend ${formatUsd(budgetUsd)} a month.`,
      ),
    );
}
