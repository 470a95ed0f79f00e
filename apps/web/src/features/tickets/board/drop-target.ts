import { useState, type DragEvent } from 'react';

/** Props that make an element take a drop, and set `data-over` while a card is over it. Without `onDrop`, none. */
export function useDropTarget(onDrop: (() => void) | undefined) {
  const [isOver, setIsOver] = useState(false);
  if (!onDrop) return {};
  const hover = (event: DragEvent): void => {
    event.preventDefault();
    setIsOver(true);
  };
  return {
    'data-over': isOver || undefined,
    onDragEnter: hover,
    onDragOver: hover,
    onDragLeave: () => setIsOver(false),
    onDrop(event: DragEvent) {
      event.preventDefault();
      setIsOver(false);
      onDrop();
    },
  };
}
