import { useInfiniteQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { api } from '../../lib/api.ts';

/** More are read when a person steps this near to the last. */
const READ_AHEAD = 100;

/** The entries that hold a text, searched on the server, since the browser has only those near the view. */
export function useMatches(key: string, q: string) {
  const query = useInfiniteQuery({
    queryKey: ['transcript-matches', key, q],
    queryFn: ({ pageParam: from }) =>
      api('GET /tickets/:key/transcript/matches', { params: { key }, query: { q, from } }),
    initialPageParam: 0,
    getNextPageParam: ({ next }) => next,
    enabled: q !== '',
    gcTime: 0,
  });
  const [chosen, setChosen] = useState({ q, index: 0 });
  const positions = query.data?.pages.flatMap((page) => page.positions) ?? [];
  const index = chosen.q === q ? chosen.index : 0;

  const { hasNextPage, isFetching, isError, fetchNextPage } = query;
  const wantsMore = hasNextPage && !isFetching && !isError && positions.length - index < READ_AHEAD;
  useEffect(() => {
    if (wantsMore) void fetchNextPage();
  }, [wantsMore, query.data, fetchNextPage]);

  return {
    position: positions[index],
    index,
    count: positions.length,
    hasMore: hasNextPage,
    isSearching: isFetching || wantsMore,
    error: query.error,
    step(by: 1 | -1): void {
      // A live transcript may have grown since it was searched.
      if (!hasNextPage && index + by >= positions.length) void query.refetch();
      if (positions.length > 0) setChosen({ q, index: (index + by + positions.length) % positions.length });
    },
  };
}

export type Matches = ReturnType<typeof useMatches>;
