import { expect } from '@playwright/test';
import { button, expectState, region, test, visit } from './fixtures.ts';

test('100,000 lines are followed live, open at their end, and have no gap', async ({ dashboard: page, addProject }) => {
  const project = await addProject();
  const command = 'seq -f "line %.0f" 100000; touch done';
  await visit(page, `/tickets/${await project.file({ title: 'Talk a lot', command, backlog: true })}`);
  const transcript = region(page, 'Transcript');
  const line = (number: number) => transcript.getByText(`line ${number}`, { exact: true });
  await button(page, 'Start').click();
  await expectState(page, 'In review');
  await expect(line(100_000)).toBeInViewport();

  let entriesAskedFor = 0;
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    if (pathname.endsWith('/transcript')) entriesAskedFor += Number(searchParams.get('limit'));
  });
  await page.reload();
  await expect(line(100_000)).toBeInViewport();
  expect(entriesAskedFor).toBeGreaterThan(0);
  expect(entriesAskedFor).toBeLessThan(1000);

  // Screen by screen, from the middle and across the borders of several pages.
  await transcript.evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight / 2));
  await expect(line(50_000)).toBeAttached();
  const seen = new Set<string>();
  for (let last = 50_000; last < 50_250; last += 25) {
    await line(last).evaluate((element) => element.scrollIntoView());
    await expect(line(last + 25)).toBeAttached();
    for (const text of await transcript.locator('[data-source]').allTextContents()) seen.add(text);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(Array.from({ length: 250 }, (_, index) => `line ${50_000 + index}`)),
  );

  await page.keyboard.press('/');
  await page.getByRole('textbox', { name: 'Search the conversation' }).fill('LINE 7777');
  await expect(page.getByRole('search')).toContainText('1 of 11');
  await expect(line(7777)).toBeInViewport();
  await page.keyboard.press('Shift+Enter');
  await expect(line(77_779)).toBeInViewport();
  await page.keyboard.press('Escape');

  await button(page, 'Go to the start').click();
  await expect(line(1)).toBeInViewport();
  await button(page, 'Go to the end').click();
  await expect(line(100_000)).toBeInViewport();
});

test('a diff of 500 files draws only what is in view', async ({ dashboard: page, addProject }) => {
  const project = await addProject();
  const command = 'for n in $(seq -w 500); do seq -f "const file$n = %.0f;" 60 > part-$n.js; done';
  await visit(page, `/tickets/${await project.file({ title: 'Generate parts', command })}?tab=changes`);
  await expect(page.getByRole('main')).toContainText('500 files +30000');

  const files = page.getByRole('navigation', { name: 'Changed files' });
  const diff = region(page, 'Diff');
  await files.evaluate((scroller) => scroller.scrollTo(0, scroller.scrollHeight));
  await files.getByRole('button', { name: 'part-499.js' }).click();
  await expect(diff.getByText('const file499 = 1;')).toBeInViewport();
  await page.keyboard.press('j');
  await expect(diff.getByText('const file500 = 1;')).toBeInViewport();
  expect(await diff.locator('code').count()).toBeLessThan(200);
});
