import { defineConfig } from '@playwright/test';
import { findProgram } from '@slipway/system/programs';

const executablePath = ['chromium', 'chromium-browser', 'google-chrome'].map((name) => findProgram(name)).find(Boolean);
if (!executablePath) throw new Error('Chromium is not on PATH. `npm test` installs it.');

export default defineConfig({
  testDir: 'browser',
  workers: 1,
  forbidOnly: true,
  reporter: 'list',
  timeout: 90_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: { executablePath }, viewport: { width: 1280, height: 800 }, screenshot: 'only-on-failure' },
});
