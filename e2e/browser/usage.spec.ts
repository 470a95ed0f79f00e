import { expect } from '@playwright/test';
import { button, expectAccessible, region, test, visit } from './fixtures.ts';

test("an admin sets a person's budget, and removes it", async ({ dashboard: page }) => {
  await visit(page, '/settings/usage');
  const row = region(page, 'People').getByRole('row', { name: /admin/ });
  await page.getByLabel('Person').selectOption('admin');
  await page.getByLabel('Dollars a month').fill('125.5');
  await button(page, 'Set budget').click();
  await expect(row).toContainText('$125.50');
  await expectAccessible(page);

  await page.reload();
  await expect(page.getByLabel('Dollars a month')).toHaveValue('125.5');
  await page.getByLabel('Dollars a month').clear();
  await button(page, 'Set budget').click();
  await expect(region(page, 'People')).not.toContainText('$125.50');
});
