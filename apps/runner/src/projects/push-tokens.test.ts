import { expect, onTestFinished, test, vi } from 'vitest';
import { PushTokens } from './push-tokens.ts';

test('a token is used while a push could not outlast it, and then another is asked for', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  let issued = 0;
  const tokens = new PushTokens(async (folder) => ({ token: `${folder} ${++issued}`, validMs: 3_600_000 }));
  const after = (minutes, folder = 'shop') => {
    vi.advanceTimersByTime(minutes * 60_000);
    return tokens.get(folder);
  };
  expect([await after(0), await after(44), await after(2), await after(0, 'blog')]).toEqual([
    'shop 1',
    'shop 1',
    'shop 2',
    'blog 3',
  ]);
});
