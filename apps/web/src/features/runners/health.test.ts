import { AGENT_NAMES } from '@slipway/contract/agent-choice';
import { createElement } from 'react';
import { renderToStaticMarkup } from 'react-dom/server';
import { expect, test } from 'vitest';
import { Health } from './health.tsx';

test.each([0, 1])('with %i agents set up, the others are folded, and only having none is a warning', (ready) => {
  const diagnoses = AGENT_NAMES.map((name, at) => ({ name, status: at < ready ? 'ok' : 'missing', detail: name }));
  const page = renderToStaticMarkup(createElement(Health, { runner: { mode: 'active', online: true, diagnoses } }));
  const [open] = page.split('<details>');
  expect(AGENT_NAMES.filter((name) => page.includes(name) && !open.includes(name))).toEqual(AGENT_NAMES);
  expect(open.includes('No coding agent is set up')).toBe(ready === 0);
});
