import { expect } from '@playwright/test';
import { postJiraIssue } from '@slipway/testkit/webhooks';
import { button, expectAccessible, region, test, visit } from './fixtures.ts';

test('a tracker is connected and tested, and a refused delivery is replayed', async ({
  dashboard: page,
  addProject,
}) => {
  const { name } = await addProject({ settings: { agent: { command: 'true' } } });
  await visit(page, '/settings/trackers');
  await button(page, 'Connect a tracker').click();
  await page.getByLabel('Project', { exact: true }).selectOption(name);
  await page.getByLabel('Tracker', { exact: true }).selectOption('Jira');
  await page.getByLabel('Project key').fill('OPS');
  await button(page, 'Connect and test').click();

  const card = region(page, `Jira for ${name}`);
  await expect(card).toContainText('nobody can start a ticket');
  const [url, secret] = [
    await card.getByText('/api/v1/webhooks/').innerText(),
    await card.getByLabel('Webhook secret').inputValue(),
  ];
  await card.getByRole('button', { name: 'Deliveries' }).click();

  await postJiraIssue(url, secret, 'ann', 'Disk is <b>full</b>');
  const log = card.getByRole('list', { name: 'Deliveries' });
  await expect(log).toContainText('ann, who is not trusted');
  await log.getByRole('button', { name: 'Payload' }).click();
  await expect(log.getByRole('textbox', { name: 'Payload' })).toHaveValue(/Disk is <b>full/);
  await expectAccessible(page);

  await card.getByRole('button', { name: 'Change' }).click();
  await page.getByLabel('Trusted people').fill('ann, bob');
  await button(page, 'Save and test').click();
  await expect(card.getByLabel('Webhook secret')).toBeHidden();
  await card.getByRole('button', { name: 'Deliveries' }).click();
  await log.getByRole('button', { name: 'Replay' }).click();
  await expect(log).toContainText('Started by ann');
  await log.getByRole('link').click();
  await expect(page.getByRole('link', { name: 'OPS-7' })).toHaveAttribute('href', 'https://jira.invalid/browse/OPS-7');
});
