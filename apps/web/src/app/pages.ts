import { createRootRoute, createRoute, lazyRouteComponent as lazy, redirect } from '@tanstack/react-router';
import type { RouteComponent } from '@tanstack/react-router';
import { readBoardSearch } from '../features/tickets/board-search.ts';
import { BoardPage } from './pages/board-page.tsx';
import type { Listing } from './sections.ts';
import { Shell } from './shell.tsx';

export const root = createRootRoute();
export const app = createRoute({ getParentRoute: () => root, id: 'app', component: Shell });

type Search = Record<string, string | undefined>;

/** With a listing, a page is in the navigation, the palette and the shortcuts, in the order of this file. */
const page = <Path extends string, Read extends Search = Search>(
  path: Path,
  component: RouteComponent,
  listing?: Listing,
  validateSearch: (search: Search) => Read = (search) => search as Read,
) => createRoute({ getParentRoute: () => app, path, component, staticData: { listing }, validateSearch });

// prettier-ignore
export const pages = [
  page('/', BoardPage, { label: 'Board', keys: 'g b' }, readBoardSearch),
  page('/tickets/$key', lazy(() => import('./pages/ticket-page.tsx'), 'TicketPage')),
  page('/inbox', lazy(() => import('./pages/inbox-page.tsx'), 'InboxPage'), { label: 'Needs you', keys: 'g i' }),
  page('/campaigns', lazy(() => import('../features/campaigns/campaigns-page.tsx'), 'CampaignsPage'), { label: 'Campaigns', keys: 'g c' }),
  page('/campaigns/$name', lazy(() => import('../features/campaigns/campaign-page.tsx'), 'CampaignPage')),

  page('/fleet', lazy(() => import('../features/runners/fleet-page.tsx'), 'FleetPage'), { label: 'Fleet', keys: 'g f' }),
  page('/worktrees', lazy(() => import('../features/worktrees/worktrees-page.tsx'), 'WorktreesPage'), { label: 'Worktrees', keys: 'g w' }),
  page('/sweeps', lazy(() => import('../features/worktrees/sweeps-page.tsx'), 'SweepsPage'), { label: 'Sweeps', keys: 'g s' }),

  createRoute({ getParentRoute: () => app, path: '/settings', staticData: { listing: { label: 'Settings', keys: 'g ,' } }, beforeLoad: (): never => { throw redirect({ to: '/settings/projects', replace: true }); } }),
  page('/settings/projects', lazy(() => import('../features/projects/projects-page.tsx'), 'ProjectsPage'), { label: 'Projects', keys: 'g p' }),
  page('/settings/projects/$name', lazy(() => import('../features/projects/project-page.tsx'), 'ProjectPage')),
  page('/settings/trackers', lazy(() => import('../features/trackers/trackers-page.tsx'), 'TrackersPage'), { label: 'Trackers' }),
  page('/settings/import', lazy(() => import('./pages/import-page.tsx'), 'ImportPage'), { label: 'Import and export' }),
  page('/settings/notifications', lazy(() => import('./pages/notifications-page.tsx'), 'NotificationsPage'), { label: 'Notifications', role: 'admin' }),
  page('/settings/usage', lazy(() => import('../features/usage/usage-page.tsx'), 'UsagePage'), { label: 'Usage' }),

  page('/settings/people', lazy(() => import('../features/people/people-page.tsx'), 'PeoplePage'), { label: 'People', role: 'admin' }),
  page('/settings/account', lazy(() => import('../features/people/account-page.tsx'), 'AccountPage'), { label: 'Account and tokens' }),
  page('/settings/audit', lazy(() => import('../features/people/audit-page.tsx'), 'AuditPage'), { label: 'Audit log', role: 'admin' }),
] as const;
