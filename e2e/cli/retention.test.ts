import { existsSync } from 'node:fs';
import { readdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Archive, Worktree } from '@slipway/contract/api/worktrees';
import type { Problem } from '@slipway/contract/errors';
import type { SweepReport } from '@slipway/contract/retention';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { startGitServer } from '@slipway/testkit/git-server';
import { createLfsService, oidOf } from '@slipway/testkit/lfs-server';
import { commitFiles, createRemote, git } from '@slipway/testkit/repositories';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { toolCommand } from './support.ts';

vi.setConfig({ testTimeout: 240_000 });
const { remote, checkout } = await createRemote({ '.gitignore': 'node_modules\n', 'README.md': '# Shop\n' });
let slipway: Slipway;
beforeAll(async () => {
  slipway = await startSlipway({ slots: 1 });
  await slipway.api('POST /projects', { body: { source: remote, name: 'shop' } });
});
afterAll(() => slipway.stop());

async function runTicket(command: string, project = 'shop') {
  const { key } = await slipway.api('POST /tickets', { body: { project, title: 'Work', command } });
  return slipway.waitFor(key);
}
const cancel = (key: string) => slipway.api('POST /tickets/:key/cancel', { params: { key } });
const sweep = (...args: string[]) => slipway.json<SweepReport>('sweep', '--older-than', '0s', ...args);
const refusal = async (...args: string[]) => (await slipway.json<{ error: Problem }>(...args)).error;
const shell = async (key: string, script: string) => {
  const { exitCode, stdout } = await slipway.cli('worktree', 'shell', key, '--', script);
  expect({ exitCode, stdout }).toMatchObject({ exitCode: 0 });
  return stdout;
};

test('a squash-merged ticket is swept once a person lets go, and its diff stays readable', async () => {
  const { key, branch } = await runTicket('echo one > one.txt');
  const [listed] = await slipway.json<Worktree[]>('worktree', 'list');
  expect(listed).toMatchObject({ ticket: key, runner: 'local', slot: 1, holds: [{ kind: 'open-ticket' }] });
  expect(listed!.bytes).toBeGreaterThan(0);

  await git(checkout, 'fetch', '-q');
  await git(checkout, 'merge', '--squash', `origin/${branch}`);
  await git(checkout, 'commit', '-qm', 'Squashed');
  await git(checkout, 'push', '-q', 'origin', 'main', `:${branch}`);
  expect((await slipway.json<SweepReport>('sweep')).kept).toEqual([
    { ticket: key, holds: [], dueAt: expect.any(String) },
  ]);
  await slipway.cli('worktree', 'hold', key, '--reason', 'demo');
  expect((await sweep()).kept).toMatchObject([{ holds: [{ kind: 'person', detail: 'Held by admin: demo' }] }]);
  await slipway.cli('worktree', 'release', key);

  expect((await sweep('--dry-run')).removed).toMatchObject([{ ticket: key }]);
  expect(await readFile(path.join(listed!.path, 'one.txt'), 'utf8')).toBe('one\n');
  expect((await sweep()).removed).toMatchObject([{ ticket: key }]);
  expect(existsSync(listed!.path)).toBe(false);
  expect(await slipway.api('GET /worktrees', { query: {} })).toEqual([]);
  expect((await slipway.api('GET /sweeps', { query: {} })).map(({ removed }) => removed.length)).toEqual([1, 0, 0]);
  expect((await slipway.api('GET /tickets/:key/diff', { params: { key } })).patch).toContain('+one');
});

