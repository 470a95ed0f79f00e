import { expect } from '@playwright/test';
import { button, expectAccessible, expectState, region, test, visit } from './fixtures.ts';

test('a ticket waits for a slot, says why, and moves on by itself', async ({
  dashboard: page,
  addProject,
  slipway,
}) => {
  const project = await addProject({ settings: { checks: ['test -f done.txt'] } });
  await visit(page, `/?project=${project.name}`);
  await expect(page.getByRole('link', { name: '0 of 1 slot busy' })).toBeVisible();

  const key = await project.file({ title: 'Takes the slot', command: 'sleep 600' });
  await expect(region(page, 'Working')).toContainText(/Takes the slot.*Agent/);
  await project.file({ title: 'Waits its turn', command: 'touch done.txt' });
  await expect(region(page, 'Queued')).toContainText(/Waits its turn.*slot/);
  await expectAccessible(page);

  await page.getByRole('link', { name: '1 of 1 slot busy' }).click();
  await expect(page.getByRole('list', { name: 'Slots' })).toContainText('Takes the slot');
  await expectAccessible(page);
  await slipway.api('POST /tickets/:key/cancel', { params: { key } });
  await expect(page.getByRole('list', { name: 'Slots' })).toContainText('Free');
  await expect(page.getByRole('main')).toContainText(/Median start[\d.]+ m?s/);

  await page.goBack();
  await expect(region(page, 'In review')).toContainText(/Waits its turn.*1\/1/);
  await expect(region(page, 'Done')).toContainText('Takes the slot');
  await expect(region(page, 'Queued').getByRole('listitem')).toHaveCount(0);
});

test('columns page, and the project filter lives in the address', async ({ dashboard: page, addProject }) => {
  const [busy, quiet] = [await addProject(), await addProject()];
  await quiet.file({ title: 'In another project', backlog: true });
  await page.getByLabel('Project filter').selectOption(busy.name);
  await expect(page).toHaveURL(new RegExp(`\\?project=${busy.name}$`));
  await Promise.all(Array.from({ length: 25 }, (_, index) => busy.file({ title: `Idea ${index}`, backlog: true })));

  const cards = region(page, 'Backlog').getByRole('listitem');
  await expect(cards).toHaveCount(20);
  await button(page, 'Show more').click();
  await expect(cards).toHaveCount(25);
  await visit(page, `/?project=${quiet.name}`);
  await expect(cards).toHaveText([/In another project/]);
});

test('a ticket is filed, found, started and declined from the keyboard', async ({ dashboard: page, addProject }) => {
  const project = await addProject();
  await page.emulateMedia({ colorScheme: 'dark' });
  await visit(page, `/?project=${project.name}`);
  await expect(region(page, 'Backlog')).toBeVisible();
  await page.keyboard.press('c');
  await page.keyboard.type('Count the cargo');
  await page.keyboard.press('Escape');
  await expect(page.getByRole('dialog')).toBeHidden();
  await page.keyboard.press('c');
  await expect(page.getByLabel('Title')).toHaveValue('Count the cargo');

  await page.getByLabel('Agent').selectOption('Shell command');
  await page.getByLabel('Command', { exact: true }).fill('echo 3 > cargo.txt');
  await page.getByLabel('Priority').selectOption('Urgent');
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

  await page.keyboard.type('gr');
  await expect(page).toHaveTitle('Runners · Slipway');
  await page.keyboard.press('ControlOrMeta+k');
  await page.getByRole('combobox').fill('the cargo');
  await expect(page.getByRole('option', { selected: true })).toContainText('Count the cargo');
  await page.keyboard.press('Enter');
  await button(page, 'Decline').press('Enter');
  await button(page, 'Decline ticket').press('Enter');
  await expectState(page, 'Declined');
  await expectAccessible(page);
});
