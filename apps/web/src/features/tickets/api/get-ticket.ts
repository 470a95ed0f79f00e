import { queryOptions } from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';

export const ticketQuery = (key: string) =>
  queryOptions({ queryKey: ['ticket', key], queryFn: () => api('GET /tickets/:key', { params: { key } }) });

export const historyQuery = (key: string) =>
  queryOptions({
    queryKey: ['ticket', key, 'history'],
    queryFn: () => api('GET /tickets/:key/history', { params: { key } }),
  });

export const planQuery = (key: string) =>
  queryOptions({
    queryKey: ['ticket', key, 'plan'],
    queryFn: () => api('GET /tickets/:key/plan', { params: { key } }),
  });

export const evidenceQuery = (key: string) =>
  queryOptions({
    queryKey: ['ticket', key, 'evidence'],
    queryFn: () => api('GET /tickets/:key/evidence', { params: { key } }),
  });

export const commentsQuery = (key: string) =>
  queryOptions({
    queryKey: ['ticket', key, 'comments'],
    queryFn: () => api('GET /tickets/:key/comments', { params: { key } }),
  });
