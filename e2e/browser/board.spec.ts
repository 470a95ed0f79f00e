import { expect, type Page } from '@playwright/test';
import { button, expectAccessible, expectState, REFUSED, region, test, visit } from './fixtures.ts';

const card = (page: Page, title: string) => page.getByRole('listitem').filter({ hasText: title });

test('tickets are assigned by drag, say what they do and why they wait, and move on by themselves', async ({
  dashboard: page,
  addProject,
  slipway,
}) => {
  const project = await addProject({ settings: { checks: ['test -f done.txt'] } });
  const key = await project.file({
    title: 'Takes the slot',
    command: 'echo Counting crates; sleep 600',
    backlog: true,
  });
  await project.file({ title: 'Waits its turn', command: 'touch done.txt', backlog: true });
  await visit(page, `/?project=${project.name}`);

  await card(page, 'Takes the slot').dragTo(region(page, 'Queued'), { targetPosition: { x: 50, y: 100 }, steps: 5 });
  await expect(region(page, 'Working')).toContainText(/Takes the slot.*Counting crates.*Command.*local/);

  await card(page, 'Waits its turn').hover();
  await page.mouse.down();
  await page.mouse.move(640, 400, { steps: 5 });
  const runner = page.getByRole('list', { name: 'Drop to assign' }).getByRole('listitem').filter({ hasText: 'local' });
  await runner.hover();
  await runner.hover();
  await page.mouse.up();
  await expect(region(page, 'Queued')).toContainText(/Waits its turn.*slot is busy.*local/);
  await expect(page.getByRole('link', { name: '1 of 1 slot busy' })).toBeVisible();
  await expectAccessible(page);

  await slipway.api('POST /tickets/:key/cancel', { params: { key } });
  await expect(region(page, 'In review')).toContainText(/Waits its turn.*1\/1/);
  await expect(region(page, 'Done')).toContainText('Takes the slot');
  await expect(region(page, 'Queued').getByRole('listitem')).toHaveCount(0);
});

test('a pasted list is filed, searched, and changed in bulk', async ({
  dashboard: page,
  addProject,
  expectedErrors,
}) => {
  expectedErrors.push(REFUSED);
  const project = await addProject();
  await page.context().grantPermissions(['clipboard-write']);
  await visit(page, `/?project=${project.name}`);
  await expect(page.getByRole('main')).toContainText('No ticket matches');

  const ideas = Array.from({ length: 20 }, (_, index) => `- [ ] Idea ${index}`);
  const tooLong = `- ${'x'.repeat(1001)}`;
  await page.evaluate(
    (text) => navigator.clipboard.writeText(text),
    [...ideas, tooLong, '- Paint the mast'].join('\n'),
  );
  await page.keyboard.press('c');
  await page.getByLabel('Title').press('ControlOrMeta+v');
  await page.getByLabel('Agent').selectOption('Shell command');
  await page.getByLabel('Command', { exact: true }).fill('touch painted');
  await page.getByLabel('Keep in the backlog').check();
  await button(page, 'Create 22 tickets').click();
  await expect(page.getByRole('alert')).toContainText('title');
  const list = page.getByRole('textbox', { name: 'Tickets', exact: true });
  await expect(list).toHaveValue(`${tooLong}\n- Paint the mast`);
  await list.fill('- Paint the hull\n- Paint the mast');
  await button(page, 'Create 2 tickets').click();

  const backlog = region(page, 'Backlog');
  await expect(backlog.getByRole('heading')).toHaveText('Backlog22');
  await expect(backlog.getByRole('listitem')).toHaveCount(20);
  await button(page, 'Show more').click();
  await expect(backlog.getByRole('listitem')).toHaveCount(22);

  await page.keyboard.press('/');
  await page.keyboard.type('the paint');
  await expect(page).toHaveURL(/q=the\+paint/);
  await button(page, 'Show as a list').click();
  await page.reload();
  await expect(backlog.getByRole('listitem')).toHaveText([/Paint the mast/, /Paint the hull/]);

  await page.keyboard.type('jxjxa');
  await expect(page.getByRole('dialog', { name: 'Assign 2 tickets' })).toContainText('Any free slot');
  await page.keyboard.press('Enter');
  await expect(region(page, 'In review').getByRole('listitem')).toHaveCount(2);

  await button(page, 'Select the 2 shown in In review').click();
  await button(page, 'Assign').click();
  await page.getByRole('dialog').getByRole('option', { name: 'local' }).click();
  await expect(page.getByRole('alert')).toContainText('its state is in_review');
  await expectAccessible(page);
  await button(page, 'Decline…').click();
  await button(page, 'Decline 2 tickets').click();
  await expect(region(page, 'Done').getByRole('listitem')).toHaveCount(2);
});

test('a ticket is filed, found, started and declined from the keyboard', async ({ dashboard: page, addProject }) => {
  const project = await addProject();
  await page.emulateMedia({ colorScheme: 'dark' });
  await visit(page, `/?project=${project.name}`);
  await expect(page.getByLabel('Search tickets')).toBeVisible();
  await page.keyboard.press('c');
  await expect(page.getByLabel('Title')).toBeFocused();
  await page.keyboard.type('Count the cargo');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('c');
  await expect(page.getByLabel('Title')).toHaveValue('Count the cargo');
  // A busy page gets the next key before the dialog's `close` event.
  await page.getByRole('dialog').evaluate(async (dialog: HTMLDialogElement) => {
    const closed = new Promise((resolve) => dialog.addEventListener('close', resolve));
    dialog.requestClose();
    await Promise.resolve();
    dispatchEvent(new KeyboardEvent('keydown', { key: 'c', code: 'KeyC' }));
    await closed;
  });
  await expect(page.getByLabel('Title')).toHaveValue('Count the cargo');

  await page.getByLabel('Agent').selectOption('Shell command');
  await page.getByLabel('Command', { exact: true }).fill('echo 3 > cargo.txt');
  await page.getByLabel('Priority', { exact: true }).selectOption('Urgent');
  await page.getByLabel('Keep in the backlog').check();
  await expectAccessible(page);
  await page.keyboard.press('ControlOrMeta+Enter');
  await expectState(page, 'Backlog');
  await expect(region(page, 'Details')).toContainText('Urgent');

  await page.goBack();
  await expect(page.getByRole('link', { name: 'Count the cargo' })).toBeVisible();
  await page.keyboard.press('j');
  await page.keyboard.press('Enter');
  await button(page, 'Start').press('Enter');
  await expectState(page, 'In review');

  // On its own, the second key would open the form for a new ticket.
  await page.keyboard.type('gc');
  await expect(page).toHaveTitle('Campaigns · Slipway');
  await expect(page.getByRole('dialog')).toBeHidden();
  const choose = async (words: string, expected: RegExp) => {
    await page.keyboard.press('ControlOrMeta+k');
    await page.keyboard.type(words);
    await expect(page.getByRole('dialog').getByRole('option', { selected: true })).toHaveText(expected);
    await page.keyboard.press('Enter');
  };
  await choose('cargo count', /Count the cargo/);
  await expectState(page, 'In review');
  await choose('decline', /^Decline/);
  await button(page, 'Decline ticket').press('Enter');
  await expectState(page, 'Declined');
});
