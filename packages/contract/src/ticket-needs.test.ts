import { expect, test } from 'vitest';
import { needOf } from './ticket-needs.ts';

const need = (state, code, findings = []) => needOf({ state, waiting: code && { code }, findings });

test("an agent's question stays one while the code host is down", () => {
  expect([null, 'question', 'code-host-unavailable'].map((code) => need('needs_input', code))).toEqual(
    Array(3).fill('question'),
  );
  expect(need('needs_input', 'rounds-spent')).toBe('decision');
  expect(need('needs_input', 'needs-approval', [{}])).toBe('approval');
  expect(need('in_review', 'code-host-unavailable')).toBeUndefined();
});
