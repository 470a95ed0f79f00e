import type { z } from 'zod';
import type { Role } from '../roles.ts';
import { authRoutes } from './auth.ts';
import { boardRoutes } from './board.ts';
import { campaignRoutes } from './campaigns.ts';
import { fleetRoutes } from './fleet.ts';
import { importRoutes } from './imports.ts';
import { notificationRoutes } from './notifications.ts';
import { peopleRoutes } from './people.ts';
import { projectRoutes } from './projects.ts';
import { runnerRoutes } from './runners.ts';
import { stepRoutes } from './steps.ts';
import { ticketRoutes } from './tickets.ts';
import { trackerRoutes } from './trackers.ts';
import { usageRoutes } from './usage.ts';
import { worktreeRoutes } from './worktrees.ts';

export interface RouteDefinition {
  summary: string;
  /** Defaults to 200. */
  status?: number;
  /** The least role that may call it. `anyone` needs no sign-in. */
  role: Role | 'anyone';
  /** The body's fields that go in the audit log, so never a secret. Unset, all but a GET is logged. */
  audit?: readonly string[] | false;
  params?: z.ZodType;
  query?: z.ZodType;
  body?: z.ZodType;
  response: z.ZodType;
}

/** Every JSON route under `/api/v1`. A failure's body is `{ error: Problem }`. */
export const routes = {
  ...authRoutes,
  ...peopleRoutes,
  ...projectRoutes,
  ...ticketRoutes,
  ...boardRoutes,
  ...campaignRoutes,
  ...stepRoutes,
  ...runnerRoutes,
  ...worktreeRoutes,
  ...usageRoutes,
  ...trackerRoutes,
  ...fleetRoutes,
  ...importRoutes,
  ...notificationRoutes,
} as const satisfies Record<string, RouteDefinition>;

export type Routes = typeof routes;
export type RouteName = keyof Routes;

type RequestPart<Name extends RouteName> = keyof Routes[Name] & ('params' | 'query' | 'body');

/** A request as a client writes it. */
export type RouteInput<Name extends RouteName> = { [Part in RequestPart<Name>]: z.input<Routes[Name][Part]> };
/** A request as a handler gets it, with defaults filled in. */
export type RouteRequest<Name extends RouteName> = { [Part in RequestPart<Name>]: z.output<Routes[Name][Part]> };
export type RouteResponse<Name extends RouteName> = z.output<Routes[Name]['response']>;
