import type { Phase } from '@slipway/contract/events';

export const phaseLabels: Record<Phase, string> = {
  fetch: 'Fetch',
  worktree: 'Worktree',
  setup: 'Setup',
  services: 'Services',
  plan: 'Plan',
  agent: 'Agent',
  checks: 'Checks',
  review: 'Review',
  'hand-off': 'Hand-off',
  push: 'Push',
};

export function formatDuration(ms: number): string {
  if (ms < 999.5) return `${Math.max(0, Math.round(ms))} ms`;
  if (ms < 9950) return `${(ms / 1000).toFixed(1)} s`;
  const seconds = Math.round(ms / 1000);
  if (seconds < 60) return `${seconds} s`;
  const minutes = Math.floor(seconds / 60);
  return minutes < 60 ? `${minutes} min ${seconds % 60} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export function formatAge(ms: number): string {
  const minutes = Math.floor(ms / 60_000);
  if (minutes < 1) return 'just now';
  if (minutes < 60) return `${minutes}m ago`;
  return minutes < 24 * 60 ? `${Math.floor(minutes / 60)}h ago` : `${Math.floor(minutes / (24 * 60))}d ago`;
}
