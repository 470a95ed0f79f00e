import { queryOptions } from '@tanstack/react-query';
import { api } from '../../lib/api.ts';

export const runnersQuery = queryOptions({ queryKey: ['runners'], queryFn: () => api('GET /runners') });
