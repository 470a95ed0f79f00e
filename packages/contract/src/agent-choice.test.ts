import { expect, test } from 'vitest';
import { chooseAgent } from './agent-choice.ts';

const project = { agent: 'claude-code', model: 'opus' };

test.each([
  [[undefined, { agent: null, model: null }], project],
  [[{ agent: 'claude-code' }], project],
  [[{ model: 'haiku' }], { agent: 'claude-code', model: 'haiku' }],
  [[{ agent: 'codex' }], { agent: 'codex', model: undefined }],
  [[{ model: 'gpt-5' }, { agent: 'codex' }], { agent: 'codex', model: 'gpt-5' }],
  [[{ agent: 'gemini' }, { agent: 'codex', model: 'gpt-5' }], { agent: 'gemini', model: undefined }],
])('%j over the project gives %j', (layers, chosen) => {
  expect(chooseAgent(...layers, project)).toEqual(chosen);
});
