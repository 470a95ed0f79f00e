import { queryOptions } from '@tanstack/react-query';
import { api } from '../../../lib/api.ts';

export const projectsQuery = queryOptions({ queryKey: ['projects'], queryFn: () => api('GET /projects') });

export const projectQuery = (name: string) =>
  queryOptions({ queryKey: ['projects', name], queryFn: () => api('GET /projects/:name', { params: { name } }) });

export const resolvedSettingsQuery = (name: string) =>
  queryOptions({
    queryKey: ['projects', name, 'settings'],
    queryFn: () => api('GET /projects/:name/settings', { params: { name } }),
    // No update announces a push to the target branch.
    refetchOnMount: 'always',
  });
