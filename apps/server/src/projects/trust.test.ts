import { SlipwayError } from '@slipway/contract/errors';
import { expect, test, vi } from 'vitest';
import { createTrustCheck } from './trust.ts';

const listing = (...trusted) => ({ settings: { trusted } });
const failing = (code) => ({ canWrite: () => Promise.reject(new SlipwayError({ code, message: code, nextStep: '' })) });

test('the list comes first, and the host is asked once about each of the others', async () => {
  const canWrite = vi.fn(async (login) => login === 'bob');
  const isTrusted = createTrustCheck(listing('@Ann'), { canWrite });
  expect(await Promise.all(['ann', 'bob', 'sam', 'sam'].map(isTrusted))).toEqual([true, true, false, false]);
  expect(canWrite.mock.calls).toEqual([['bob'], ['sam']]);
});

test('a host that will not tell leaves it to the list, but an outage decides nothing', async () => {
  expect(await createTrustCheck(listing('ann'), failing('token-not-allowed'))('sam')).toBe(false);
  await expect(createTrustCheck(listing(), failing('token-not-allowed'))('sam')).rejects.toThrow('token-not-allowed');
  await expect(createTrustCheck(listing('ann'), failing('rate-limited'))('sam')).rejects.toThrow('rate-limited');
});
