import { Command } from 'cmdk';
import type { ReactNode } from 'react';
import { Dialog } from './dialog.tsx';

export interface Choice {
  label: string;
  icon?: ReactNode;
  hint?: string;
  run: () => void;
}

interface ChooserProps {
  title: string;
  placeholder: string;
  search: string;
  onSearch: (search: string) => void;
  /** Those whose label has every word of the search are shown. */
  choices: Choice[];
  onClose: () => void;
}

export function Chooser({ title, placeholder, search, onSearch, choices, onClose }: ChooserProps) {
  const words = search.toLowerCase().split(/\s+/);
  const shown = choices.filter(({ label }) => words.every((word) => label.toLowerCase().includes(word)));
  return (
    <Dialog bare title={title} onClose={onClose}>
      <Command label={title} shouldFilter={false} vimBindings={false}>
        <Command.Input
          data-autofocus
          value={search}
          onValueChange={onSearch}
          placeholder={placeholder}
          className="h-12 w-full border-b px-4 text-base outline-none placeholder:text-muted"
        />
        <Command.List className="max-h-96 scroll-p-1.5 overflow-y-auto p-1.5">
          {shown.map(({ icon, label, hint, run }) => (
            <Command.Item
              key={label}
              value={label}
              onSelect={() => {
                onClose();
                run();
              }}
              className="flex h-9 cursor-pointer items-center gap-2.5 rounded-md px-2.5 text-muted aria-selected:bg-inset"
            >
              {icon}
              <span className="flex-1 truncate text-ink">{label}</span>
              <span className="shrink-0 text-xs">{hint}</span>
            </Command.Item>
          ))}
        </Command.List>
        {shown.length === 0 && <p className="px-6 pt-3 pb-6 text-center text-muted">Nothing matches.</p>}
      </Command>
    </Dialog>
  );
}
