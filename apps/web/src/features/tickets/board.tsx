import { useInfiniteQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { useRef } from 'react';
import { Button } from '../../components/button.tsx';
import { Loaded } from '../../components/loaded.tsx';
import { useShortcuts } from '../../lib/shortcuts.ts';
import { columnQuery } from './api/get-column.ts';
import { moveFocus } from './move-focus.ts';
import { StateIcon } from './state-icon.tsx';
import { columns, type Column } from './states.ts';
import { TicketCard } from './ticket-card.tsx';

interface BoardProps {
  showsProject: boolean;
  /** Shows only this project's tickets. */
  project: string | undefined;
}

function BoardColumn({ column, showsProject, project }: BoardProps & { column: Column }) {
  const query = useInfiniteQuery(columnQuery(column, project));
  const tickets = query.data?.pages.flatMap(({ items }) => items) ?? [];
  const wantsAttention = column.states.includes('needs_input') && tickets.length > 0;

  return (
    <section
      aria-label={column.name}
      className={clsx(
        'flex min-h-0 flex-col rounded-xl md:min-w-50 md:flex-1 md:basis-0',
        wantsAttention ? 'bg-amber/9 max-md:order-first' : 'bg-ink/3',
        column.states.includes('backlog') && 'max-md:order-last',
      )}
    >
      <h2 className="flex h-10 shrink-0 items-center gap-2 px-4 font-medium">
        <StateIcon state={column.states[0]} />
        {column.name}
        <span className="font-normal text-muted tabular-nums">
          {query.data && tickets.length}
          {query.hasNextPage && '+'}
        </span>
      </h2>
      <Loaded query={query}>
        {() =>
          tickets.length === 0 ? (
            <p className="px-4 text-xs text-muted max-md:hidden">{column.whenEmpty}</p>
          ) : (
            <div className="relative px-1.5 pb-1.5 md:overflow-y-auto">
              <ul className="space-y-1.5">
                {tickets.map((ticket) => (
                  <TicketCard key={ticket.key} ticket={ticket} showsProject={showsProject} />
                ))}
              </ul>
              {query.hasNextPage && (
                <Button variant="quiet" className="mt-1.5 w-full" onClick={() => void query.fetchNextPage()}>
                  {query.isFetchNextPageError ? 'Could not load more. Try again' : 'Show more'}
                </Button>
              )}
            </div>
          )
        }
      </Loaded>
    </section>
  );
}

export function Board(props: BoardProps) {
  const ref = useRef<HTMLDivElement>(null);
  const move = (across: number, down: number) => () => moveFocus(ref.current, across, down);
  useShortcuts({
    j: move(0, 1),
    k: move(0, -1),
    h: move(-1, 0),
    l: move(1, 0),
    ArrowDown: move(0, 1),
    ArrowUp: move(0, -1),
    ArrowLeft: move(-1, 0),
    ArrowRight: move(1, 0),
  });
  return (
    <div ref={ref} className="flex flex-1 gap-2 px-3 pb-3 max-md:flex-col md:min-h-0 md:overflow-x-auto">
      {columns.map((column) => (
        <BoardColumn key={column.name} column={column} {...props} />
      ))}
    </div>
  );
}

/** Shares its reads with the columns. */
export function useIsBoardEmpty(project: string | undefined): boolean {
  // `columns` is constant, so the hooks keep their order.
  const counts = columns.map((column) => useInfiniteQuery(columnQuery(column, project)).data?.pages[0]?.items.length);
  return counts.every((count) => count === 0);
}
