import path from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Cookie, type Locator, type Page } from '@playwright/test';
import type { RouteInput } from '@slipway/contract/api/routes';
import type { ProjectSettings } from '@slipway/contract/settings';
import { claudeCodeFolder } from '@slipway/testkit/agent-clis';
import { startGitHubFake, type GitHubFake } from '@slipway/testkit/github-fake';
import { createRemote, type Files, type TestRemote } from '@slipway/testkit/repositories';
import { say, startScriptedModel, type Script } from '@slipway/testkit/scripted-model';
import { startSlipway, SYSTEM_PATH, type Slipway } from '@slipway/testkit/slipway';

type NewTicket = Omit<RouteInput<'POST /tickets'>['body'], 'project'>;

export interface TestProject extends TestRemote {
  name: string;
  /** Returns the ticket's key. */
  file: (ticket: NewTicket) => Promise<string>;
}

/** After `stop`, `startAgain` brings it back on the same home and port. */
type SharedSlipway = Slipway & { startAgain: () => Promise<void> };

interface WorkerFixtures {
  slipway: SharedSlipway;
  /** What Claude Code is told in the shared Slipway. A test sets `script`. */
  model: { url: string; script: Script };
  /** Takes `GITHUB_TOKEN`. */
  github: GitHubFake;
  sessionCookies: Cookie[];
}

interface TestFixtures {
  /** Chromium logs every refused request. A test that provokes one adds its pattern here. */
  expectedErrors: RegExp[];
  /** A page that is signed in to the shared Slipway, as its admin. It is blank until `visit`. */
  dashboard: Page;
  addProject: (options?: { files?: Files; settings?: ProjectSettings }) => Promise<TestProject>;
}

export const REFUSED = /Failed to load resource: .* status of 4\d\d/;

export const GITHUB_TOKEN = 'ghp_fake-token-for-the-browser-test';
const API_KEY = 'sk-ant-fake-key-for-the-browser-test';

let projectCount = 0;

export const test = base.extend<TestFixtures, WorkerFixtures>({
  model: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const model = { url: '', script: (() => say('Nothing to do.')) as Script };
      const server = await startScriptedModel({
        apiKey: API_KEY,
        script: (conversation) => model.script(conversation),
      });
      await use(Object.assign(model, { url: server.url }));
      await server.close();
    },
    { scope: 'worker' },
  ],

  github: [
    // oxlint-disable-next-line no-empty-pattern -- As above.
    async ({}, use) => {
      const github = await startGitHubFake({ token: GITHUB_TOKEN });
      await use(github);
      await github.close();
    },
    { scope: 'worker' },
  ],

  sessionCookies: [
    async ({ playwright, slipway }, use) => {
      const { hash } = new URL((await slipway.api('POST /sign-in-links')).url);
      const client = await playwright.request.newContext({ extraHTTPHeaders: { origin: slipway.url } });
      await expect(await client.post(`${slipway.url}/api/v1/session`, { data: { code: hash.slice(1) } })).toBeOK();
      await use((await client.storageState()).cookies);
      await client.dispose();
    },
    { scope: 'worker' },
  ],

  slipway: [
    async ({ model }, use) => {
      const PATH = [claudeCodeFolder(), SYSTEM_PATH].join(path.delimiter);
      const env = {
        PATH,
        SLIPWAY_NOTIFY_PRIVATE_HOSTS: '127.0.0.1',
        ANTHROPIC_API_KEY: API_KEY,
        ANTHROPIC_BASE_URL: model.url,
      };
      const slipway = await startSlipway({ slots: 1, env });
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

  baseURL: ({ slipway }, use) => use(slipway.url),

  async dashboard({ page, sessionCookies }, use) {
    await page.context().addCookies(sessionCookies);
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

export const visit = (page: Page, address: string) => page.goto(address);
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
