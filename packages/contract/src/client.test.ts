import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { createClient } from './client.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const busy = (headers) => Response.json({ error: { code: 'too-many-requests' } }, { status: 429, headers });

test.each([
  ['is waited out', ['7', '2'], [7, 2], { user: 'ann' }],
  ['is given up at the third', ['1', '1', '1'], [1, 1], { code: 'too-many-requests' }],
  ['that names no time is not sent again', [undefined], [], { code: 'too-many-requests' }],
  ['that names a long time is not waited for', ['900'], [], { code: 'too-many-requests' }],
])('a 429 %s', async (_, refusals, expectedWaits, expected) => {
  const replies = refusals.map((seconds) => busy(seconds && { 'retry-after': seconds }));
  const [waits, startedAt] = [[], Date.now()];
  const fetch = async () => replies.shift() ?? Response.json({ user: 'ann' });
  const api = createClient({ url: '', fetch, onWait: (seconds) => void waits.push(seconds) });
  let result;
  void api('GET /session').then(
    (value) => (result = value),
    (error) => (result = error),
  );
  while (!result) await vi.runAllTimersAsync();
  expect(result).toMatchObject(expected);
  expect(waits).toEqual(expectedWaits);
  expect(Date.now() - startedAt).toBe(1000 * waits.reduce((sum, seconds) => sum + seconds, 0));
});
