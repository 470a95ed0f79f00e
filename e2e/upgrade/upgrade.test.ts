import { createHash } from 'node:crypto';
import { readdirSync } from 'node:fs';
import { mkdir, readdir, readFile, rename, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { createShiftedClock } from '@slipway/testkit/shifted-clock';
import { createClient } from '@slipway/contract/client';
import { VERSION } from '@slipway/system/version';
import { startGitServer } from '@slipway/testkit/git-server';
import { git, temporaryFolder } from '@slipway/testkit/repositories';
import { createCli, startSlipway } from '@slipway/testkit/slipway';
import { expect, onTestFinished, test } from 'vitest';
import { changedFiles, expectRefusal } from '../cli/support.ts';
import { FIXTURES, GIT_TOKEN, MEMBER, read, SECRET, unpack } from './fixture.ts';

const fixtures = readdirSync(FIXTURES);

/** Unpacked at another path than it was made at, so this is a moved home too. */
async function startOn(fixture) {
  const { folder, facts } = await unpack(path.join(FIXTURES, fixture));
  const gitServer = await startGitServer({ token: GIT_TOKEN });
  const { bare } = await gitServer.createRepository('shop');
  await rm(bare, { recursive: true });
  await rename(path.join(folder, 'remote.git'), bare);
  // The project names the port that its remote had then. As a proxy, today's server takes those requests.
  await writeFile(path.join(folder, '.gitconfig'), `[http "${facts.gitServer}"]\nproxy = ${gitServer.url}\n`);
  // Otherwise its archive, tokens and transcripts would expire as the fixture ages.
  const clock = await createShiftedClock(facts.madeAt + 60_000 - Date.now());
  const env = { HOME: folder, ...clock.env };
  const slipway = await startSlipway({ home: path.join(folder, 'home'), slots: 2, env });
  onTestFinished(() => slipway.stop().then(gitServer.close));
  return { slipway, facts, bare };
}

test('this release has its fixture', () => {
  expect(fixtures).toContain(`${VERSION}.tar.br`);
});

test.each(fixtures)('the home in %s opens whole, and its work goes on', async (fixture) => {
  const { slipway, facts, bare } = await startOn(fixture);
  const { api, url } = slipway;
  const { keys } = facts;
  expect(slipway.output()).toContain('This home was at /');
  for (const [route, reply] of Object.entries(facts.replies)) {
    const now = await read(slipway, route);
    // The start has added to the audit log.
    if (route === '/audit') now.items = now.items.slice(-reply.items.length);
    expect(now, route).toMatchObject(reply);
  }

  expect(await read({ url, token: facts.memberToken }, '/session')).toMatchObject({ role: 'member' });
  expect(await createClient({ url })('POST /session/password', { body: MEMBER })).toMatchObject({ role: 'member' });

  const sweep = await api('POST /sweeps', { body: { olderThan: '0s' } });
  expect(sweep.removed.map(({ ticket }) => ticket)).toEqual([keys.merged]);
  expect(JSON.stringify(sweep.kept.find(({ ticket }) => ticket === keys.asking))).toContain('Ask the designer first');

  const restored = await api('POST /worktrees/:key/restore', { params: { key: keys.removed }, body: {} });
  expect(restored.path.startsWith(slipway.home)).toBe(true);
  const look = 'git fsck --no-dangling && git log --format=%s && git stash show -p | tail -1 && cat loose.txt';
  for (const key of [keys.unpushed, keys.removed]) {
    const { stdout, stderr } = await slipway.cli('worktree', 'shell', key, '--', 'sh', '-c', look);
    expect(stdout.split(/\r?\n/), stderr).toEqual([
      'Commit that was never pushed',
      'Start the project',
      '+stashed',
      'loose',
    ]);
  }

  await api('POST /tickets/:key/retry', { params: { key: keys.failed } });
  await api('POST /tickets/:key/start', { params: { key: keys.backlog } });
  const [retried, started] = [await slipway.waitFor(keys.failed), await slipway.waitFor(keys.backlog)];
  for (const ticket of [retried, started]) expect(ticket).toMatchObject({ state: 'in_review', error: null });
  expect(await changedFiles(bare, retried.branch)).toEqual(['half.txt', 'rest.txt']);
  const digest = createHash('sha256').update(SECRET).digest('hex');
  expect(await git(bare, 'show', `${started.branch}:seen.txt`)).toBe(`hello installed ${digest}  -`);
  const next = await api('POST /tickets', { body: { project: 'shop', title: 'The next', backlog: true } });
  expect(next.key).toBe(`SHOP-${Object.keys(keys).length + 1}`);
});

test('a home from a newer release is refused, and left as it is', async () => {
  const home = path.join(await temporaryFolder(), 'home');
  const mark = JSON.stringify({ format: 1000, version: '99.0.0' });
  await mkdir(home);
  await writeFile(path.join(home, 'format.json'), mark);
  const { cli } = await createCli({ home });
  for (const command of ['up --port 0', 'runner start', 'guard install', 'restore backup.gz']) {
    expectRefusal(await cli(...command.split(' '), '--json'), /written by Slipway 99\.0\.0, in a newer format/);
  }
  expect(await readdir(home)).toEqual(['format.json']);
  expect(await readFile(path.join(home, 'format.json'), 'utf8')).toBe(mark);
});
