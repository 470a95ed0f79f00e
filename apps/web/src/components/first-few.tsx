import { useState, type ReactNode } from 'react';
import { Button } from './button.tsx';

interface FirstFewProps<Item> {
  items: readonly Item[];
  count: number;
  children: (items: Item[]) => ReactNode;
}

/** Draws the start of a list that may be long, and more of it on request. */
export function FirstFew<Item>({ items, count, children }: FirstFewProps<Item>) {
  const [shown, setShown] = useState(count);
  return (
    <>
      {children(items.slice(0, shown))}
      {items.length > shown && (
        <Button variant="quiet" className="mt-1" onClick={() => setShown(shown + Math.max(count, 100))}>
          Show more ({(items.length - shown).toLocaleString('en')} left)
        </Button>
      )}
    </>
  );
}
