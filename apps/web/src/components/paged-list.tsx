import type { InfiniteData, UseInfiniteQueryResult } from '@tanstack/react-query';
import { Fragment, type ReactNode } from 'react';
import { Button } from './button.tsx';
import { Loaded } from './loaded.tsx';

interface NextPageProps {
  query: UseInfiniteQueryResult;
  className?: string;
  children: string;
}

/** Nothing after the last page. */
export function NextPageButton({ query, className, children }: NextPageProps) {
  if (!query.hasNextPage) return null;
  return (
    <Button
      variant="quiet"
      className={className}
      disabled={query.isFetchingNextPage}
      onClick={() => void query.fetchNextPage()}
    >
      {query.isFetchNextPageError ? 'Could not load more. Try again' : children}
    </Button>
  );
}

interface PagedListProps<Item> {
  label: string;
  query: UseInfiniteQueryResult<InfiniteData<Item[] | { items: Item[] }>>;
  /** Stands in for a list with no entries. */
  empty: ReactNode;
  className?: string;
  /** An entry's `li`. */
  children: (item: Item) => ReactNode;
}

/** A log, newest first, that is read a page at a time. */
export function PagedList<Item extends { id: number | string }>({
  label,
  query,
  empty,
  className = '*:border-t',
  children,
}: PagedListProps<Item>) {
  return (
    <Loaded query={query}>
      {({ pages }) => {
        const items = pages.flatMap((page) => (Array.isArray(page) ? page : page.items));
        if (items.length === 0) return empty;
        return (
          <div>
            <ul aria-label={label} className={className}>
              {items.map((item) => (
                <Fragment key={item.id}>{children(item)}</Fragment>
              ))}
            </ul>
            <NextPageButton query={query} className="my-1 w-full">
              Show older
            </NextPageButton>
          </div>
        );
      }}
    </Loaded>
  );
}
