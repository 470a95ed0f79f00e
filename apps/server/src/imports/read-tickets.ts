import type { Import, ImportedTicket, SkippedRow } from '@slipway/contract/api/imports';
import { findColumns, findSource } from './columns.ts';
import { readRow, type RowRules } from './read-row.ts';
import { readTable } from './read-table.ts';

export type ReadOptions = Pick<RowRules, 'includeFinished' | 'includeComments'>;

export const skipTicket = ({ row, externalKey, title }: ImportedTicket, kind: SkippedRow['kind'], reason: string) =>
  ({ row, kind, reason, externalKey, title }) satisfies SkippedRow;

/** What a file says, before it is compared with the project's tickets. */
export async function readTickets(text: string, options: ReadOptions): Promise<Omit<Import, 'dryRun'>> {
  const { header, rows } = readTable(text);
  const columns = findColumns(header);
  if (!options.includeComments) delete columns.comments;
  const rules = { ...options, header, columns, source: findSource(header) };
  const tickets = new Map<string, ImportedTicket>();
  const skipped: SkippedRow[] = [];

  for await (const row of rows) {
    const result = readRow(row, rules);
    if ('reason' in result) {
      skipped.push(result);
      continue;
    }
    const first = tickets.get(result.externalKey);
    if (first) skipped.push(skipRepeat(result, first));
    else tickets.set(result.externalKey, result);
  }

  const used = new Set(Object.values(columns).flat());
  const named = (isUsed: boolean) => [...new Set(header.filter((name, index) => name && used.has(index) === isUsed))];
  return {
    source: rules.source,
    columns: { read: named(true), ignored: named(false) },
    tickets: [...tickets.values()],
    skipped,
  };
}

function skipRepeat(ticket: ImportedTicket, first: ImportedTicket): SkippedRow {
  if (ticket.title === first.title && ticket.body === first.body) {
    return skipTicket(ticket, 'repeated', `It repeats row ${first.row}.`);
  }
  return skipTicket(ticket, 'unclear', `Row ${first.row} has the same key and other text. Give each a key of its own.`);
}
