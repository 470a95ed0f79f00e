import type { ChangedFile } from '@slipway/contract/work';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useRef } from 'react';
import { VirtualRows } from '../../components/virtual-rows.tsx';
import { LineCounts } from './diff-row.tsx';

interface FileListProps {
  files: ChangedFile[];
  current: number;
  onChoose: (index: number) => void;
}

export function FileList({ files, current, onChoose }: FileListProps) {
  const scroller = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: files.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 28,
    overscan: 10,
  });
  useEffect(() => virtualizer.scrollToIndex(current), [virtualizer, current]);

  return (
    <div
      ref={scroller}
      role="navigation"
      aria-label="Changed files"
      className="min-h-0 overflow-y-auto px-1.5 max-md:max-h-21"
    >
      <VirtualRows virtualizer={virtualizer}>
        {(index) => {
          const file = files[index] as ChangedFile;
          const slash = file.path.lastIndexOf('/');
          return (
            <button
              type="button"
              title={file.path}
              aria-current={index === current}
              onClick={() => onChoose(index)}
              className="flex h-7 w-full items-center gap-2 rounded-md px-2 text-left text-xs hover:bg-inset aria-[current=true]:bg-inset"
            >
              <span className="min-w-0 flex-1 truncate">
                {file.path.slice(slash + 1)}{' '}
                <span className="text-muted">{file.path.slice(0, Math.max(0, slash))}</span>
              </span>
              <LineCounts {...file} />
            </button>
          );
        }}
      </VirtualRows>
    </div>
  );
}
