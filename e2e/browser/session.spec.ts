import { expect } from '@playwright/test';
import { button, expectAccessible, expectState, REFUSED, region, test, visit } from './fixtures.ts';

test('a link signs in once, and signing out says how to get back', async ({ page, slipway, expectedErrors }) => {
  expectedErrors.push(REFUSED);
  const { url } = await slipway.api('POST /sign-in-links');
  await page.goto(url);
  await expect(page).toHaveTitle('Board · Slipway');
  await page.goto(url);
  await button(page, 'Sign out').click();
  await expect(page.getByRole('heading', { name: 'Sign in to Slipway' })).toBeVisible();
  await visit(page, '/fleet');
  await expect(page.getByText('slipway sign-in')).toBeVisible();

  await page.goto(url);
  await expect(page.getByRole('alert')).toContainText('has been used');
  await expectAccessible(page);
});

test('the first page loads under 200 kB of gzipped script, all from Slipway', async ({ page, slipway, addProject }) => {
  await (await addProject()).file({ title: 'On the board', backlog: true });
  const scripts: Promise<{ responseBodySize: number }>[] = [];
  const origins = new Set<string>();
  page.on('request', (request) => origins.add(new URL(request.url()).origin));
  page.on('request', (request) => request.resourceType() === 'script' && scripts.push(request.sizes()));
  await page.goto((await slipway.api('POST /sign-in-links')).url);
  await expect(page.getByRole('link', { name: 'On the board' })).toBeVisible();

  const bytes = (await Promise.all(scripts)).reduce((sum, script) => sum + script.responseBodySize, 0);
  expect(bytes).toBeGreaterThan(50_000);
  expect(bytes).toBeLessThan(200_000);
  expect([...origins]).toEqual([slipway.url]);
});

test('an open page is right again after a restart', async ({
  dashboard: page,
  addProject,
  slipway,
  expectedErrors,
}) => {
  expectedErrors.push(/net::ERR_/, /status of 503/);
  const key = await (await addProject()).file({ title: 'Later', command: 'echo back again', backlog: true });
  await visit(page, `/tickets/${key}`);
  await expect(region(page, 'Transcript')).toContainText('No run has started');

  await slipway.stop();
  await expect(page.getByText('Reconnecting')).toBeVisible();
  await button(page, 'Start').click();
  await expect(page.getByRole('alert')).toContainText('Slipway does not answer');

  // The page stays cut off until the run is over, so that no update can tell it of the run.
  await page.route('**/api/v1/live', (route) => route.abort());
  await slipway.startAgain();
  await slipway.api('POST /tickets/:key/start', { params: { key } });
  await slipway.waitFor(key);
  await page.unrouteAll();
  await expectState(page, 'Needs you');
  await expect(region(page, 'Transcript')).toContainText('back again');
  await expect(page.getByText('Reconnecting')).toBeHidden();
});
