import { defaultSettings } from '@slipway/contract/settings';
import { expect, it } from 'vitest';
import { judgeName } from './door/network-rules.ts';
import { networkRulesFor, type ProjectView } from './environment.ts';
import type { Machine } from './machine.ts';

const machine = { owner: { network: { allow: [], deny: [], trustProjects: true } }, sandboxes: { registries: [] } };
const project = {
  access: { remote: 'https://code.example/team/app', apiUrl: null },
  settings: { ...defaultSettings, registries: ['npm.example'] },
};

it.each([
  ['layer', true],
  ['setup', true],
  ['run', false],
] as const)('lets %s reach a private registry: %s', (purpose, isAllowed) => {
  const rules = networkRulesFor(purpose, machine as unknown as Machine, project as ProjectView);
  expect(judgeName(rules, { host: 'npm.example', port: 443 }) === undefined).toBe(isAllowed);
});
