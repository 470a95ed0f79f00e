import { expect } from '@playwright/test';
import { button, expectAccessible, expectState, region, test, visit } from './fixtures.ts';

const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==';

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
  await expect(page.getByRole('list', { name: 'Parts of the start' })).toContainText(/\d ms/);

  await page.getByLabel('Reply').fill('Make it two');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(transcript).toContainText('Make it two');
  await button(page, 'Cancel').click();
  await expectState(page, 'Cancelled');
  await page.getByRole('link', { name: 'Changes' }).click();
  await button(page, 'Retry').click();
  await expectState(page, 'In review');
  await expect(region(page, 'Diff')).toContainText(/-export const stock = 1;.*\+export const stock = 2;/);
  await page.keyboard.press('1');
  await expect(region(page, 'History')).toContainText(/Backlog.*Working.*Cancelled.*In review/);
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

test('a batch is reviewed by key, and line comments become a follow-up run', async ({
  dashboard: page,
  addProject,
  slipway,
}) => {
  const project = await addProject({ files: { 'src/cart/tax.js': 'const rate = 1;\n' } });
  const picture = `echo ${PIXEL} | base64 -d > "$SLIPWAY_EVIDENCE/cart.png"`;
  const command = `if grep -q 'Make it three'; then rate=3; else rate=2; fi
    echo "const rate = $rate;" > src/cart/tax.js; ${picture}; echo "The rate is $rate."`;
  const [older, newer] = [
    await project.file({ title: 'Raise the rate', command }),
    await project.file({ title: 'Add a note', command: 'touch note' }),
  ];
  await slipway.waitFor(newer);
  await visit(page, `/tickets/${newer}?project=${project.name}&tab=changes`);
  await expect(button(page, 'Next in In review')).toBeEnabled();
  await page.keyboard.press('n');
  await expect(page).toHaveURL(new RegExp(`/tickets/${older}\\?.*tab=changes`));
  await expect(region(page, 'Transcript')).toContainText('The rate is 2.');
  await expect(page.getByRole('navigation', { name: 'Changed files' }).getByRole('button')).toHaveText([
    'src/cart',
    /^tax.js/,
  ]);

  await button(page, 'Comment on line 1').click();
  await page.keyboard.type('Make it three');
  await page.reload();
  await expect(page.getByLabel('Comment on src/cart/tax.js, line 1', { exact: true })).toHaveValue('Make it three');
  await expectAccessible(page);
  await button(page, 'Send 1 comment').click();
  await button(page, 'Start a follow-up run').click();
  await expect(region(page, 'Diff')).toContainText(/Answered.*Make it three.*\+const rate = 3;/);
  await expectState(page, 'In review');

  await page.getByRole('link', { name: 'Evidence' }).click();
  await expect(region(page, 'Walkthrough')).toContainText('The rate is 2.');
  await expect(region(page, 'Screenshots').locator('img')).toHaveJSProperty('naturalWidth', 1);
  await expect(button(page, 'Next in In review')).toBeDisabled();
  await page.keyboard.press('p');
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Add a note');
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
  await page.getByRole('link', { name: 'Board', exact: true }).click();
  await expect(region(page, 'In review')).toContainText(html);
  await expectOnlyText();
  expect(tracked).toEqual([]);
});
