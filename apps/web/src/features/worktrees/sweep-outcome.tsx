import { formatBytes } from '@slipway/contract/number-text';
import type { SweepReport } from '@slipway/contract/retention';
import { Link } from '@tanstack/react-router';
import type { ReactNode } from 'react';
import { Callout } from '../../components/callout.tsx';
import { FirstFew } from '../../components/first-few.tsx';
import { Due, HoldList } from './hold-list.tsx';
import { isRoutine } from './holds.ts';

interface GroupProps<Entry> {
  title: string;
  entries: Entry[];
  why?: string;
  view?: string;
  children: (entry: Entry) => ReactNode;
}

function Group<Entry extends { ticket: string }>({ title, entries, why, view, children }: GroupProps<Entry>) {
  return (
    <div className="min-w-0">
      <h3 className="mb-1 text-xs font-semibold">
        {title} <span className="font-normal text-muted">{entries.length}</span>
      </h3>
      {entries.length === 0 && <p className="border-t py-1.5 text-muted">Nothing</p>}
      <FirstFew items={entries} count={6}>
        {(shown) => (
          <ul aria-label={title} className="*:border-t">
            {shown.map((entry, index) => (
              <li key={index} className="flex items-start gap-3 py-1.5">
                <Link to="/worktrees" search={{ q: entry.ticket, view }} className="link min-w-20 shrink-0">
                  {entry.ticket}
                </Link>
                <div className="min-w-0 flex-1">{children(entry)}</div>
              </li>
            ))}
          </ul>
        )}
      </FirstFew>
      {why && entries.length > 0 && <p className="mt-1 text-xs text-muted">{why}</p>}
    </div>
  );
}

export type Outcome = Pick<SweepReport, 'startedAt' | 'dryRun' | 'removed' | 'kept' | 'unmanaged' | 'warnings'>;

/** What went, and what stayed and why. Holds that ask for a person come first. */
export function SweepOutcome({ outcome }: { outcome: Outcome }) {
  const { dryRun, startedAt, removed, kept, unmanaged, warnings } = outcome;
  const asOf = Date.parse(startedAt);
  const rank = ({ holds }: Outcome['kept'][number]): number =>
    holds.length === 0 ? 1 : holds.every(isRoutine) ? 2 : 0;
  return (
    <div className="space-y-3">
      {warnings.map((warning, index) => (
        <Callout key={index} tone="warn" message={warning} />
      ))}
      <div className="grid gap-x-8 gap-y-3 md:grid-cols-[2fr_3fr]">
        <Group
          title={dryRun ? 'Would go' : 'Went'}
          entries={removed}
          why="Ended, past retention and held by nothing."
          view={dryRun ? undefined : 'removed'}
        >
          {({ bytes }) => <span className="text-muted">{formatBytes(bytes)}</span>}
        </Group>
        <Group title={dryRun ? 'Would stay' : 'Stayed'} entries={kept.toSorted((a, b) => rank(a) - rank(b))}>
          {({ holds, dueAt }) => (holds.length > 0 ? <HoldList holds={holds} /> : <Due dueAt={dueAt} asOf={asOf} />)}
        </Group>
      </div>
      {unmanaged.length > 0 && (
        <div>
          <h3 className="text-xs font-semibold">Left alone, since Slipway did not make them</h3>
          <FirstFew items={unmanaged} count={6}>
            {(paths) => <p className="terminal text-muted">{paths.join('\n')}</p>}
          </FirstFew>
        </div>
      )}
    </div>
  );
}
