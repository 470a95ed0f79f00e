import { limits } from '@slipway/contract/limits';
import { ChevronDown, ChevronUp, Search, X } from 'lucide-react';
import { useRef, type KeyboardEvent } from 'react';
import { Button } from '../../components/button.tsx';
import { Failure } from '../../components/callout.tsx';
import { useSearchKey } from '../../lib/shortcuts.ts';
import type { Matches } from './use-matches.ts';

interface SearchBarProps {
  /** Undefined while the search is closed. */
  text: string | undefined;
  matches: Matches;
  onChange: (text: string | undefined) => void;
}

function tally({ count, index, hasMore, isSearching }: Matches): string {
  if (count === 0) return isSearching ? 'Searching…' : 'No match';
  return `${index + 1} of ${count}${hasMore ? '+' : ''}`;
}

export function SearchBar({ text, matches, onChange }: SearchBarProps) {
  const box = useRef<HTMLInputElement>(null);
  useSearchKey(() => (box.current ? box.current.select() : onChange('')));
  if (text === undefined) {
    return (
      <Button
        aria-label="Search the conversation"
        aria-keyshortcuts="/"
        title="Search the conversation (/)"
        variant="quiet"
        className="absolute -top-8.5 right-1 sm:right-3"
        onClick={() => onChange('')}
      >
        <Search />
      </Button>
    );
  }

  const press = ({ key, shiftKey }: KeyboardEvent): void => {
    if (key === 'Enter') matches.step(shiftKey ? -1 : 1);
    if (key === 'Escape') onChange(undefined);
  };
  return (
    <div role="search" className="space-y-1 border-b px-3 py-1.5 sm:pl-5">
      <div className="flex items-center">
        <input
          ref={box}
          autoFocus
          aria-label="Search the conversation"
          placeholder="Search the conversation"
          maxLength={limits.searchCharacters}
          value={text}
          onChange={({ target }) => onChange(target.value)}
          onKeyDown={press}
          className="control min-w-0"
        />
        <span role="status" className="px-2 text-xs whitespace-nowrap text-muted tabular-nums">
          {text && tally(matches)}
        </span>
        <Button variant="quiet" aria-label="Previous match" onClick={() => matches.step(-1)}>
          <ChevronUp />
        </Button>
        <Button variant="quiet" aria-label="Next match" onClick={() => matches.step(1)}>
          <ChevronDown />
        </Button>
        <Button variant="quiet" aria-label="Close the search" onClick={() => onChange(undefined)}>
          <X />
        </Button>
      </div>
      <Failure error={matches.error} />
    </div>
  );
}
