import { randomBytes } from 'node:crypto';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { startGitServer } from './git-server.ts';
import { startGitHubFake } from './github-fake.ts';
import { commitFiles, git, temporaryFolder } from './repositories.ts';

const token = 'fake-github-token';
let github;
beforeAll(async () => void (github = await startGitHubFake({ token })));
afterAll(() => github.close());

async function api(route, body?, headers = {}, { apiUrl } = github) {
  const [method, path] = route.split(' ');
  const init = { method, body: JSON.stringify(body), headers: { authorization: `Bearer ${token}`, ...headers } };
  const response = await fetch(`${apiUrl}/repos/${path}`, init);
  return { status: response.status, headers: response.headers, text: await response.text() };
}

async function withBranches(name, ...branches) {
  const repository = await github.createRepository(name);
  await git(repository.checkout, 'switch', '--detach');
  await commitFiles(repository.checkout, { 'one.txt': '1' }, 'One');
  const head = await commitFiles(repository.checkout, { 'two.txt': '2' }, 'Two');
  await git(repository.checkout, 'push', 'origin', ...branches.map((branch) => `HEAD:refs/heads/${branch}`));
  await git(repository.checkout, 'switch', 'main');
  const open = (fields = {}) =>
    api(`POST ${name}/pulls`, { title: 'Work', head: branches[0], base: 'main', ...fields });
  return { ...repository, head, open };
}

test('git needs the token, takes large pushes, and can refuse them', async () => {
  const { cloneUrl, bare } = await github.createRepository('acme/git');
  const folder = await temporaryFolder();
  const as = (password) => cloneUrl.replace('//', `//x-access-token:${password}@`);
  await expect(git(folder, 'ls-remote', cloneUrl)).rejects.toThrow('could not read Username');
  await expect(git(folder, 'ls-remote', as('wrong'))).rejects.toThrow('Authentication failed');
  await expect(git(folder, 'ls-remote', as(token).replace('acme', 'nobody'))).rejects.toThrow('not found');
  await git(folder, 'clone', as(token), '.');
  const commit = await commitFiles(folder, { large: randomBytes(2_000_000).toString('hex') }, 'Add a large file');
  github.refusePushes('GH006: Protected branch update failed');
  await expect(git(folder, 'push')).rejects.toThrow('GH006');
  github.refusePushes(null);
  await git(folder, 'push');
  expect(await git(bare, 'rev-parse', 'main')).toBe(commit);
});

test('a plain git server without a token is open to all', async () => {
  const server = await startGitServer();
  onTestFinished(server.close);
  const { cloneUrl, push, checkout } = await server.createRepository('plain');
  const commit = await push({ 'new.txt': 'new' });
  expect(await git(checkout, 'ls-remote', cloneUrl, 'main')).toContain(commit);
});

test("creating and moving a pull request meet GitHub's refusals", async () => {
  const { open } = await withBranches('acme/refusals', 'work');
  expect((await open()).status).toBe(201);
  for (const [fields, words] of [
    [{}, 'A pull request already exists for acme:work.'],
    [{ head: 'main' }, 'No commits between main and main'],
    [{ head: 'missing' }, '"field":"head"'],
    [{ base: 'missing' }, '"field":"base"'],
    [{ title: 'x'.repeat(257) }, 'title is too long'],
    [{ body: 'x'.repeat(65_537) }, 'body is too long'],
  ]) {
    expect(await open(fields)).toMatchObject({ status: 422, text: expect.stringContaining(words) });
  }
  const { number } = github.pullRequests.at(-1);
  const moveTo = async (base) => (await api(`PATCH acme/refusals/pulls/${number}`, { base })).status;
  expect([await moveTo('main'), await moveTo('missing')]).toEqual([200, 422]);
  await github.decline(number);
  expect(await moveTo('main')).toBe(422);
  expect((await api('GET acme/refusals', undefined, { authorization: 'Bearer wrong' })).status).toBe(401);
  expect((await fetch(`${github.apiUrl}/repos/acme/refusals`)).status).toBe(404);
});

test('lists have pages and ETags', async () => {
  const { open } = await withBranches('acme/pages', 'a', 'b', 'c');
  for (const head of ['a', 'b', 'c']) await open({ head });
  const first = await api('GET acme/pages/pulls?per_page=2');
  const [, next] = /\/repos\/([^>]+)>; rel="next"/.exec(first.headers.get('link'));
  const second = await api(`GET ${next}`);
  expect([first, second].map(({ text }) => JSON.parse(text).map(({ head }) => head.ref))).toEqual([['c', 'b'], ['a']]);
  const again = () => api('GET acme/pages/pulls?per_page=2', undefined, { 'if-none-match': first.headers.get('etag') });
  expect(await again()).toMatchObject({ status: 304, text: '' });
  await github.decline(github.pullRequests.at(-1).number);
  expect((await again()).status).toBe(200);
});

test.each([
  ['merge', 5, true],
  ['squash', 3, false],
  ['rebase', 4, false],
])('%s really changes the target branch', async (method, commits, keepsHead) => {
  const { open, bare, push, head } = await withBranches(`acme/${method}`, 'work');
  const { number } = JSON.parse((await open()).text);
  await push({ 'other.txt': 'other' });
  expect(await github.merge(number, method)).toBe(await git(bare, 'rev-parse', 'main'));
  const history = (await git(bare, 'rev-list', 'main')).split('\n');
  expect([history.length, history.includes(head)]).toEqual([commits, keepsHead]);
  expect(await git(bare, 'ls-tree', '--name-only', 'main')).toBe('README.md\none.txt\nother.txt\ntwo.txt');
  expect(JSON.parse((await api(`GET acme/${method}/pulls/${number}`)).text)).toMatchObject({ merged: true });
});

test('requests and replies that depart from the description make close throw', async () => {
  const strict = await startGitHubFake({ token });
  const repository = await strict.createRepository('acme/strict');
  await api('POST acme/strict/pulls', { head: 'a', base: 'b', drat: true }, {}, strict);
  await api('GET acme/strict/pulls?state=merged', undefined, {}, strict);
  await api('GET acme/strict/unknown', undefined, {}, strict);
  repository.archived = 'perhaps';
  await api('GET acme/strict', undefined, {}, strict);
  await expect(strict.close()).rejects.toThrow(/drat.*\n.*parameters\/state.*\n.*unknown.*\n.*200\/archived/);
});
