import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { expect, type Locator, type Page } from '@playwright/test';
import type { Import } from '@slipway/contract/api/imports';
import type { Destination, Notification } from '@slipway/contract/api/notifications';
import { serveOnLoopback } from '@slipway/testkit/loopback';
import { git } from '@slipway/testkit/repositories';
import { button, expectAccessible, REFUSED, region, test, visit } from './fixtures.ts';

const list = (page: Page, name: string): Locator => page.getByRole('list', { name, exact: true });
const goTo = (page: Page, name: string) =>
  page.getByRole('navigation').getByRole('link', { name, exact: true }).click();

async function downloadWith(page: Page, control: Locator): Promise<string> {
  const [download] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return readFile(await download.path(), 'utf8');
}

test('a file is previewed, imported and exported', async ({ dashboard: page, addProject, slipway }) => {
  const { name } = await addProject();
  const sheet =
    'Sprint 5\nKey;Title;Status\nENG-1;<img src=x> Café;Todo\nENG-2;=Sum it;Todo\nENG-3;Old;Done\nENG-4;;Todo\n';
  await visit(page, `/settings/import?project=${name}`);
  await page
    .getByLabel('File', { exact: true })
    .setInputFiles({ name: 'sheet.csv', mimeType: 'text/csv', buffer: Buffer.from(sheet, 'latin1') });
  await expect(page.getByRole('alert')).toContainText('sheet.csv is not utf-8 text');
  await page.getByLabel('Encoding').selectOption('windows-1252');
  await expect(list(page, 'Unclear')).toContainText(/Row 6.*"Title" is empty/);
  await button(page, 'To file 2').click();
  await expect(list(page, 'To file')).toContainText('<img src=x> Café');
  await expectAccessible(page);
  await button(page, `File 2 tickets in ${name}`).click();
  await expect(page.getByRole('main')).toContainText(`Filed 2 tickets in the backlog of ${name}.`);

  const exported = await downloadWith(page, button(page, 'Export'));
  expect(exported).toContain(`"'=Sum it"`);
  const input = `${exported}"","ENG-5","New"`;
  const { stdout } = await slipway.cliWith(
    { input },
    'ticket',
    'import',
    '-',
    '--project',
    name,
    '--dry-run',
    '--json',
  );
  expect(JSON.parse(stdout) as Import).toMatchObject({
    tickets: [{ externalKey: 'ENG-5', title: 'New', body: '', labels: [] }],
    skipped: [{ row: 2, reason: expect.stringContaining('already here') }, { row: 3 }],
  });
});

