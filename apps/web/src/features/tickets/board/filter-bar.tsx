import { limits } from '@slipway/contract/limits';
import { clsx } from 'clsx';
import { ListFilter, Search, X } from 'lucide-react';
import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { Button } from '../../../components/button.tsx';
import { useSearchKey } from '../../../lib/shortcuts.ts';
import { useSettled } from '../../../lib/use-settled.ts';
import type { Filter } from '../api/list-tickets.ts';
import { priorityLabels } from '../states.ts';

type Change = Record<string, string | undefined>;

interface FilterBarProps {
  filter: Filter;
  projects: string[];
  runners: string[];
  user: string;
  onChange: (change: Change) => void;
}

function SearchBox({ value, onChange }: { value: string; onChange: (value: string) => void }) {
  const box = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState(value);
  const settled = useSettled(typed);
  const report = useEffectEvent((text: string) => text !== value && onChange(text));
  useEffect(() => void report(settled), [settled]);
  // The address has changed by other means, such as the back button.
  const follow = useEffectEvent((text: string) => text !== settled && setTyped(text));
  useEffect(() => void follow(value), [value]);
  useSearchKey(() => box.current?.select());

  return (
    <div className="relative min-w-0 max-md:flex-1 md:w-56">
      <Search className="pointer-events-none absolute top-1/2 left-2.5 -translate-y-1/2 text-muted" />
      <input
        ref={box}
        type="search"
        aria-label="Search tickets"
        aria-keyshortcuts="/"
        placeholder="Title or key"
        maxLength={limits.searchCharacters}
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        onKeyDown={({ key, currentTarget }) =>
          (key === 'Enter' || (key === 'Escape' && !typed)) && currentTarget.blur()
        }
        className="control h-8 py-0 pl-8"
      />
    </div>
  );
}

export function FilterBar({ filter, projects, runners, user, onChange }: FilterBarProps) {
  const [isOpen, setIsOpen] = useState(false);
  const byName = (names: string[]) => Object.fromEntries(names.map((name) => [name, name]));
  const selects: [keyof Filter, string, string, Record<string, string>][] = [
    ['project', 'Project', 'All projects', byName(projects)],
    ['runner', 'Runner', 'All runners', byName(runners)],
    ['priority', 'Priority', 'Any priority', priorityLabels],
    ['owner', 'Owner', 'Filed by anyone', { [user]: 'Filed by me' }],
    ['campaign', 'Campaign', 'All campaigns', {}],
  ];
  const clear = (): void => onChange(Object.fromEntries(Object.keys(filter).map((name) => [name, undefined])));

  return (
    <>
      <SearchBox value={filter.q ?? ''} onChange={(q) => onChange({ q: q || undefined })} />
      <Button aria-label="Filters" aria-expanded={isOpen} className="md:hidden" onClick={() => setIsOpen(!isOpen)}>
        <ListFilter /> {Object.keys(filter).filter((name) => name !== 'q').length || null}
      </Button>
      <div className={clsx('flex flex-wrap gap-1.5 max-md:order-last max-md:w-full', !isOpen && 'max-md:hidden')}>
        {selects.map(([name, label, all, known]) => {
          const value = filter[name];
          const options = Object.entries({ ...(value && { [value]: value }), ...known });
          if (options.length === 0) return null;
          return (
            <select
              key={name}
              aria-label={`${label} filter`}
              value={value ?? ''}
              onChange={({ target }) => onChange({ [name]: target.value || undefined })}
              className={clsx(
                'control field-sizing-content h-8 w-auto max-w-44 truncate py-0',
                value ? 'border-accent/50 text-accent' : 'border-line bg-page text-muted',
              )}
            >
              <option value="">{all}</option>
              {options.map(([option, text]) => (
                <option key={option} value={option}>
                  {text}
                </option>
              ))}
            </select>
          );
        })}
        {Object.keys(filter).length > 0 && (
          <Button variant="quiet" onClick={clear}>
            <X /> Clear
          </Button>
        )}
      </div>
    </>
  );
}
