import { createRoute, createRouter, lazyRouteComponent } from '@tanstack/react-router';
import { Loading } from '../components/loaded.tsx';
import { OidcReturnPage, SignInPage } from '../features/auth/sign-in-page.tsx';
import { app, pages, root } from './pages.ts';
import { CrashPage, NotFoundPage } from './pages/dead-ends.tsx';

const entrances = [
  createRoute({ getParentRoute: () => root, path: '/sign-in', component: SignInPage }),
  createRoute({ getParentRoute: () => root, path: '/sign-in/oidc', component: OidcReturnPage }),
  createRoute({
    getParentRoute: () => root,
    path: '/invitation',
    component: lazyRouteComponent(() => import('../features/auth/invitation-page.tsx'), 'InvitationPage'),
  }),
] as const;
const notFound = createRoute({ getParentRoute: () => app, path: '$', component: NotFoundPage });

export const router = createRouter({
  routeTree: root.addChildren([...entrances, app.addChildren([...pages, notFound])]),
  defaultPreload: 'intent',
  defaultPendingComponent: Loading,
  // It fades in late by itself, so no page need wait for it to have been seen.
  defaultPendingMinMs: 0,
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
