import path from 'node:path';
import type { Page } from '@playwright/test';
import { launchChromium } from '../dashboard/chromium.ts';
import type { Team } from './team.ts';

const DESKTOP = { width: 1440, height: 900 };
const PHONE = { width: 390, height: 844 };
const SETTLE_MS = 900;

export const VIEWS = {
  light: { viewport: DESKTOP, colorScheme: 'light' },
  dark: { viewport: DESKTOP, colorScheme: 'dark' },
  phone: { viewport: PHONE, colorScheme: 'light' },
  'phone-dark': { viewport: PHONE, colorScheme: 'dark' },
} as const;

export async function listedPaths(page: Page, url: string): Promise<string[]> {
  await page.goto(`${url}/settings/projects`);
  await page.getByRole('navigation', { name: 'Settings' }).waitFor();
  const links = await page.locator('nav a').all();
  const paths = await Promise.all(links.map((link) => link.getAttribute('href')));
  return [...new Set(paths)].filter((one): one is string => one !== null && one !== '/settings');
}

/** Without paths, takes every page of the navigation. In a path, `{story}` is the key of that story's first ticket. */
export async function takeScreenshots(
  { server, keys }: Team,
  { folder, paths, views }: { folder: string; paths: string[]; views: string[] },
): Promise<void> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    page.on('console', (message) => message.type() === 'error' && console.log(`${page.url()}: ${message.text()}`));
    page.on('pageerror', (error) => console.log(`${page.url()}: ${String(error)}`));
    await page.goto(server.signInLink);
    await page.getByRole('navigation', { name: 'Main' }).waitFor();

    for (const given of paths.length > 0 ? paths : await listedPaths(page, server.url)) {
      await page.goto(server.url + given.replace(/\{(\w+)\}/g, (_, story: string) => keys[story]?.[0] ?? story));
      await page.getByRole('heading').first().waitFor({ state: 'attached' });
      await page.waitForTimeout(SETTLE_MS);
      for (const [view, { viewport, colorScheme }] of Object.entries(VIEWS).filter(([name]) => views.includes(name))) {
        await page.setViewportSize(viewport);
        await page.emulateMedia({ colorScheme });
        await page.waitForTimeout(SETTLE_MS / 3);
        const file = path.join(folder, `${given.match(/\w+/g)?.join('-') ?? 'board'}.${view}.png`);
        await page.screenshot({ path: file });
        const spills = await page.getByRole('main').evaluate((main) => main.scrollWidth > main.clientWidth);
        console.log(spills ? `${file} (wider than the screen)` : file);
      }
    }
  } finally {
    await browser.close();
  }
}
