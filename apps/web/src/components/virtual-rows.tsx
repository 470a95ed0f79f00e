import type { Virtualizer } from '@tanstack/react-virtual';
import type { ReactNode } from 'react';

interface VirtualRowsProps {
  virtualizer: Virtualizer<HTMLDivElement, Element>;
  children: (index: number) => ReactNode;
}

/** The rows in view, at their place in a box as tall as all rows. */
export function VirtualRows({ virtualizer, children }: VirtualRowsProps) {
  const rows = virtualizer.getVirtualItems();
  return (
    <div className="relative [overflow-anchor:none]" style={{ height: virtualizer.getTotalSize() }}>
      <div className="absolute inset-x-0" style={{ top: rows[0]?.start }}>
        {rows.map(({ key, index }) => (
          <div key={key} data-index={index} ref={virtualizer.measureElement}>
            {children(index)}
          </div>
        ))}
      </div>
    </div>
  );
}
