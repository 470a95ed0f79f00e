import { afterEach, expect, test, vi } from 'vitest';
import { second } from './time.ts';

afterEach(() => vi.unstubAllEnvs());

test("a time is shown in the machine's zone, with the offset of its own season", () => {
  vi.stubEnv('TZ', 'America/St_Johns');
  expect(second('2026-01-01T02:00:05.900Z')).toBe('2025-12-31 22:30:05');
  expect(second('2026-07-01T02:00:05.900Z')).toBe('2026-06-30 23:30:05');
});
