import { infiniteQueryOptions } from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';
import type { Column } from '../states.ts';

const PAGE_SIZE = 20;

export const columnKey = (column: Column) => ['board', column.name];

export const columnQuery = (column: Column, project: string | undefined) =>
  infiniteQueryOptions({
    queryKey: [...columnKey(column), project],
    queryFn: ({ pageParam: cursor }) =>
      api('GET /tickets', { query: { state: column.states, project, cursor, limit: PAGE_SIZE } }),
    initialPageParam: undefined as string | undefined,
    getNextPageParam: ({ nextCursor }) => nextCursor ?? undefined,
  });
