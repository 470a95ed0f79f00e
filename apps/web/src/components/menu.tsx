import { Ellipsis, type LucideIcon } from 'lucide-react';
import { useId, useRef } from 'react';
import { Button } from './button.tsx';

interface MenuProps {
  label: string;
  items: { label: string; Icon: LucideIcon; run: () => void }[];
}

export function Menu({ label, items }: MenuProps) {
  const id = useId();
  const list = useRef<HTMLDivElement>(null);
  if (items.length === 0) return null;
  const placeUnder = (button: Element): void => {
    const { bottom, right } = button.getBoundingClientRect();
    list.current?.style.setProperty('inset', `${bottom + 4}px auto auto ${Math.max(8, right - 176)}px`);
  };
  return (
    <>
      <Button
        aria-label={label}
        title={label}
        popoverTarget={id}
        onClick={({ currentTarget }) => placeUnder(currentTarget)}
      >
        <Ellipsis />
      </Button>
      <div ref={list} id={id} popover="auto" className="card w-44 flex-col p-1 shadow-xl open:flex">
        {items.map(({ label: text, Icon, run }) => (
          <Button
            key={text}
            variant="quiet"
            className="justify-start"
            onClick={() => {
              list.current?.hidePopover();
              run();
            }}
          >
            <Icon /> {text}
          </Button>
        ))}
      </div>
    </>
  );
}
