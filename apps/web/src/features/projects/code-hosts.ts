import type { CodeHostKind } from '@slipway/contract/api/projects';

export const codeHostLabels: Record<CodeHostKind, string> = { github: 'GitHub', git: 'Plain git' };