test("a run's work is followed from its slot to a sweep", async ({
  dashboard: page,
  addProject,
  slipway,
  expectedErrors,
}) => {
  expectedErrors.push(REFUSED);
  const project = await addProject();
  const dialog = page.getByRole('dialog');
  let key = '';

  await test.step('Fleet', async () => {
    await visit(page, '/fleet?runner=local');
    const local = region(page, 'local');
    await button(page, 'Add a runner').click();
    await expect(dialog).toContainText('slipway runner join');
    await page.keyboard.press('Escape');
    await local.getByRole('button', { name: 'Pause' }).click();
    await expect(local).toContainText('Paused');
    const command = 'echo idea > notes.txt; echo x > Jenkinsfile; echo written; sleep 600';
    key = await project.file({ title: 'Half done', command });
    await local.getByRole('button', { name: 'Resume' }).click();
    await expect(local.getByRole('list', { name: 'Slots' })).toContainText(/Half done.*Agent/);
    await expect(local).toContainText(/Strong sandbox.*fetch[\d.]+ m?s.*Copy fallback/);
    await expect(local.getByRole('link', { name: /Half done, .*running/ })).toBeAttached();
    await expect(page.getByRole('slider', { name: 'Busy slots over time' })).toBeVisible();
    await expectAccessible(page);
    await expect.poll(async () => JSON.stringify(await slipway.transcript(key))).toMatch(/"text":"written/);
    await slipway.api('POST /tickets/:key/cancel', { params: { key } });
    await expect(local.getByRole('list', { name: 'Slots' })).toContainText('Free');
  });

  await test.step('Worktrees', async () => {
    await goTo(page, 'Worktrees');
    await page.getByLabel('Find a worktree').fill(project.name);
    const open = () => list(page, 'Worktrees').getByRole('button', { name: 'Half done' }).click();
    await expect(list(page, 'Worktrees')).toContainText('Untracked files');
    await open();
    await expect(region(page, 'What would be lost')).toContainText(/2 untracked files.*Jenkinsfile.*notes\.txt/);
    await button(page, 'Keep it…').click();
    await page.getByLabel('Why it should stay').fill('For the demo');
    await page.keyboard.press('Enter');
    await expect(dialog).toContainText('Held by admin: For the demo');
    await button(page, 'Release the hold').click();
    await button(page, 'Get patches').click();
    expect(await downloadWith(page, list(page, 'Patches').getByRole('button'))).toContain('+idea');
    await button(page, 'Discard…').click();
    await expectAccessible(page);
    await button(page, 'Discard and remove').click();

    await button(page, 'Removed 1').click();
    await expect(list(page, 'Removed worktrees')).toContainText('Discarded: untracked files');
    await button(page, `Restore ${key}`).click();
    await button(page, 'All 1').click();
    await open();
  });

  await test.step('Rescue', async () => {
    await button(page, 'Push to a rescue branch').click();
    await expect(dialog.getByRole('alert')).toContainText('Jenkinsfile');
    await page.getByLabel('Why it is safe to push').fill('It is a draft');
    await button(page, 'Approve and push').click();
    const branch = await dialog.getByText(/^slipway\/rescue\//).innerText();
    expect(await git(project.remote, 'show', `${branch}:notes.txt`)).toBe('idea');
    await expect(dialog).toContainText('Nothing would be lost');
    await page.keyboard.press('Escape');
  });

  await test.step('Sweeps', async () => {
    await goTo(page, 'Sweeps');
    await button(page, 'Preview a sweep').click();
    await expect(dialog.getByRole('list', { name: 'Would stay' })).toBeVisible();
    await dialog.getByLabel('Worktrees whose ticket ended').selectOption('0s');
    await expect(dialog.getByRole('list', { name: 'Would go' })).toBeVisible();
    await button(page, 'Sweep now').click();
    await button(page, 'Done').click();
    await list(page, 'Past sweeps')
      .getByRole('button', { name: /freeing/ })
      .first()
      .click();
    const history = region(page, 'History');
    for (const more of (await history.getByRole('button', { name: 'Show more' }).all()).slice(0, 1)) await more.click();
    await expect(history.getByRole('list', { name: 'Went' })).toContainText(key);
    await expect(page.getByRole('slider', { name: 'Disk use over time' })).toBeVisible();
    await expectAccessible(page);
  });
});

test('a webhook is added, tested, and hears of a failure', async ({
  dashboard: page,
  addProject,
  slipway,
  expectedErrors,
}) => {
  expectedErrors.push(REFUSED);
  const bodies: string[] = [];
  const receiver = await serveOnLoopback(async (request, response) => {
    bodies.push(await text(request));
    response.end();
  });
  const project = await addProject();
  await visit(page, '/settings/notifications');
  await button(page, 'Add a destination').click();
  await button(page, 'Webhook').click();
  await page.getByLabel('Name', { exact: true }).fill('status-page');
  await page.getByLabel('Address').fill(receiver.url.replace('127.0.0.1', 'localhost'));
  await button(page, 'Add').click();
  await expect(page.getByRole('alert')).toContainText('Use https');
  await page.getByLabel('Address').fill(receiver.url);
  await button(page, 'Add').click();
  await expect(page.getByLabel('Signing secret')).toHaveValue(/^whsec_/);
  await button(page, 'Done').click();
  await button(page, 'Send a test').click();
  await expect(region(page, 'status-page')).toContainText('took the test message');

  await button(page, 'Log').click();
  const key = await project.file({ title: 'Breaks', command: 'exit 1' });
  await expect(list(page, 'Notifications')).toContainText(`Sent${key}Failed`);
  expect(bodies.at(-1)).toContain('"type":"ticket.failed"');
  await expectAccessible(page);
  expect(await slipway.json<Notification[]>('notify', 'log', 'status-page')).toMatchObject([
    { ticket: key },
    { event: 'test' },
  ]);
  await slipway.json<Destination>('notify', 'remove', 'status-page');
  await expect(page.getByRole('main')).toContainText('Nobody is told yet');
  await receiver.close();
});
