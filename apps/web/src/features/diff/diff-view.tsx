import type { Ticket } from '@slipway/contract/api/tickets';
import type { Diff } from '@slipway/contract/work';
import { useQuery } from '@tanstack/react-query';
import { useVirtualizer } from '@tanstack/react-virtual';
import { FileDiff } from 'lucide-react';
import { useMemo, useRef } from 'react';
import { Callout } from '../../components/callout.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { Empty } from '../../components/page.tsx';
import { VirtualRows } from '../../components/virtual-rows.tsx';
import { countOf } from '../../lib/format.ts';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { DiffRow, FileHeading, LineCounts } from './diff-row.tsx';
import { toRows } from './diff-rows.ts';
import { FileList } from './file-list.tsx';
import { diffQuery } from './get-diff.ts';

function Changes({ diff }: { diff: Diff }) {
  const { files } = diff;
  const { rows, starts } = useMemo(() => toRows(diff), [diff]);
  const totals = useMemo(() => {
    const sum = (side: 'added' | 'deleted'): number => files.reduce((lines, file) => lines + (file[side] ?? 0), 0);
    return { added: sum('added'), deleted: sum('deleted') };
  }, [files]);

  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: (index) => (rows[index]?.kind === 'file' ? 36 : 20),
    overscan: 20,
  });
  const topRow = virtualizer.range?.startIndex ?? 0;
  const current = starts.findLastIndex((start) => start <= topRow);
  const currentFile = files[current];
  const goTo = (index: number): void => {
    const start = starts[index];
    if (start !== undefined) virtualizer.scrollToIndex(start, { align: 'start' });
  };
  useShortcuts({ j: () => goTo(current + 1), k: () => goTo(current - 1) });

  return (
    <div className="flex min-h-0 flex-1 contain-size max-md:flex-col">
      <div className="flex shrink-0 flex-col pb-1.5 max-md:border-b md:w-60 md:border-r">
        <p className="flex h-9 shrink-0 items-center justify-between px-3.5 text-xs font-medium">
          {countOf(files.length, 'file')} <LineCounts {...totals} />
        </p>
        <FileList files={files} current={current} onChoose={goTo} />
      </div>
      <div className="relative -mt-px min-h-0 min-w-0 flex-1">
        <div ref={scroller} role="region" aria-label="Diff" tabIndex={0} className="absolute inset-0 overflow-y-auto">
          <div aria-hidden className="sticky top-0 z-10 h-0">
            {currentFile && topRow > 0 && <FileHeading file={currentFile} />}
          </div>
          <VirtualRows virtualizer={virtualizer}>{(index) => rows[index] && <DiffRow row={rows[index]} />}</VirtualRows>
        </div>
      </div>
    </div>
  );
}

export default function DiffView({ ticket }: { ticket: Ticket }) {
  return (
    <Loaded query={useQuery(diffQuery(ticket))}>
      {(diff) =>
        diff.files.length === 0 ? (
          <Empty icon={FileDiff} title="No changes">
            Changes appear here once a run hands off its commits. The conversation shows what the agent does.
          </Empty>
        ) : (
          <>
            {diff.truncated && (
              <div className="border-b p-2">
                <Callout
                  tone="warn"
                  message="This diff is too large to show whole. Every file is listed, but the last ones have no lines."
                  nextStep={`Read the rest with \`slipway ticket checkout ${ticket.key}\`.`}
                />
              </div>
            )}
            <Changes diff={diff} />
          </>
        )
      }
    </Loaded>
  );
}