test('held work can be taken as a patch, discarded, restored and rescued, and never deleted with its ticket', async () => {
  const { key } = await runTicket('true');
  await shell(key, 'echo stashed > s.txt; git stash -qu; echo new > new.txt; echo "agent: x" > .slipway.yml');
  await cancel(key);
  for (const command of [
    ['ticket', 'delete', key],
    ['project', 'remove', 'shop'],
    ['worktree', 'remove', key],
  ]) {
    expect(await refusal(...command)).toMatchObject({
      code: 'worktree-held',
      message: expect.stringContaining('new.txt'),
    });
  }

  const folder = path.join(slipway.userHome, 'patches');
  const patches = await slipway.json<Array<{ file: string }>>('worktree', 'patch', key, '--output', folder);
  await git(checkout, 'apply', ...patches.map(({ file }) => file));
  expect(await git(checkout, 'clean', '-f')).toMatch(/new.txt\n.*s.txt/);

  expect((await slipway.cli('worktree', 'remove', key, '--discard')).stderr).toContain('new.txt');
  const [archive] = await slipway.json<Archive[]>('worktree', 'list', '--removed');
  expect(archive).toMatchObject({ ticket: key, discarded: [{ kind: 'untracked-files' }, { kind: 'stashes' }] });
  await slipway.cli('worktree', 'restore', key);
  expect(await shell(key, 'cat new.txt; git stash list | wc -l')).toBe('new\n1');

  const stopped = await refusal('worktree', 'rescue', key);
  expect(stopped).toMatchObject({
    code: 'rescue-refused',
    message: expect.stringContaining('.slipway.yml is protected'),
  });
  expect(await git(remote, 'branch', '--list', '*rescue*')).toBe('');
  const [, fingerprint = ''] = /--approve (\S+)`/.exec(stopped.nextStep) ?? [];
  const { branch } = await slipway.json('worktree', 'rescue', key, '--reason', 'Mine', '--approve', fingerprint);
  expect(await git(remote, 'show', `${branch}:new.txt`, `${branch}^2^3:s.txt`)).toBe('new\nstashed');

  expect(await slipway.json('ticket', 'delete', key)).toEqual({ key });
  expect(await slipway.json('worktree', 'restore', key)).toMatchObject({ ticket: key, state: null });
  expect((await slipway.cli('worktree', 'remove', key, '--discard')).exitCode).toBe(0);
});

test('a worktree goes at its ticket’s end if the agent asked, and a follow-up starts from the remote branch', async () => {
  const { key, branch } = await runTicket(`ls >> seen.txt; [ -e theirs.txt ] || ${toolCommand('remove_worktree')}`);
  expect((await sweep()).kept).toMatchObject([{ ticket: key, holds: [{ kind: 'open-ticket' }] }]);
  await cancel(key);
  const lastSweep = () => slipway.api('GET /sweeps', { query: { limit: 1 } });
  await expect.poll(lastSweep).toMatchObject([{ trigger: 'agent', removed: [{ ticket: key }] }]);
  await git(checkout, 'fetch', '-q');
  await git(checkout, 'switch', '-q', branch);
  await commitFiles(checkout, { 'theirs.txt': 'x' }, 'A person’s commit');
  await git(checkout, 'push', '-q');

  await slipway.api('POST /tickets/:key/reply', { params: { key }, body: { text: 'Again' } });
  expect((await slipway.waitFor(key)).state).toBe('in_review');
  expect(await git(remote, 'show', `${branch}:seen.txt`)).toContain('theirs.txt');
  expect((await refusal('worktree', 'restore', key)).code).toBe('worktree-exists');
  expect((await refusal('project', 'remove', 'shop')).code).toBe('wrong-state');
  await cancel(key);
});

test('a removed project’s worktrees can still be restored, and one with none leaves nothing', async () => {
  expect(await slipway.json('project', 'remove', 'shop')).toEqual({ name: 'shop' });
  expect(await slipway.api('GET /projects')).toEqual([]);
  expect(await slipway.json('worktree', 'restore', 'SHOP-1')).toMatchObject({ ticket: 'SHOP-1' });
  await slipway.api('POST /projects', { body: { source: remote, name: 'brief' } });
  await slipway.api('DELETE /projects/:name', { params: { name: 'brief' } });
  expect((await readdir(path.join(slipway.home, 'repos'))).filter((name) => name.startsWith('brief'))).toEqual([]);
});

test('the code host’s word proves a merge that git alone cannot see', async () => {
  const github = await startGitHubFake({ token: 'fake-token' });
  const repository = await github.createRepository('acme/site');
  const body = { source: repository.cloneUrl, name: 'site', apiUrl: github.apiUrl, token: 'fake-token' };
  await slipway.api('POST /projects', { body });
  const { key, branch, pullRequest } = await runTicket('echo one > one.txt', 'site');
  const before = await git(repository.bare, 'rev-parse', 'main');
  await github.merge(pullRequest!.number, 'squash');
  await git(repository.bare, 'update-ref', 'refs/heads/main', before);
  await git(repository.bare, 'update-ref', '-d', `refs/heads/${branch}`);
  expect((await sweep()).removed).toContainEqual(expect.objectContaining({ ticket: key }));
  await github.close();
});

test('LFS files and submodules are no work until they change, and a rescue uploads LFS objects', async () => {
  const lfs = createLfsService();
  const host = await startGitServer({ intercept: lfs.intercept });
  const large = (content: string) => ({ '.gitattributes': '*.bin filter=lfs -text\n', 'a.bin': lfs.add(content) });
  const [app, lib] = [
    await host.createRepository('a/app', large('app\n')),
    await host.createRepository('a/lib', large('lib\n')),
  ];
  await writeFile(path.join(app.checkout, '.gitmodules'), '[submodule "lib"]\npath = lib\nurl = ../lib.git\n');
  const gitlink = `160000,${await git(lib.bare, 'rev-parse', 'main')},lib`;
  await git(app.checkout, 'update-index', '--add', '--cacheinfo', gitlink, '.gitmodules');
  await git(app.checkout, 'commit', '-qm', 'Add lib');
  await git(app.checkout, 'push', '-q', 'origin', 'HEAD:main');
  await slipway.api('POST /projects', { body: { source: app.cloneUrl, name: 'art' } });
  const { key } = await runTicket('echo pushed > b.bin', 'art');
  await cancel(key);
  const params = { key };
  const holds = async () => (await slipway.api('GET /worktrees/:key/loss', { params })).holds.map(({ kind }) => kind);
  expect(await holds()).toEqual([]);

  await slipway.api('POST /worktrees/:key/remove', { params, body: {} });
  await slipway.api('POST /worktrees/:key/restore', { params, body: {} });
  const script = 'cat *.bin lib/a.bin; git status --porcelain; echo own > c.bin; git add c.bin';
  expect(await shell(key, script)).toBe('app\npushed\nlib');
  expect(await holds()).toEqual(['changed-files', 'untracked-files', 'lfs-objects']);
  await slipway.api('POST /worktrees/:key/rescue', { params, body: {} });
  expect([lfs.objects.has(oidOf('own\n')), await holds()]).toEqual([true, []]);
  await shell(key, 'git -C lib -c user.name=a -c user.email=a@b commit -q --allow-empty -m own');
  expect(await holds()).toContain('nested-repository');
  await slipway.cli('worktree', 'remove', key, '--discard');
  await host.close();
});

test('over its budget a runner drops dependencies, keeps work, says why it waits, and goes on once there is room', async () => {
  await slipway.api('POST /projects', { body: { source: remote, name: 'full' } });
  await slipway.api('PATCH /projects/:name', {
    params: { name: 'full' },
    body: { settings: { setup: 'mkdir node_modules' } },
  });
  const { key } = await runTicket('head -c 9M /dev/zero > node_modules/big', 'full');
  await shell(key, 'head -c 9M /dev/zero > work');
  await cancel(key);
  await slipway.stop();
  await writeFile(path.join(slipway.home, 'runner.yml'), 'disk: { budgetGb: 0.006 }');
  slipway = await startSlipway({ slots: 1, home: slipway.home });

  const diagnoses = async () => (await slipway.api('GET /runners'))[0]?.diagnoses.map(({ name }) => name);
  await expect.poll(diagnoses, { timeout: 120_000 }).toContain('disk');
  const [held] = await slipway.api('GET /worktrees', { query: { ticket: key } });
  expect([existsSync(path.join(held!.path, 'work')), existsSync(path.join(held!.path, 'node_modules/big'))]).toEqual([
    true,
    false,
  ]);
  const next = await slipway.api('POST /tickets', { body: { project: 'full', title: 'Next', command: 'true' } });
  expect(next.waiting?.message).toContain('over its budget of 6.0 MB');
  await expect.poll(() => slipway.api('GET /storage')).toMatchObject([{ budgetBytes: 6e6 }]);
  expect((await slipway.api('GET /storage/history', { query: {} })).at(-1)?.worktrees).toBeGreaterThan(0);

  await slipway.cli('worktree', 'remove', key, '--discard');
  expect((await slipway.waitFor(next.key)).state).toBe('needs_input');
});
