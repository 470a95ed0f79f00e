import { queryOptions } from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';

export const ticketQuery = (key: string) =>
  queryOptions({ queryKey: ['ticket', key], queryFn: () => api('GET /tickets/:key', { params: { key } }) });

export const historyQuery = (key: string) =>
  queryOptions({
    queryKey: ['ticket', key, 'history'],
    queryFn: () => api('GET /tickets/:key/history', { params: { key } }),
  });
