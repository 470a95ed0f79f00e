import type { Browser, Page } from '@playwright/test';
import { listedPaths } from '../busy-team/screenshots.ts';
import { timeToShow } from '../dashboard/probes.ts';
import { compare, type Gap, type Pair, type Probe } from './gaps.ts';
import { PROJECT } from './models.ts';
import type { Site } from './site.ts';

const ROUNDS = 3;
/** Besides those in the navigation. */
const UNLISTED = ['/tickets/KEY', '/tickets/KEY?tab=changes', '/campaigns/checkout', `/settings/projects/${PROJECT}`];

// These run in the page, so they are text: this project's types know no DOM.
const COUNT_READS = `{
  const reads = (window.reads = { open: 0, bytes: 0, failed: [] });
  const send = fetch;
  window.fetch = async (...request) => {
    reads.open++;
    const response = await send(...request);
    const text = await response.text();
    reads.open--;
    reads.bytes += text.length;
    if (!response.ok) reads.failed.push(text);
    return new Response(text, response);
  };
}`;
const IS_USABLE = `(reads.calmFrames = reads.open === 0 && document.querySelector('main :is(h1, h2)') &&
  !document.querySelector('main [role=status] .sr-only, main [aria-busy=true]') ? (reads.calmFrames ?? 0) + 1 : 0) > 2`;

async function signIn(browser: Browser, site: Site): Promise<Site & { page: Page }> {
  const page = await browser.newPage({ baseURL: site.url, viewport: { width: 1440, height: 900 } });
  await page.addInitScript(COUNT_READS);
  await page.goto((await site.api('POST /sign-in-links')).url);
  await page.getByRole('navigation', { name: 'Main' }).waitFor();
  return { ...site, page };
}

const pageProbe =
  (path: string): Probe<Site & { page: Page }> =>
  async ({ page, key }) => {
    const ms = await timeToShow(page, path.replace('KEY', key), IS_USABLE);
    const { bytes, failed } = await page.evaluate<{ bytes: number; failed: string[] }>('reads');
    if (failed.length > 0) throw new Error(failed.join('\n'));
    await page.goto('about:blank');
    return { ms, bytes };
  };

/** From the request for a page until it has had no read under way and no spinner for three frames. */
export async function comparePages(browser: Browser, sites: Pair<Site>): Promise<Gap[]> {
  const pair = { usual: await signIn(browser, sites.usual), large: await signIn(browser, sites.large) };
  const paths = [...(await listedPaths(pair.usual.page, pair.usual.url)), ...UNLISTED];
  return compare(pair, Object.fromEntries(paths.map((path) => [`The page \`${path}\``, pageProbe(path)])), ROUNDS);
}
