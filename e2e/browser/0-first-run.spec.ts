import { expect } from '@playwright/test';
import { git } from '@slipway/testkit/repositories';
import { bash, callTool, say, steps } from '@slipway/testkit/scripted-model';
import { button, expectAccessible, expectState, GITHUB_TOKEN, region, test } from './fixtures.ts';

const FILE = '/slipway/tree/greeting.js';

const script = steps([
  callTool('Read', { file_path: FILE }),
  callTool('Edit', { file_path: FILE, old_string: 'Helo', new_string: 'Hello' }),
  bash('git commit -am "Spell the greeting right"'),
  callTool('mcp__slipway__push_branch'),
  say('The greeting now says **Hello**.'),
]);

// This file's name sorts first, so the shared Slipway is still empty.
test('a first ticket becomes a draft pull request, through Claude Code in the sandbox', async ({
  page,
  slipway,
  github,
  model,
}) => {
  model.script = script;
  const repository = await github.createRepository('acme/shop', { 'greeting.js': "export const greeting = 'Helo';\n" });

  await page.goto(slipway.signInLink);
  await expect(region(page, 'Check the runner')).toContainText('Online');
  expect(page.url()).not.toContain('#');

  await page.getByLabel('Repository', { exact: true }).fill(repository.cloneUrl);
  await page.getByText('Name, target branch, code host and token').click();
  await page.getByLabel('Code host').selectOption('GitHub');
  await page.getByLabel('API URL').fill(github.apiUrl);
  await page.getByLabel('Token').fill(GITHUB_TOKEN);
  await expectAccessible(page);
  await button(page, 'Add project').click();

  await page.getByLabel('Title').fill('Fix the greeting');
  await page.getByLabel('Description').fill('It has a typo.');
  await button(page, 'Create ticket').click();

  await expectState(page, 'In review');
  expect(github.pullRequests).toMatchObject([{ draft: true, state: 'open' }]);
  await expect(page.getByRole('link', { name: 'Draft pull request #1' })).toHaveAttribute(
    'href',
    `${github.url}/acme/shop/pull/1`,
  );
  const branch = await git(repository.bare, 'branch', '--list', '--format=%(refname:short)', 'slipway/*');
  await expect(page.getByText(branch, { exact: true }).first()).toBeVisible();
  expect(await git(repository.bare, 'log', '--format=%s', `main..${branch}`)).toBe('Spell the greeting right');
  expect(await git(repository.bare, 'show', `${branch}:greeting.js`)).toContain('Hello');

  const transcript = region(page, 'Transcript');
  await expect(transcript.locator('strong')).toHaveText('Hello');
  await expect(transcript.getByRole('button', { name: /^push_branch.*succeeded$/ })).toBeVisible();
  await expect(transcript).not.toContainText('1 file changed');
  await transcript.getByRole('button', { name: /^Bash git commit/ }).click();
  await expect(transcript).toContainText('1 file changed');
  await transcript.getByRole('button', { name: /^Edit greeting.js \+1 −1/ }).click();
  await expect(transcript).toContainText('-Helo+Hello');
  await expect(page.getByRole('list', { name: 'Steps' })).toContainText(/prepare[\d.]+ m?s.*build[\d.]+ m?s.*publish/);
  await expectAccessible(page);

  await page.getByRole('link', { name: 'Board', exact: true }).click();
  await expect(region(page, 'In review').getByRole('link', { name: 'Pull request #1' })).toBeVisible();
});
