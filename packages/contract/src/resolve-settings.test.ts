import fc from 'fast-check';
import { expect, test } from 'vitest';
import { resolveSettings } from './resolve-settings.ts';
import { durationMs, worktreeReportSchema } from './retention.ts';
import { defaultSettings, repositorySettingsSchema, resolvedSettingsSchema } from './settings.ts';

const some = (fields) => fc.record(fields, { requiredKeys: [] });
const limit = fc.integer({ min: 64, max: 10_000 });
const layer = some({
  limits: some(Object.fromEntries(Object.keys(defaultSettings.limits).map((name) => [name, limit]))),
  protect: fc.subarray(['/infra/', '*.pem', '/.slipway.yml']),
  approval: fc.constantFrom('protected-paths', 'every-push'),
});

test('the repository can tighten limits, protected paths and approval, and never widen them', () => {
  fc.assert(
    fc.property(layer, layer, (project, repository) => {
      const server = resolveSettings({ project }).values;
      const { values } = resolvedSettingsSchema.parse(resolveSettings({ project, repository }));
      for (const [name, allowed] of Object.entries(server.limits)) {
        expect(values.limits[name]).toBe(Math.min(allowed, repository.limits?.[name] ?? Infinity));
      }
      expect(new Set(values.protect)).toEqual(
        new Set([...defaultSettings.protect, ...(project.protect ?? []), ...(repository.protect ?? [])]),
      );
      expect(values.approval === 'every-push').toBe([project.approval, repository.approval].includes('every-push'));
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each([
  { protect: ['!/.slipway.yml'] },
  { gitHosts: ['example.com'] },
  { sharedWorktree: true },
  { limits: { usd: 0 } },
])('the repository cannot say %j', (settings) => {
  expect(repositorySettingsSchema.safeParse(settings).success).toBe(false);
});

test('a line break cannot smuggle in a negation', () => {
  const { values } = resolveSettings({ project: {}, repository: { protect: ['a\n!/.slipway.yml\r\nb\n'] } });
  expect(values.protect).toEqual([...defaultSettings.protect, 'a', 'b']);
});

test('later layers win, and each value names its source', () => {
  const { values, sources } = resolveSettings({
    detected: { setup: 'npm ci', checks: ['npm test'] },
    project: { checks: ['make'], env: { A: 'project', B: 'project' }, limits: { usd: 50 }, approval: 'every-push' },
    repository: { env: { B: 'repository' }, limits: { usd: 99, minutes: 5 }, approval: 'protected-paths' },
  });
  expect(values).toMatchObject({ setup: 'npm ci', checks: ['make'], env: { A: 'project', B: 'repository' } });
  expect(sources).toMatchObject({
    branch: 'default',
    setup: 'detected',
    checks: 'project',
    approval: 'project',
    'limits.usd': 'project',
    'limits.minutes': 'repository',
  });
  expect(resolveSettings({ project: {} }).values.limits.usd).toBe(10);
});

test('a retention that stands for never still gives a date', () => {
  const { retention } = resolveSettings({ project: { retention: '999999999w' } }).values;
  const dueAt = new Date(Date.now() + durationMs(retention)).toISOString();
  expect(worktreeReportSchema.shape.dueAt.parse(dueAt)).toMatch(/^3\d{3}-/);
});
