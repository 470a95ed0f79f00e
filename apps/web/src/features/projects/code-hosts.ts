import type { CodeHostKind } from '@slipway/contract/api/projects';

export const codeHostLabels: Record<CodeHostKind, string> = {
  github: 'GitHub',
  gitlab: 'GitLab',
  gitea: 'Gitea or Forgejo',
  git: 'Plain git',
};
