import { pino } from 'pino';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Background } from './background.ts';

let background, calls;
const note = () => void calls.push(Date.now());

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  [background, calls] = [new Background(pino({ enabled: false })), []];
});
afterEach(() => void vi.useRealTimers());

test('an alarm is not set behind a sooner one, nor so far off that its timer would overflow', () => {
  for (const time of [2 ** 32, Infinity, 500, 500, 900, 100]) background.alarm('one', time, note);
  vi.runAllTimers();
  expect(calls).toEqual([110, 510]);
});

test('a throttled call is made up for once, unless it may be dropped', () => {
  for (const _ of [1, 2, 3]) background.throttle('one', 100, note);
  vi.advanceTimersByTime(150);
  background.throttle('one', 100, note, { mayDrop: true });
  vi.runAllTimers();
  background.throttle('one', 100, note, { mayDrop: true });
  expect(calls).toEqual([0, 100, 200]);
});
