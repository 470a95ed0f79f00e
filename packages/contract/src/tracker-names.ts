// Apart from the schemas, so that the CLI and the dashboard need not load those.
import type { StartRule } from './api/trackers.ts';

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

export function describeStartRule({ label, assignee, state, all }: StartRule): string {
  if (all) return 'every issue';
  const parts = [label && `the label ${label}`, assignee && `the assignee ${assignee}`, state && `the state ${state}`];
  return parts.filter(Boolean).join(' or ') || 'nothing';
}
