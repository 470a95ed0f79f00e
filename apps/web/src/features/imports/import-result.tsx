import type { Import, ImportedTicket, SkippedRow } from '@slipway/contract/api/imports';
import { sourceNames } from '@slipway/contract/ticket-files';
import { Link } from '@tanstack/react-router';
import { useState } from 'react';
import { Badge } from '../../components/badge.tsx';
import { Choices } from '../../components/choices.tsx';
import { FirstFew } from '../../components/first-few.tsx';

const ROW = 'flex items-baseline gap-3 px-3 py-2';

function RowNumber({ row }: { row: number }) {
  return <span className="min-w-12 shrink-0 text-xs text-muted tabular-nums">Row {row}</span>;
}

/** A key that was made up for a row says nothing to a person. */
const shownKey = (key: string | null): string | null => (key?.startsWith('row:') ? null : key);

function TicketRow({ ticket: { row, key, externalKey, title, body, labels, priority } }: { ticket: ImportedTicket }) {
  return (
    <li className={ROW}>
      <RowNumber row={row} />
      <div className="min-w-0 flex-1 space-y-0.5">
        <p className="line-clamp-3 font-medium">{title}</p>
        <p className="flex flex-wrap items-center gap-x-2 gap-y-1 text-xs text-muted empty:hidden">
          {key && (
            <Link to="/tickets/$key" params={{ key }} className="link">
              {key}
            </Link>
          )}
          {shownKey(externalKey)}
          {priority !== 'normal' && <Badge tone={priority === 'low' ? 'muted' : 'warn'}>{priority}</Badge>}
          {labels.map((label) => (
            <span key={label} className="rounded border px-1.5">
              {label}
            </span>
          ))}
        </p>
        {body && (
          <details className="group text-xs text-muted">
            <summary className="truncate">
              <span className="group-open:hidden">{body.slice(0, 200)}</span>
              <span className="hidden group-open:inline">Description</span>
            </summary>
            <p className="pt-1 whitespace-pre-wrap text-ink">{body}</p>
          </details>
        )}
      </div>
    </li>
  );
}

function Skipped({ skipped: { row, kind, externalKey, title, reason } }: { skipped: SkippedRow }) {
  return (
    <li className={ROW}>
      <RowNumber row={row} />
      <div className="min-w-0 flex-1">
        <p className="line-clamp-3">
          <span className="text-xs text-muted">{shownKey(externalKey)}</span> {title}
        </p>
        <p className={kind === 'unclear' ? 'text-warn' : 'text-xs text-muted'}>{reason}</p>
      </div>
    </li>
  );
}

export function ImportResult({ result: { dryRun, source, columns, tickets, skipped } }: { result: Import }) {
  const lists = {
    unclear: skipped.filter(({ kind }) => kind === 'unclear'),
    tickets,
    skipped: skipped.filter(({ kind }) => kind !== 'unclear'),
  };
  const labels = { unclear: 'Unclear', tickets: dryRun ? 'To file' : 'Filed', skipped: 'Skipped' };
  const filled = (['unclear', 'tickets', 'skipped'] as const).filter((name) => lists[name].length > 0);
  const [chosen, setChosen] = useState<keyof typeof lists>();
  const view = filled.find((name) => name === chosen) ?? filled[0];
  return (
    <div className="space-y-3">
      <div className="text-muted">
        Read as {sourceNames[source]}, with the columns {columns.read.join(', ')}.
        {columns.ignored.length > 0 && (
          <details>
            <summary>Columns left out: {columns.ignored.length}</summary>
            <p className="text-xs">{columns.ignored.join(', ')}</p>
          </details>
        )}
      </div>
      {view ? (
        <div>
          <Choices
            label="Rows"
            value={view}
            onChange={setChosen}
            choices={filled.map((name) => [name, labels[name], lists[name].length])}
          />
          <FirstFew<ImportedTicket | SkippedRow> key={view} items={lists[view]} count={25}>
            {(rows) => (
              <ul aria-label={labels[view]} className="mt-2 divide-y rounded-md border">
                {rows.map((row) =>
                  'reason' in row ? <Skipped key={row.row} skipped={row} /> : <TicketRow key={row.row} ticket={row} />,
                )}
              </ul>
            )}
          </FirstFew>
        </div>
      ) : (
        <p>The file has a header and no rows.</p>
      )}
    </div>
  );
}
