import type { Ticket } from '@slipway/contract/api/tickets';
import { MessagesSquare } from 'lucide-react';
import { useState } from 'react';
import { Loading, ReadFailure } from '../../components/loaded.tsx';
import { Empty } from '../../components/page.tsx';
import { useSettled } from '../../lib/use-settled.ts';
import { Speech } from './entry-row.tsx';
import { SearchBar } from './search-bar.tsx';
import { useMatches } from './use-matches.ts';
import { TranscriptList } from './transcript-list.tsx';
import { useTranscript } from './use-transcript.ts';

/** Browsers cap an element's height (Firefox at about 17 million pixels), so a longer transcript comes in parts. */
const PART_SIZE = 250_000;

export function Transcript({ ticket }: { ticket: Ticket }) {
  const store = useTranscript(ticket.key);
  const [chosenPart, setChosenPart] = useState<number>();
  const [search, setSearch] = useState<string>();
  const sought = useSettled(search ?? '');
  const matches = useMatches(ticket.key, sought);
  const failure = store.error ? <ReadFailure error={store.error} onRetry={() => store.catchUp()} /> : null;
  if (store.length === undefined) return <div className="flex-1">{failure ?? <Loading />}</div>;

  const lastPart = Math.floor(Math.max(0, store.length - 1) / PART_SIZE);
  const part = matches.position === undefined ? (chosenPart ?? lastPart) : Math.floor(matches.position / PART_SIZE);
  const lead = (
    <>
      {part === 0 && ticket.body && <Speech role="person" text={ticket.body} />}
      {store.length === 0 && (
        <Empty icon={MessagesSquare} title="No run has started">
          {ticket.state === 'backlog'
            ? 'Start the ticket to watch its agent work here.'
            : "The agent's work appears here as it happens."}
        </Empty>
      )}
    </>
  );

  return (
    <div className="relative flex min-h-0 flex-1 flex-col">
      {store.length > 0 && <SearchBar text={search} matches={matches} onChange={setSearch} />}
      {lastPart > 0 && (
        <select
          aria-label="Part of the transcript"
          className="control mx-5 mt-2 w-fit"
          value={part}
          onChange={({ target }) => setChosenPart(Number(target.value) === lastPart ? undefined : Number(target.value))}
        >
          {Array.from({ length: lastPart + 1 }, (_, index) => (
            <option key={index} value={index}>
              Part {index + 1} of {lastPart + 1}
            </option>
          ))}
        </select>
      )}
      <TranscriptList
        key={part}
        store={store}
        first={part * PART_SIZE}
        end={Math.min(store.length, (part + 1) * PART_SIZE)}
        lead={lead}
        sought={sought}
        found={matches.position}
      />
      {failure}
    </div>
  );
}
