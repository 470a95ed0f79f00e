import { expect } from '@playwright/test';
import { git } from '@slipway/testkit/repositories';
import { button, expectAccessible, expectState, region, test, visit } from './fixtures.ts';

test('a run is watched live, cancelled, and retried in its worktree', async ({ dashboard: page, addProject }) => {
  const project = await addProject({ files: { 'stock.js': 'export const stock = 1;\n' } });
  const firstRun = String.raw`touch begun; printf '\033[31mred\033[0m plain\n'; sleep 600`;
  const command = `if rm begun; then sed -i s/1/2/ stock.js; else ${firstRun}; fi`;
  await visit(page, `/tickets/${await project.file({ title: 'Restock', command, backlog: true })}`);
  await button(page, 'Start').click();

  const transcript = region(page, 'Transcript');
  await expect(transcript).toContainText('red plain');
  await expect(transcript.locator('.ansi-color')).toHaveText('red');
  await expectState(page, 'Working');
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText(/\d ms/);

  await page.getByLabel('Reply').fill('Make it two');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(transcript).toContainText('Make it two');
  await button(page, 'Cancel').click();
  await expectState(page, 'Cancelled');
  await page.getByRole('link', { name: 'Changes' }).click();
  await button(page, 'Retry').click();
  await expectState(page, 'In review');
  await expect(region(page, 'Diff')).toContainText(/-export const stock = 1;.*\+export const stock = 2;/);
  await expect(region(page, 'History')).toContainText(/Backlog.*Working.*Cancelled.*In review/);
  await expectAccessible(page);
});

test('on a phone, a question is answered and a failure explained', async ({ dashboard: page, addProject }) => {
  const project = await addProject();
  await page.setViewportSize({ width: 375, height: 700 });
  const command = 'if grep -q teal; then echo Out of paint; exit 3; else echo Which colour?; fi';
  await visit(page, `/tickets/${await project.file({ title: 'Paint the hull', command })}`);
  await expectState(page, 'Needs you');
  await expect(region(page, 'Next step')).toContainText('Which colour?');

  await page.getByLabel('Reply').fill('Make it teal');
  await page.reload();
  await button(page, 'Send').click();
  await expectState(page, 'Failed');
  await expect(page.getByLabel('Reply')).toBeEmpty();
  await expect(region(page, 'Transcript')).toContainText(/Make it teal.*Out of paint/);
  await expect(region(page, 'Next step')).toContainText('3');
  expect(await page.getByRole('main').evaluate((main) => main.scrollWidth)).toBe(375);
  await expectAccessible(page);
});

test('a change to a workflow is pushed only once approved', async ({ dashboard: page, addProject }) => {
  const project = await addProject();
  const command = 'mkdir -p .github/workflows && echo "on: push" > .github/workflows/ci.yml';
  await visit(page, `/tickets/${await project.file({ title: 'Add CI', command })}?tab=changes`);
  await expect(page.getByRole('list', { name: 'Findings' })).toContainText('.github/workflows/ci.yml');
  await expect(region(page, 'Diff')).toContainText('on: push');
  expect(await git(project.remote, 'branch', '--list', 'slipway/*')).toBe('');
  await expectAccessible(page);

  await button(page, 'Approve and push').click();
  await expectState(page, 'In review');
  expect(await git(project.remote, 'branch', '--list', 'slipway/*')).toContain('add-ci');
});

test('waiving a secret takes a reason, which goes on the record', async ({ dashboard: page, addProject }) => {
  const project = await addProject();
  const command = 'echo "token=ghp_$(echo sample | sha256sum | cut -c1-36)" > sample.env';
  await visit(page, `/tickets/${await project.file({ title: 'Add a sample', command })}`);
  await button(page, 'Waive and push').click();
  const reason = page.getByLabel('Reason to waive');
  await expect(reason).toBeFocused();
  await reason.fill('A made-up sample');
  await button(page, 'Waive and push').click();
  await expectState(page, 'In review');
  await expect(region(page, 'History')).toContainText('A made-up sample');
});

test("people's and agents' text stays text", async ({ dashboard: page, addProject, slipway }) => {
  const project = await addProject();
  const html = '<img src=x onerror=alert(1)><script>alert(2)</script>';
  const markdown = `${html}\n\n![tracker](${slipway.url}/tracker.png) [trap](javascript:alert(3)) [docs](${slipway.url}/docs)`;
  const tracked: string[] = [];
  page.on('request', (request) => /tracker|\/x$/.test(request.url()) && tracked.push(request.url()));
  const command = `echo '${html}' | tee '<img src=x>.html'`;
  await visit(page, `/tickets/${await project.file({ title: html, body: markdown, command })}`);
  await expectState(page, 'In review');

  const main = page.getByRole('main');
  const expectOnlyText = async () => {
    await expect(main).toContainText(html);
    await expect(main.locator('img, script, [href^="javascript" i]')).toHaveCount(0);
  };
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(html);
  await expect(region(page, 'Transcript').getByRole('link')).toHaveText(['[image: tracker]', 'docs']);
  await expect(region(page, 'Transcript').locator('[data-source=agent]')).toHaveText(html);
  await expectOnlyText();
  await page.getByRole('link', { name: 'Changes' }).click();
  await expect(region(page, 'Diff')).toContainText('<img src=x>.html');
  await expectOnlyText();
  await page.getByRole('link', { name: 'Board' }).click();
  await expect(region(page, 'In review')).toContainText(html);
  await expectOnlyText();
  expect(tracked).toEqual([]);
});
