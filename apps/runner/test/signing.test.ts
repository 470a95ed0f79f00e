import { execFileSync } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { git, temporaryFolder } from '@slipway/testkit/repositories';
import { checkSigner } from '@slipway/worktree/hand-off/sign';
import { partsOf } from '@slipway/worktree/layout';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { neverAborted, openTestProject } from '../../../packages/worktree/test/test-project.ts';
import { startRun, type TestRun } from './working-run.ts';

const project = await openTestProject();
afterAll(() => project.close());

const keys = await temporaryFolder();
const key = path.join(keys, 'key');
execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', key]);
await writeFile(`${key}.allowed`, `bot@example.com ${await readFile(`${key}.pub`, 'utf8')}`);
await git(project.remote, 'config', 'gpg.ssh.allowedSignersFile', `${key}.allowed`);
const signer = { name: 'Bot', email: 'bot@example.com', key, format: 'ssh' } as const;

const log = async ({ branch }: TestRun, format: string) =>
  (await git(project.remote, 'log', '--topo-order', `--format=${format}`, `main..${branch}`)).split('\n');

test('every commit is signed once, merges too, and the worktree goes on from the signed ones', async () => {
  const run = await startRun(project, { signCommits: true }, signer);
  await run.agent(`git switch -qc side; work a; git switch -q $branch; work b; git merge -q --no-edit side
    git commit -q --amend --author 'Zoë 李 <zoe@example.com>' --date '2020-01-02T03:04:05+0530' -m 'Join them'
    echo unsaved >c`);
  expect(await run.call('push_branch')).toMatchObject({ isError: false });
  const first = await log(run, '%H');
  expect((await log(run, '%an %aI %ce %s'))[0]).toBe('Zoë 李 2020-01-02T03:04:05+05:30 bot@example.com Join them');
  expect(await run.agent('git rev-parse HEAD; git status --porcelain')).toBe(`${first[0]}\n?? c`);

  await run.agent('work d');
  expect(await run.finish()).toEqual({ kind: 'pushed' });
  expect(await log(run, '%G?')).toEqual(['G', 'G', 'G', 'G', 'G']);
  expect((await log(run, '%H')).slice(2)).toEqual(first);
  expect(run.worktree.record.head).toBe(await run.agent('git rev-parse HEAD'));
  // Neither the side branch nor the unsigned originals pass for work that was left behind.
  expect(run.events.filter(({ level }) => level === 'warning')).toEqual([]);
});

test('without the setting nothing is signed', async () => {
  const run = await startRun(project, {}, signer);
  await run.agent('work a');
  await run.finish();
  expect(await log(run, '%G?')).toEqual(['N']);
});

test.for([true, false])(
  'a message closes no other issue, and what is pushed stays (signed: %s)',
  async (signCommits) => {
    const run = await startRun(project, { signCommits }, signer);
    await run.agent(`git commit -q --allow-empty -m 'By a person' -m 'Fixes #1'`);
    const theirs = await run.agent('git rev-parse HEAD');
    await git(
      project.remote,
      '-c',
      'safe.directory=*',
      'fetch',
      '-q',
      partsOf(run.worktree.active.folder).git,
      `HEAD:${run.branch}`,
    );
    await project.fetch();
    await run.agent(`work a; git commit -q --amend -m 'Zoë fixes #12' -m 'Fixes ENG-7'; work b`);
    expect(await run.finish()).toEqual({ kind: 'pushed' });
    expect(await log(run, '%s/%b')).toEqual(['b/', 'Zoë fixes ref #12/Fixes ENG-7', '', 'By a person/Fixes #1']);
    expect(await log(run, '%H')).toEqual([await run.agent('git rev-parse HEAD'), expect.any(String), theirs]);
    expect(run.events.filter(({ level }) => level === 'warning')).toEqual([]);
  },
);

test('an approval still fits, and a signature that the agent made up is replaced', async () => {
  const run = await startRun(project, { signCommits: true, approval: 'every-push' }, signer);
  await run.agent(`work a
    git update-ref HEAD $(git cat-file commit HEAD | sed '/^committer/a gpgsig made up' | git hash-object -t commit -w --stdin)`);
  const { findings } = await run.finish();
  run.server.approved.push(...findings.map(({ fingerprint }) => fingerprint));
  // A second signature would have another id.
  vi.stubEnv('GIT_COMMITTER_DATE', '2030-01-01T00:00:00Z');
  onTestFinished(() => void vi.unstubAllEnvs());
  expect(await run.finish()).toEqual({ kind: 'pushed' });
  expect(await log(run, '%G?')).toEqual(['G']);
});

test('an OpenPGP key signs too', async () => {
  const env = { ...process.env, GNUPGHOME: await temporaryFolder() };
  const options = { env, stdio: 'pipe' } as const;
  onTestFinished(() => void execFileSync('gpgconf', ['--kill', 'gpg-agent'], options));
  execFileSync('gpg', ['--batch', '--passphrase', '', '--quick-generate-key', 'bot@example.com', 'ed25519'], options);
  vi.stubEnv('GNUPGHOME', env.GNUPGHOME);
  onTestFinished(() => void vi.unstubAllEnvs());
  const run = await startRun(project, { signCommits: true }, { ...signer, key: 'bot@example.com', format: 'openpgp' });
  await run.agent('work a');
  await run.finish();
  execFileSync('git', ['-C', project.remote, 'verify-commit', run.branch], options);
});

test('a key that is missing, or that a sandbox could read, is named before any work', async () => {
  const run = await startRun(project);
  const check = (file: string) => checkSigner(run.worktree, { ...signer, key: file }, project.target(), neverAborted);
  await check(key);
  expect(await run.agent(`cat ${key} 2>/dev/null || echo unreadable`)).toBe('unreadable');
  await expect(check(`${key}-gone`)).rejects.toMatchObject({ code: 'signing-failed' });
  await expect(check('/usr/share/slipway-key')).rejects.toMatchObject({ code: 'signing-key-visible' });
});
