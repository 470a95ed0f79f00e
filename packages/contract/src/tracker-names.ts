// Apart from the schemas, so that the CLI and the dashboard need not load those.
import type { StartRule, Tracker, TrackerSettings } from './api/trackers.ts';

export const TRACKER_KINDS = ['github', 'gitlab', 'gitea', 'linear', 'jira', 'generic'] as const;
export type TrackerKind = (typeof TRACKER_KINDS)[number];

export const trackerNames: Record<TrackerKind, string> = {
  github: 'GitHub',
  gitlab: 'GitLab',
  gitea: 'Gitea',
  linear: 'Linear',
  jira: 'Jira',
  generic: 'Generic webhook',
};

export const isCodeHost = (kind: TrackerKind): kind is 'github' | 'gitlab' | 'gitea' =>
  kind === 'github' || kind === 'gitlab' || kind === 'gitea';

/** Without a token, Jira is known only by its webhooks. */
export const canBeRead = (kind: TrackerKind, hasToken: boolean): boolean =>
  kind !== 'generic' && (kind !== 'jira' || hasToken);

export const isPolled = ({ kind, hasToken, pollSeconds }: Tracker): boolean =>
  pollSeconds > 0 && canBeRead(kind, hasToken);

export function describeStartRule({ label, assignee, state, all }: StartRule): string {
  if (all) return 'every issue';
  const parts = [label && `the label ${label}`, assignee && `the assignee ${assignee}`, state && `the state ${state}`];
  return parts.filter(Boolean).join(' or ') || 'nothing';
}

export const describeStates = (states: TrackerSettings['states']): string =>
  Object.entries(states)
    .map(([state, name]) => `${state.replace('_', ' ')} → ${name}`)
    .join(', ');

export function defaultTrackerSettings(kind: TrackerKind): TrackerSettings {
  const plain = { url: null, scope: null, email: null, trustMembers: false };
  if (kind === 'generic') return { ...plain, start: { all: true }, states: {}, pollSeconds: 0 };
  const states = isCodeHost(kind) ? { merged: 'closed' } : { running: 'In Progress', merged: 'Done' };
  return { ...plain, start: { label: 'slipway' }, states, pollSeconds: 30 };
}
