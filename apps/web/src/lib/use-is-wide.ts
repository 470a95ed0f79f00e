import { useSyncExternalStore } from 'react';

/** Tailwind's breakpoints of these names. */
const queries = { md: matchMedia('(width >= 48rem)'), xl: matchMedia('(width >= 80rem)') };

function subscribe(listener: () => void): () => void {
  for (const query of Object.values(queries)) query.addEventListener('change', listener);
  return () => Object.values(queries).forEach((query) => query.removeEventListener('change', listener));
}

export const useIsWide = (breakpoint: keyof typeof queries): boolean =>
  useSyncExternalStore(subscribe, () => queries[breakpoint].matches);
