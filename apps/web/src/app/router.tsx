import { createRootRoute, createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import { Loading } from '../components/loaded.tsx';
import { OidcReturnPage, SignInPage } from '../features/auth/sign-in-page.tsx';
import { RunnersPage } from '../features/runners/runners-page.tsx';
import { BoardPage } from './pages/board-page.tsx';
import { CrashPage, NotFoundPage } from './pages/dead-ends.tsx';
import { Shell } from './shell.tsx';

const root = createRootRoute();
const entrances = [
  createRoute({ getParentRoute: () => root, path: '/sign-in', component: SignInPage }),
  createRoute({ getParentRoute: () => root, path: '/sign-in/oidc', component: OidcReturnPage }),
  createRoute({
    getParentRoute: () => root,
    path: '/invitation',
    component: lazyRouteComponent(() => import('../features/auth/invitation-page.tsx'), 'InvitationPage'),
  }),
] as const;
const app = createRoute({ getParentRoute: () => root, id: 'app', component: Shell });
const getParentRoute = () => app;

const pages = [
  createRoute({
    getParentRoute,
    path: '/',
    component: BoardPage,
    validateSearch: ({ project }: Record<string, string | undefined>): { project?: string } => ({
      project: project || undefined,
    }),
  }),
  createRoute({
    getParentRoute,
    path: '/tickets/$key',
    component: lazyRouteComponent(() => import('./pages/ticket-page.tsx'), 'TicketPage'),
    validateSearch: ({ tab }): { tab?: 'changes' | 'details' } => ({
      tab: tab === 'changes' || tab === 'details' ? tab : undefined,
    }),
  }),
  createRoute({ getParentRoute, path: '/runners', component: RunnersPage }),
  createRoute({
    getParentRoute,
    path: '/projects',
    component: lazyRouteComponent(() => import('../features/projects/projects-page.tsx'), 'ProjectsPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/projects/$name',
    component: lazyRouteComponent(() => import('../features/projects/project-page.tsx'), 'ProjectPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/people',
    component: lazyRouteComponent(() => import('../features/people/people-page.tsx'), 'PeoplePage'),
  }),
  createRoute({
    getParentRoute,
    path: '/audit',
    component: lazyRouteComponent(() => import('../features/people/audit-page.tsx'), 'AuditPage'),
  }),
  createRoute({
    getParentRoute,
    path: '/account',
    component: lazyRouteComponent(() => import('../features/people/account-page.tsx'), 'AccountPage'),
  }),
  createRoute({ getParentRoute, path: '$', component: NotFoundPage }),
] as const;

export const router = createRouter({
  routeTree: root.addChildren([...entrances, app.addChildren(pages)]),
  defaultPreload: 'intent',
  defaultPendingComponent: Loading,
  defaultErrorComponent: CrashPage,
  // The default reads values as JSON, which would turn a project named 2048 into a number.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch: (search: Record<string, string | undefined>) => {
    const given = Object.entries(search).filter((pair): pair is [string, string] => pair[1] !== undefined);
    return given.length > 0 ? `?${new URLSearchParams(given).toString()}` : '';
  },
});

declare module '@tanstack/react-router' {
  interface Register {
    router: typeof router;
  }
}
