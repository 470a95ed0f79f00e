import { useInfiniteQuery } from '@tanstack/react-query';
import { clsx } from 'clsx';
import { ListChecks } from 'lucide-react';
import { use } from 'react';
import { Button } from '../../../components/button.tsx';
import { Loaded } from '../../../components/loaded.tsx';
import { NextPageButton } from '../../../components/paged-list.tsx';
import { ticketListQuery, useCount } from '../api/list-tickets.ts';
import { StateIcon } from '../state-icon.tsx';
import { needsYou, type Column } from '../states.ts';
import { BoardContext } from './board-context.ts';
import { useDropTarget } from './drop-target.ts';
import { TicketCard } from './ticket-card.tsx';

interface BoardColumnProps {
  column: Column;
  selected: ReadonlySet<string>;
  onSelect: (keys: string[]) => void;
  onDrop: (() => void) | undefined;
}

/** A column of the board, or a group of the list. */
export function BoardColumn({ column, selected, onSelect, onDrop }: BoardColumnProps) {
  const { filter, isList, controls } = use(BoardContext);
  const query = useInfiniteQuery(ticketListQuery(column, filter));
  const total = useCount(column, filter);
  const tickets = query.data?.pages.flatMap(({ items }) => items) ?? [];
  const wantsAttention = column === needsYou && tickets.length > 0;
  const tint = wantsAttention ? 'bg-amber/9' : 'bg-ink/3';

  return (
    <section
      aria-label={column.name}
      aria-busy={query.isPending || query.isPlaceholderData}
      {...useDropTarget(onDrop)}
      className={clsx(
        'flex flex-col -outline-offset-2 outline-accent data-over:outline-2',
        isList ? 'shrink-0' : `min-h-0 rounded-xl md:min-w-48 md:flex-1 md:basis-0 ${tint}`,
      )}
    >
      <div className={clsx('group flex h-10 shrink-0 items-center gap-2 pr-1.5 pl-4', isList && `border-y ${tint}`)}>
        <StateIcon state={column.states[0]} />
        <h2 className="mr-auto font-medium">
          {column.name}
          <span className="ml-2 font-normal text-muted tabular-nums">
            {total?.count.toLocaleString('en')}
            {total?.isMore && '+'}
          </span>
        </h2>
        {controls && tickets.length > 0 && (
          <Button
            variant="quiet"
            aria-label={`Select the ${tickets.length} shown in ${column.name}`}
            title="Select those shown"
            className="group-hover:opacity-100 focus-visible:opacity-100 pointer-fine:opacity-0"
            onClick={() => onSelect(tickets.map(({ key }) => key))}
          >
            <ListChecks />
          </Button>
        )}
      </div>
      <Loaded query={query}>
        {() =>
          tickets.length === 0 ? (
            !isList && <p className="px-4 text-xs text-muted max-md:hidden">{column.whenEmpty}</p>
          ) : (
            <div className={isList ? 'bg-surface' : 'relative px-1.5 pb-1.5 md:overflow-y-auto'}>
              <ul className={isList ? 'divide-y' : 'space-y-1.5'}>
                {tickets.map((ticket) => (
                  <TicketCard
                    key={ticket.key}
                    ticket={ticket}
                    column={column.id}
                    isSelected={selected.has(ticket.key)}
                  />
                ))}
              </ul>
              <NextPageButton query={query} className="my-1 w-full">
                Show more
              </NextPageButton>
            </div>
          )
        }
      </Loaded>
    </section>
  );
}
