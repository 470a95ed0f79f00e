import type { fleetRoutes } from '@slipway/contract/api/fleet';
import type { Context } from '../context.ts';
import type { RouteHandlers } from '../http/routes.ts';
import { readDiskHistory } from '../worktrees/disk-history.ts';
import { listSlotRuns, readSlotUse } from './slot-use.ts';

export const fleetHandlers = (context: Context): RouteHandlers<keyof typeof fleetRoutes> => ({
  'GET /slot-use': ({ query }) => readSlotUse(context, query.hours),
  'GET /runners/:name/runs': ({ params, query }) => listSlotRuns(context, params.name, query.hours),
  'GET /storage/history': ({ query }) => readDiskHistory(context, query),
});
