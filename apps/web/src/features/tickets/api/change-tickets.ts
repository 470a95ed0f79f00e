import { toProblem, type Problem } from '@slipway/contract/errors';
import { useMutation } from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';
import { refreshTickets } from './refresh-tickets.ts';

export type BulkChange = { action: 'assign'; runner: string | null } | { action: 'cancel' | 'decline' };

/** Changes each ticket in turn, and resolves to why some were refused, by key. */
export const useBulkChange = () =>
  useMutation({
    async mutationFn({ keys, change }: { keys: string[]; change: BulkChange }) {
      const refusals = new Map<string, Problem>();
      for (const key of keys) {
        const params = { key };
        const request =
          change.action === 'assign'
            ? api('POST /tickets/:key/assign', { params, body: { runner: change.runner } })
            : api(`POST /tickets/:key/${change.action}`, { params });
        await request.catch((error: unknown) => refusals.set(key, toProblem(error)));
      }
      await refreshTickets(keys);
      return refusals;
    },
  });
