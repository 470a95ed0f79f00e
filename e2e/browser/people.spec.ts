import { expect, type Page } from '@playwright/test';
import { button, expectAccessible, REFUSED, test, visit } from './fixtures.ts';

const PASSWORD = 'correct horse battery';

async function signIn(page: Page, password: string) {
  await page.getByLabel('Email').fill('vera@example.com');
  await page.getByLabel('Password').fill(password);
  await button(page, 'Sign in').click();
}

test('a viewer joins, has no controls, and is signed out when disabled', async ({
  dashboard: page,
  addProject,
  slipway,
  sessionCookies,
  expectedErrors,
}) => {
  expectedErrors.push(REFUSED);
  const key = await (await addProject()).file({ title: 'Later', command: 'true', backlog: true });
  await visit(page, '/settings');
  await page.getByRole('link', { name: 'People' }).click();
  await page.getByLabel('Email').fill('vera@example.com');
  await page.getByLabel('Role', { exact: true }).selectOption('viewer');
  await button(page, 'Invite').click();
  const link = await page.getByLabel('Invitation link').inputValue();
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Audit log' }).click();
  await expect(page.getByRole('listitem').first()).toContainText(/admin invited someone.*vera@example.com/);

  await page.context().clearCookies();
  await page.goto(link);
  await page.getByLabel('New password').fill(PASSWORD);
  await button(page, 'Join').click();
  await button(page, 'Sign out').click();
  await visit(page, `/tickets/${key}`);
  await signIn(page, 'not the password');
  await expect(page.getByRole('alert')).toContainText('is wrong');
  await signIn(page, PASSWORD);
  await expect(page.getByRole('heading', { name: 'Later' })).toBeVisible();
  await expect(page.getByRole('button', { name: /^(Start|Cancel|Decline|New ticket)/ })).toHaveCount(0);
  await expect(page.getByRole('textbox')).toHaveCount(0);

  await slipway.api('PATCH /people/:name', { params: { name: 'vera' }, body: { role: 'member' } });
  await expect(button(page, 'Start')).toBeVisible();
  await slipway.api('PATCH /people/:name', { params: { name: 'vera' }, body: { disabled: true } });
  await expect(page.getByRole('heading', { name: 'Sign in to Slipway' })).toBeVisible();

  await page.context().addCookies(sessionCookies);
  await visit(page, '/settings/people');
  await button(page, 'Enable').click();
  await page.getByLabel('Role of vera').selectOption('viewer');
  await button(page, 'Change role').click();
  await expect(page.getByLabel('Role of vera')).toHaveValue('viewer');
  await button(page, 'Disable').click();
  await button(page, 'Disable person').click();
  await expect(page.getByRole('listitem', { name: 'vera', exact: true })).toContainText('Disabled');
});
