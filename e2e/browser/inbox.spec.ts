import { expect } from '@playwright/test';
import { git } from '@slipway/testkit/repositories';
import { button, expectAccessible, test, visit } from './fixtures.ts';

test('a question, a plan, a protected change and a failure are each answered in place', async ({
  dashboard: page,
  addProject,
  slipway,
}) => {
  const project = await addProject();
  // Headless Chromium has nowhere to show a notification, so the page's are recorded.
  const notified: string[] = [];
  await page.exposeFunction('recordNotification', (title: string) => notified.push(title));
  await page.addInitScript(`window.Notification = class {
    static permission = 'default';
    static requestPermission = async () => (Notification.permission = 'granted');
    static isRefused = true;
    constructor(title) {
      if (Notification.isRefused) throw new TypeError('Illegal constructor');
      recordNotification(title);
    }
  }`);
  const failure = await project.file({
    title: 'Flaky',
    command: 'if [ -e once ]; then true; else touch once; exit 3; fi',
  });
  await slipway.waitFor(failure);
  await visit(page, '/inbox');
  await button(page, 'Notify me').click();
  await expect(page.getByRole('alert')).toContainText('This browser shows no notifications');
  await page.evaluate('Notification.isRefused = false');
  const watching = page.waitForResponse(/limit=200/);
  await button(page, 'Notify me').click();
  await watching;
  await expect.poll(() => notified.splice(0)).toEqual(['Slipway will notify you']);

  const question = await project.file({ title: 'Paint', command: 'grep -q teal && touch teal || echo Which colour?' });
  const planning = 'if grep -q "Add two files"; then touch one two; else echo Add one file; fi';
  const plan = await project.file({ title: 'Add files', command: planning, plan: true });
  const workflow = 'mkdir -p .github/workflows && echo "on: push" > .github/workflows/ci.yml';
  const change = await project.file({ title: 'Add CI', command: workflow });
  const item = (key: string) => page.getByRole('listitem', { name: key, exact: true });

  await expect(item(change)).toContainText(/Protected change.*\.github\/workflows\/ci\.yml/);
  await expect(item(plan)).toContainText(/Plan to approve.*Add one file/);
  await expect(item(question)).toContainText(/Question.*Which colour\?/);
  await expect(item(failure)).toContainText(/Failed.*3/);
  await expect(page.getByRole('link', { name: /^Needs you \d+$/ })).toBeVisible();
  await expect
    .poll(() => notified.toSorted())
    .toEqual([`${question} needs you: Paint`, `${plan} needs you: Add files`, `${change} needs you: Add CI`]);
  expect(await git(project.remote, 'branch', '--list', 'slipway/*')).toBe('');
  await expectAccessible(page);

  await item(question).getByLabel('Reply').fill('Make it teal');
  await item(question).getByRole('button', { name: 'Send' }).click();
  await item(plan).getByRole('button', { name: 'Edit plan' }).click();
  await item(plan).getByLabel('Plan').fill('Add two files');
  await item(plan).getByRole('button', { name: 'Approve my version' }).click();
  await item(change).getByRole('button', { name: 'Approve and push' }).click();
  await item(failure).getByRole('button', { name: 'Retry' }).click();

  for (const key of [question, plan, change, failure]) {
    await expect(item(key)).toBeHidden();
    expect(await slipway.waitFor(key)).toMatchObject({ state: 'in_review' });
  }
  const { branch } = await slipway.waitFor(plan);
  expect(await git(project.remote, 'diff', '--name-only', 'main', branch)).toBe('one\ntwo');
});

test('work that holds a worktree past its time is shown, and can be discarded', async ({
  dashboard: page,
  addProject,
  slipway,
}) => {
  const project = await addProject({ settings: { retention: '0s' } });
  const key = await project.file({ title: 'Take notes', command: 'echo draft > notes.txt; exit 1' });
  await slipway.waitFor(key);
  await slipway.api('POST /tickets/:key/decline', { params: { key } });
  await slipway.api('POST /sweeps', { body: {} });
  await visit(page, '/inbox');

  const item = page.getByRole('list', { name: 'Held worktrees' }).getByRole('listitem', { name: key, exact: true });
  const waiting = page.getByRole('list', { name: /^(Tickets|Held worktrees)$/ }).locator('> li');
  await expect(item).toBeVisible();
  await expect(async () => {
    const name = `Needs you ${await waiting.count()}`;
    expect(await page.getByRole('link', { name, exact: true }).count()).toBe(1);
  }).toPass();
  await item.getByRole('button', { name: 'Show what would be lost' }).click();
  await expect(item).toContainText('notes.txt');
  await item.getByRole('button', { name: /^Discard/ }).click();
  await button(page, 'Discard and remove').click();
  await expect(item).toBeHidden();
});
