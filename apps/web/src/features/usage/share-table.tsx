import type { UsageShare } from '@slipway/contract/api/usage';
import { formatTokens, formatUsd } from '@slipway/contract/usage-text';
import { Badge } from '../../components/badge.tsx';

function Budget({ costUsd, budgetUsd }: UsageShare) {
  if (budgetUsd === null) return <span className="text-muted">None</span>;
  if (costUsd >= budgetUsd) return <Badge tone="bad">{formatUsd(budgetUsd)} used up</Badge>;
  return (
    <span className="inline-flex items-center gap-2">
      <span aria-hidden className="h-1.5 w-16 overflow-hidden rounded-full bg-inset max-sm:hidden">
        <span className="block h-full bg-accent" style={{ width: `${(100 * costUsd) / budgetUsd}%` }} />
      </span>
      {formatUsd(budgetUsd)}
    </span>
  );
}

const TOKEN_COLUMNS = { input: 'In', cached: 'Cached', output: 'Out' } as const;
const TOKEN_KINDS = ['input', 'cached', 'output'] as const;

export function ShareTable({ heading, shares }: { heading: string; shares: UsageShare[] }) {
  if (shares.length === 0) return <p className="text-muted">Nothing was used in this month.</p>;
  return (
    <table className="w-full table-fixed text-right tabular-nums">
      <thead className="text-xs text-muted">
        <tr className="*:pb-2 *:font-medium">
          <th className="text-left sm:w-1/4">{heading}</th>
          {TOKEN_KINDS.map((kind) => (
            <th key={kind} className="max-sm:hidden">
              {TOKEN_COLUMNS[kind]}
            </th>
          ))}
          <th>Cost</th>
          <th className="w-2/5 sm:w-1/4">Budget</th>
        </tr>
      </thead>
      <tbody>
        {shares.map((share) => (
          <tr key={share.name} className="border-t *:py-2">
            <th scope="row" className="truncate text-left font-medium normal-nums">
              {share.name}
            </th>
            {TOKEN_KINDS.map((kind) => (
              <td key={kind} className="text-muted max-sm:hidden">
                {formatTokens(share.tokens[kind])}
              </td>
            ))}
            <td>{formatUsd(share.costUsd)}</td>
            <td>
              <Budget {...share} />
            </td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
