import type { Role } from '@slipway/contract/roles';
import { useRouter, type AnyRoute } from '@tanstack/react-router';
import { useCan } from '../lib/session.tsx';

export interface Listing {
  label: string;
  /** A shortcut, as `useShortcuts` takes it. */
  keys?: string;
  /** The least role that it is offered to. */
  role?: Role;
}

declare module '@tanstack/react-router' {
  interface StaticDataRouteOption {
    listing?: Listing;
  }
}

export type Section = Listing & { to: string };

export const isInSettings = (path: string): boolean => path.startsWith('/settings/');

/** The listed pages that this person may open. */
export function useSections(): Section[] {
  const may = { viewer: true, member: useCan('member'), admin: useCan('admin') };
  return (Object.values(useRouter().routesById) as AnyRoute[]).flatMap(({ options, fullPath }) => {
    const listing = options.staticData?.listing;
    return listing && may[listing.role ?? 'viewer'] ? [{ ...listing, to: fullPath as string }] : [];
  });
}
