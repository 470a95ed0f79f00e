import { expect } from '@playwright/test';
import { createRemote } from '@slipway/testkit/repositories';
import { button, expectAccessible, REFUSED, region, test, visit } from './fixtures.ts';

test('a wrong address says why and keeps the form', async ({ dashboard: page, addProject, expectedErrors }) => {
  expectedErrors.push(REFUSED);
  await addProject();
  const { remote } = await createRemote();
  await visit(page, '/settings/projects');
  await button(page, 'New project').click();
  const source = page.getByLabel('Repository', { exact: true });
  await source.fill(`file://${remote}-typo`);
  await page.getByText('Name, target branch, code host and token').click();
  await page.getByLabel('Name', { exact: true }).fill('second-try');
  await button(page, 'Add project').click();

  await expect(page.getByRole('alert')).toContainText(`${remote}-typo`);
  await expect(page.getByRole('alert').getByRole('paragraph')).toHaveCount(2);
  await expect(source).toHaveValue(`file://${remote}-typo`);
  await expectAccessible(page);

  await source.fill(`file://${remote}`);
  await button(page, 'Add project').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('second-try');

  await page.getByRole('link', { name: 'Fleet' }).click();
  await button(page, 'Add a runner').click();
  const invitation = page.waitForRequest((request) => request.postData() === '{"projects":["second-try"]}');
  await page.getByLabel('second-try').check();
  expect((await (await invitation).response())?.status()).toBe(201);
  await expect(page.getByRole('dialog')).toContainText('slipway runner join');

  await page.goBack();
  await button(page, 'Remove project').click();
  await button(page, 'Remove second-try').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('Projects');
  await expect(page.getByRole('link', { name: /second-try/ })).toHaveCount(0);
});

test('settings, token and secrets are edited on the project page', async ({ dashboard: page, addProject }) => {
  const { name } = await addProject({ files: { '.slipway.yml': 'retention: 12h\n' } });
  await visit(page, `/settings/projects/${name}`);
  await expect(page.getByRole('row', { name: 'retention 12h .slipway.yml' })).toBeVisible();

  const editor = page.getByLabel('Settings as YAML');
  await editor.fill('checks: [npm test]\nlimts: { usd: 2 }');
  await button(page, 'Save settings').click();
  await expect(page.getByRole('alert')).toContainText('line 2: limts');
  await editor.fill((await editor.inputValue()).replace('limts', 'limits'));
  await button(page, 'Save settings').click();
  await expect(page.getByRole('row', { name: 'limits.usd 2 Project' })).toBeVisible();
  await expect(page.getByRole('row', { name: 'limits.minutes 60 Default' })).toBeVisible();

  await page.getByLabel('Token').fill('a-fake-token');
  await button(page, 'Save connection').click();
  await button(page, 'Remove token').click();
  await expect(button(page, 'Remove token')).toBeHidden();

  await page.getByLabel('Variable').fill('NPM_TOKEN');
  await page.getByLabel('Value').fill('a-fake-secret');
  await button(page, 'Save secret').click();
  await expect(region(page, 'Secrets').getByRole('listitem')).toContainText('NPM_TOKEN');
  await expect(page.getByLabel('Value')).toBeEmpty();
  await expectAccessible(page);
  await button(page, 'Remove NPM_TOKEN').click();
  await button(page, 'Remove secret').click();
  await expect(region(page, 'Secrets').getByRole('listitem')).toHaveCount(0);
});
