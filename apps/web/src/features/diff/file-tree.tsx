import type { ChangedFile } from '@slipway/contract/work';
import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { ChevronRight } from 'lucide-react';
import { memo, useEffect, useEffectEvent, useMemo, useRef, useState } from 'react';
import { LineCounts } from '../../components/line-counts.tsx';
import { VirtualRows } from '../../components/virtual-rows.tsx';
import { toggled } from '../../lib/sets.ts';
import { toTreeRows, type TreeRow } from './tree-rows.ts';

interface FileTreeProps {
  files: ChangedFile[];
  current: number;
  onChoose: (index: number) => void;
}

const INDENT = 12;
const DEEPEST_INDENT = 6;

export const FileTree = memo(function FileTree({ files, current, onChoose }: FileTreeProps) {
  const [folded, setFolded] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(
    () =>
      toTreeRows(
        files.map(({ path }) => path),
        folded,
      ),
    [files, folded],
  );
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 28,
    overscan: 10,
  });
  const reveal = useEffectEvent((file: number) => {
    const row = rows.findIndex((one) => one.kind === 'file' && one.index === file);
    if (row >= 0) virtualizer.scrollToIndex(row);
  });
  useEffect(() => reveal(current), [current]);

  const renderRow = (row: TreeRow) => {
    const isFile = row.kind === 'file';
    return (
      <button
        type="button"
        title={row.path}
        aria-current={isFile ? row.index === current : undefined}
        aria-expanded={isFile ? undefined : !folded.has(row.path)}
        onClick={() => (isFile ? onChoose(row.index) : setFolded(toggled(folded, row.path)))}
        style={{ paddingLeft: (isFile ? 10 : 4) + INDENT * Math.min(row.depth, DEEPEST_INDENT) }}
        className="flex h-7 w-full items-center gap-1 rounded-md pr-2 text-left text-xs hover:bg-inset aria-[current=true]:bg-inset"
      >
        {!isFile && <ChevronRight className={clsx('text-muted', !folded.has(row.path) && 'rotate-90')} />}
        <span className={clsx('min-w-0 flex-1 truncate', !isFile && 'text-muted')}>{row.name}</span>
        {isFile && <LineCounts {...(files[row.index] as ChangedFile)} />}
      </button>
    );
  };
  return (
    <div
      ref={scroller}
      role="navigation"
      aria-label="Changed files"
      className="min-h-0 overflow-y-auto px-1.5 max-md:max-h-21"
    >
      <VirtualRows virtualizer={virtualizer}>{(index) => renderRow(rows[index] as TreeRow)}</VirtualRows>
    </div>
  );
});
