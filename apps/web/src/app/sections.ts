import { useCan } from '../lib/session.tsx';

const sections = [
  { label: 'Board', to: '/', keys: 'g b' },
  { label: 'Runners', to: '/runners', keys: 'g r' },
  { label: 'Projects', to: '/projects', keys: 'g p' },
  { label: 'People', to: '/people', keys: 'g e' },
  { label: 'Account', to: '/account', keys: 'g a' },
] as const;

export function useSections() {
  const isAdmin = useCan('admin');
  return sections.filter(({ to }) => isAdmin || to !== '/people');
}
