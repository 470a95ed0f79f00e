import type { Ticket } from '@slipway/contract/api/tickets';
import { countOf } from '@slipway/contract/number-text';
import { describeConflictedFile } from '@slipway/contract/relation-text';
import type { Conflict } from '@slipway/contract/relations';
import { TriangleAlert } from 'lucide-react';
import { Section } from '../tickets/facts.tsx';
import { TicketLink } from './blocker.tsx';

export function ConflictedFiles({ conflict: { files, moreFiles } }: { conflict: Conflict }) {
  return (
    <ul className="space-y-1 text-xs">
      {files.map((file) => (
        <li key={file.path}>
          <code>{file.path}</code> <span className="text-muted">{describeConflictedFile(file)}</span>
        </li>
      ))}
      {moreFiles > 0 && <li className="text-muted">and {countOf(moreFiles, 'more file')}</li>}
    </ul>
  );
}

export function TicketForecast({ ticket: { conflicts } }: { ticket: Ticket }) {
  if (conflicts.length === 0) return null;
  return (
    <Section title="Forecast conflicts">
      {conflicts.map((conflict) => (
        <div key={`${conflict.kind} ${conflict.with}`} className="flex gap-2">
          <TriangleAlert className="mt-0.5 text-warn" />
          <div className="min-w-0 space-y-1">
            {conflict.kind === 'target' ? (
              <p>
                With its target, <code className="inline-code">{conflict.with}</code>
              </p>
            ) : (
              <p>
                With <TicketLink ticketKey={conflict.with} />, once either merges
              </p>
            )}
            <ConflictedFiles conflict={conflict} />
          </div>
        </div>
      ))}
    </Section>
  );
}
