import { defineConfig } from '@playwright/test';
import { chromiumOptions } from '@slipway/testkit/chromium';

export default defineConfig({
  testDir: 'browser',
  // All specs share one Slipway, in the order of their names. A failure starts a new one.
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: {
    launchOptions: chromiumOptions(),
    viewport: { width: 1280, height: 800 },
    // Without a graphics card, a spinner keeps a core busy.
    contextOptions: { reducedMotion: 'reduce' },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
  },
});
