export const sections = [
  { label: 'Board', to: '/', keys: 'g b' },
  { label: 'Runners', to: '/runners', keys: 'g r' },
  { label: 'Projects', to: '/projects', keys: 'g p' },
] as const;
