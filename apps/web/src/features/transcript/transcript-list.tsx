import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDownToLine, ArrowUpToLine } from 'lucide-react';
import { useCallback, useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import { Button } from '../../components/button.tsx';
import { VirtualRows } from '../../components/virtual-rows.tsx';
import { toggled } from '../../lib/sets.ts';
import { EntryRow } from './entry-row.tsx';
import { highlightText } from './highlight-text.ts';
import type { TranscriptStore } from './transcript-store.ts';

const LINE_HEIGHT = 20;
const NEAR_END = 2 * LINE_HEIGHT;

interface TranscriptListProps {
  store: TranscriptStore;
  /** The positions shown: from `first`, up to but without `end`. */
  first: number;
  end: number;
  /** Stands before the first entry. */
  lead: ReactNode;
  /** The text of a search, and the position of the match to show. */
  sought: string;
  found: number | undefined;
}

/** Opens at its end, and follows new entries for as long as it is scrolled there. */
export function TranscriptList({ store, first, end, lead, sought, found }: TranscriptListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const [isUnfolding, setIsUnfolding] = useState(false);
  const count = 1 + end - first;
  const virtualizer = useVirtualizer({
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => LINE_HEIGHT,
    initialOffset: count * LINE_HEIGHT,
    overscan: 20,
    paddingStart: 12,
    paddingEnd: 12,
    // Held at the end, a row that unfolds would push its own heading out of view.
    anchorTo: isUnfolding || found !== undefined ? 'start' : 'end',
    followOnAppend: true,
    scrollEndThreshold: NEAR_END,
  });

  // The list starts at its end, and stays there when a notice above it or a longer reply takes some of its height.
  const height = virtualizer.scrollRect?.height ?? 0;
  const lastHeight = useRef(Infinity);
  useLayoutEffect(() => {
    if (virtualizer.isAtEnd(NEAR_END + lastHeight.current - height)) virtualizer.scrollToEnd();
    lastHeight.current = height || Infinity;
  }, [virtualizer, height]);

  const rows = virtualizer.getVirtualItems();
  const positionOf = (index = 0): number => first + index - 1;
  const [top, bottom] = [Math.max(first, positionOf(rows[0]?.index)), positionOf(rows.at(-1)?.index)];
  useEffect(() => void store.show(top, bottom), [store, top, bottom]);

  // Kept here because a row that scrolls out of view loses its own state.
  const [unfolded, setUnfolded] = useState<ReadonlySet<number>>(new Set());
  const toggle = useCallback((position: number) => {
    setIsUnfolding(true);
    requestAnimationFrame(() => setTimeout(setIsUnfolding, 0, false));
    setUnfolded((before) => toggled(before, position));
  }, []);

  // A result shows in its call's row, which is known once both have been read.
  const match = found === undefined ? undefined : store.at(found);
  const marked = (match?.event.type === 'tool-result' && store.partnerOf(match)?.position) || found;
  const isRead = match !== undefined;
  useEffect(() => {
    if (marked === undefined) return;
    setUnfolded((before) => new Set(before).add(marked));
    virtualizer.scrollToIndex(marked - first + 1, { align: 'center' });
  }, [virtualizer, marked, isRead, first]);
  useEffect(() => (sought && scroller.current ? highlightText(scroller.current, sought) : undefined));

  const renderRow = (index: number): ReactNode => {
    if (index === 0) return lead;
    const entry = store.at(positionOf(index));
    if (!entry) return <div className="ml-7 h-5 w-1/3 rounded bg-inset bg-clip-content py-1.5" />;
    const row = (
      <EntryRow
        entry={entry}
        partner={store.partnerOf(entry)}
        isOpen={unfolded.has(entry.position)}
        onToggle={toggle}
      />
    );
    return entry.position === marked ? (
      <div aria-current className="-mx-1.5 rounded bg-amber/10 px-1.5">
        {row}
      </div>
    ) : (
      row
    );
  };

  return (
    <div className="relative min-h-0 flex-1">
      <div
        ref={scroller}
        role="region"
        aria-label="Transcript"
        tabIndex={0}
        className="absolute inset-0 overflow-y-auto px-3 sm:px-5"
      >
        <VirtualRows virtualizer={virtualizer}>{renderRow}</VirtualRows>
      </div>
      <div className="absolute right-4 bottom-3 flex gap-1.5">
        {top > first && (
          <Button
            aria-label="Go to the start"
            title="Go to the start"
            onClick={() => virtualizer.scrollToIndex(0, { align: 'end' })}
          >
            <ArrowUpToLine />
          </Button>
        )}
        {bottom < end - 1 && (
          <Button aria-label="Go to the end" title="Go to the end" onClick={() => virtualizer.scrollToEnd()}>
            <ArrowDownToLine />
          </Button>
        )}
      </div>
    </div>
  );
}
