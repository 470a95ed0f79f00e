import { expect } from '@playwright/test';
import { git } from '@slipway/testkit/repositories';
import { button, expectAccessible, expectState, REFUSED, region, test, visit } from './fixtures.ts';

test('a campaign is created, and its graph follows its tickets', async ({
  dashboard: page,
  slipway,
  addProject,
  expectedErrors,
}) => {
  expectedErrors.push(REFUSED);
  const project = await addProject({ settings: { agent: { command: 'echo second > notes.txt' } } });
  await visit(page, '/campaigns');
  await button(page, 'New campaign').click();
  await page.getByLabel('Title').fill('New checkout');
  await page.getByLabel('Project').selectOption(project.name);
  await button(page, 'Create campaign').click();
  await expect(page.getByRole('heading', { level: 1 })).toHaveText('New checkout');

  const campaign = 'new-checkout';
  const first = await project.file({ title: 'Add the schema', campaign, command: 'echo first > notes.txt' });
  const dropped = await project.file({ title: 'Try a library', campaign, backlog: true });
  await button(page, 'Add ticket').click();
  await page.getByLabel('Title').fill('Build the form');
  await page.getByLabel('Blocked by').fill(`${first}, ${dropped}`);
  await page.getByRole('button', { name: 'Create ticket' }).click();
  const stage = (number: number) => page.getByRole('list', { name: `Stage ${number}` });
  await expect(stage(1)).toContainText('In review');
  await expect(stage(2)).toContainText(`Waiting for ${first} and ${dropped} to merge.`);
  await expect(region(page, 'Progress')).toContainText('0 of 3 merged, 1 in review, 2 to do');
  await expectAccessible(page);

  await stage(2).getByRole('link').click();
  const second = (await page.waitForURL(/tickets/).then(() => page.url())).split('/').at(-1) ?? '';
  await page.getByLabel('Keys of blockers').fill(second);
  await button(page, 'Add blocker').click();
  await expect(region(page, 'Blocked by').getByRole('alert')).toContainText(`${second} → ${second}`);
  await slipway.api('POST /tickets/:key/decline', { params: { key: dropped } });
  await expectState(page, 'Needs you');
  await button(page, 'Declare paths').click();
  await page.getByLabel('What it will change').fill('notes.txt');
  await button(page, 'Save paths').click();
  await button(page, `Remove the blocker ${first}`).first().click();
  await button(page, `Go on without ${dropped}`).first().click();
  await expect(page.getByText(`It overlaps with ${first} in notes.txt.`)).toBeVisible();
  await button(page, 'Run anyway').click();
  await expect(region(page, 'Forecast conflicts')).toContainText(new RegExp(`${first}.*notes.txt line 1`));
  await expectAccessible(page);

  const { head } = await slipway.waitFor(first);
  await git(project.remote, 'update-ref', `refs/heads/slipway/campaign/${campaign}`, head ?? '');
  await slipway.api('POST /tickets/:key/decline', { params: { key: second } });
  await slipway.api('POST /sweeps', { body: { dryRun: true } });
  await visit(page, '/campaigns');
  await expect(page.getByRole('link', { name: /New checkout/ })).toContainText('1 of 1 merged, 2 dropped');
});
