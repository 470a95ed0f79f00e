import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import type { RouteInput } from '@slipway/contract/api/routes';
import type { ProjectSettings } from '@slipway/contract/settings';
import { createRemote, type Files, type TestRemote } from '@slipway/testkit/repositories';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';

type NewTicket = Omit<RouteInput<'POST /tickets'>['body'], 'project'>;

export interface TestProject extends TestRemote {
  name: string;
  /** Returns the ticket's key. */
  file: (ticket: NewTicket) => Promise<string>;
}

/** After `stop`, `startAgain` brings it back on the same home and port. */
type SharedSlipway = Slipway & { startAgain: () => Promise<void> };

interface TestFixtures {
  /** Chromium logs every refused request. A test that provokes one adds its pattern here. */
  expectedErrors: RegExp[];
  /** A page that is signed in to the shared Slipway. */
  dashboard: Page;
  addProject: (options?: { files?: Files; settings?: ProjectSettings }) => Promise<TestProject>;
}

export const REFUSED = /Failed to load resource: .* status of 4\d\d/;

let projectCount = 0;

export const test = base.extend<TestFixtures, { slipway: SharedSlipway }>({
  slipway: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const slipway = await startSlipway({ slots: 1 });
      let again: ReturnType<Slipway['cli']> | undefined;
      const startAgain = async () => {
        again = slipway.cli('up', '--slots', '1', '--port', new URL(slipway.url).port);
        await expect(() => slipway.api('GET /session')).toPass({ intervals: [200] });
      };
      await use({ ...slipway, startAgain });
      again?.kill();
      await Promise.all([again, slipway.stop()]);
    },
    { scope: 'worker' },
  ],

  expectedErrors: [
    async ({ page }, use) => {
      const expected: RegExp[] = [];
      const errors: string[] = [];
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('pageerror', (error) => errors.push(String(error)));
      await use(expected);
      await page.close();
      expect(errors.filter((error) => !expected.some((pattern) => pattern.test(error)))).toEqual([]);
    },
    { auto: true },
  ],

  async dashboard({ page, slipway }, use) {
    await page.goto((await slipway.api('POST /sign-in-links')).url);
    await expect(page.getByRole('navigation', { name: 'Main' })).toBeVisible();
    await use(page);
  },

  async addProject({ slipway: { api } }, use) {
    await use(async ({ files, settings } = {}) => {
      const remote = await createRemote(files);
      const { name } = await api('POST /projects', { body: { source: remote.remote, name: `shop${++projectCount}` } });
      if (settings) await api('PATCH /projects/:name', { params: { name }, body: { settings } });
      const file = async (ticket: NewTicket) =>
        (await api('POST /tickets', { body: { ...ticket, project: name } })).key;
      return { ...remote, name, file };
    });
    // The next test needs the slot.
    const { items } = await api('GET /tickets', { query: { state: ['queued', 'running'] } });
    for (const { key } of items) await api('POST /tickets/:key/cancel', { params: { key } });
  },
});

export const visit = (page: Page, path: string) => page.goto(new URL(path, page.url()).href);
export const region = (page: Page, name: string): Locator => page.getByRole('region', { name, exact: true });
export const button = (page: Page, name: string): Locator => page.getByRole('button', { name, exact: true });
export const expectState = (page: Page, state: string) =>
  expect(page.getByRole('status', { name: 'State' })).toHaveText(state);

export async function expectAccessible(page: Page): Promise<void> {
  // The default mode opens a second page for each scan, which only frames need.
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(
    serious.flatMap(({ id, nodes }) => nodes.map(({ html, failureSummary }) => ({ id, html, failureSummary }))),
  ).toEqual([]);
}
