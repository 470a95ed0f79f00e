import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    testTimeout: 120_000,
    hookTimeout: 120_000,
    // One more than two cores can run, since many tests wait for processes.
    maxWorkers: 3,
    expect: { poll: { timeout: 60_000 } },
    projects: [
      {
        extends: true,
        test: { name: 'default', include: ['{apps,packages}/*/{src,test}/**/*.test.ts', 'e2e/**/*.test.ts'] },
      },
      // The server's integration tests once more, on real PostgreSQL and Redis.
      {
        extends: true,
        test: {
          name: 'postgres',
          env: { SLIPWAY_TEST_STORE: 'postgres' },
          include: ['apps/server/test/*.test.ts'],
          // That one is about the embedded database's files. Those in test/operations/ choose their stores themselves.
          exclude: ['apps/server/test/restart.test.ts'],
        },
      },
    ],
  },
});
