import { readFile, writeFile } from 'node:fs/promises';
import type { ConnectionTest } from '@slipway/contract/api/projects';
import { startGitHubFake, type GitHubFake } from '@slipway/testkit/github-fake';
import { startGitLabFake } from '@slipway/testkit/gitlab-fake';
import { createRemote, git, temporaryFolder } from '@slipway/testkit/repositories';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import {
  addGitHubProject,
  addProject,
  branchesOf,
  changedFiles,
  expectProblem,
  expectRefusal,
  GITHUB_TOKEN,
  lines,
  runCommand,
} from './support.ts';

let slipway: Slipway;
let github: GitHubFake;

beforeAll(async () => {
  [slipway, github] = await Promise.all([startSlipway(), startGitHubFake({ token: GITHUB_TOKEN })]);
});
afterAll(async () => {
  await slipway?.stop();
  await github?.close();
});

const pullsOf = (name: string) => github.pullRequests.filter(({ repository }) => repository === `acme/${name}`);

describe('a repository that cannot be used', () => {
  async function expectNotAdded(cause: RegExp, args: string[], input = '') {
    const before = await slipway.json('project', 'list');
    expectRefusal(await slipway.cliWith({ input }, 'project', 'add', ...args, '--json'), cause);
    expect(await slipway.json('project', 'list')).toEqual(before);
  }

  test('an empty one', async () => {
    const empty = await temporaryFolder();
    await git(empty, 'init', '--bare');
    await expectNotAdded(/empty/, [empty]);
  });

  test('a folder that is none', async () => {
    await expectNotAdded(/not a git repository/, [await temporaryFolder()]);
    await expectNotAdded(/nowhere/, ['nowhere']);
  });

  test('a wrong URL', async () => {
    const args = [`${github.url}/acme/typo.git`, '--token-stdin'];
    await expectNotAdded(/no git repository/, args, GITHUB_TOKEN);
    await expectNotAdded(/acme\/typo/, [...args, '--api-url', github.apiUrl], GITHUB_TOKEN);
  });

  test('a missing target branch', async () => {
    await expectNotAdded(/no branch develop.*main/, [(await createRemote()).remote, '--target', 'develop']);
  });

  test('a bad token', async () => {
    const { cloneUrl } = await github.createRepository('acme/locked');
    await expectNotAdded(/token/i, [cloneUrl, '--api-url', github.apiUrl, '--token-stdin'], 'expired-token');
  });
});

test('a code host that is taken for a plain remote is said to get no pull requests', async () => {
  const { cloneUrl } = await github.createRepository('acme/unnamed');
  const added = await slipway.cliWith({ input: GITHUB_TOKEN }, 'project', 'add', cloneUrl, '--token-stdin', '--json');
  expect(JSON.parse(added.stdout)).toMatchObject({ codeHost: 'git' });
  expect(added.stderr).toMatch(/no pull request.*slipway project set unnamed --code-host/);
});

describe('a fault that comes later fails the ticket, which goes on once it is mended', () => {
  test('the target branch is gone', async () => {
    const { name, remote } = await addProject(slipway);
    await git(remote, 'branch', '--move', 'main', 'trunk');
    const { key, error } = await runCommand(slipway, name, 'touch made');
    expectProblem(error, /no branch main/);
    await slipway.cli('project', 'set', name, '--target', 'trunk');
    expect(await slipway.json('ticket', 'retry', key, '--wait')).toMatchObject({ state: 'in_review' });
  });

  test('.slipway.yml is invalid', async () => {
    const { name, push } = await addProject(slipway, { '.slipway.yml': 'retention: 1d\ncheks: [make]\n' });
    const { key, error } = await runCommand(slipway, name, 'touch made');
    expectProblem(error, /\.slipway\.yml, line 2/);
    await push({ '.slipway.yml': null });
    expect(await slipway.json('ticket', 'retry', key, '--wait')).toMatchObject({ state: 'in_review' });
  });

  test('the token is gone', async () => {
    const { name } = await addGitHubProject(slipway, github, 'expiring');
    const setToken = (input: string) => slipway.cliWith({ input }, 'project', 'set', name, '--token-stdin', '--json');
    await slipway.cli('project', 'set', name, '--remove-token');
    const { key, error } = await runCommand(slipway, name, 'touch made');
    expectProblem(error, /credentials|token/i);
    expectRefusal(await setToken('expired-token'), /token/i);
    await setToken(GITHUB_TOKEN);
    expect(await slipway.json('ticket', 'retry', key, '--wait')).toMatchObject({ state: 'in_review' });
    expect(pullsOf(name)).toHaveLength(1);
  });

  test('the push is refused', async () => {
    const { name, bare } = await addGitHubProject(slipway, github, 'protected');
    github.refusePushes('Commits must be signed');
    const { key, branch, error } = await runCommand(slipway, name, 'touch "run-$(ls | wc -l)"');
    github.refusePushes(null);
    expectProblem(error, /Commits must be signed/);
    expect(await branchesOf(bare)).toEqual(['main']);
    expect(pullsOf(name)).toEqual([]);

    await slipway.json('ticket', 'retry', key, '--wait');
    expect(await changedFiles(bare, branch)).toContain('run-1');
    expect(pullsOf(name)).toHaveLength(1);
  });
});

describe('on GitHub', () => {
  test('run ends with the link of a draft pull request, which a reply updates', async () => {
    const { cloneUrl } = await github.createRepository('acme/shop', { '.slipway.yml': 'checks: test -s log.txt\n' });
    const repository = ['--repo', cloneUrl, '--api-url', github.apiUrl, '--token-stdin'];
    const work = ['--body', 'Auditors ask for it.', '--command', 'echo entry >> log.txt'];
    const { stdout, exitCode } = await slipway.cliWith(
      { input: GITHUB_TOKEN },
      'run',
      'Keep a log',
      ...repository,
      ...work,
    );
    const [pull] = pullsOf('shop');
    expect(pull).toMatchObject({ title: 'Keep a log', draft: true, target: 'main' });
    for (const fact of ['Auditors ask for it.', 'log.txt', 'test -s log.txt']) expect(pull?.body).toContain(fact);
    expect({ stdout, exitCode }).toEqual({ stdout: `SHOP-1 is in review: ${pull?.url}`, exitCode: 0 });

    const firstHead = pull?.head;
    const { head } = await slipway.json('ticket', 'reply', 'SHOP-1', 'One more', '--wait');
    expect(head).not.toBe(firstHead);
    expect(pullsOf('shop')).toMatchObject([{ head }]);
  });

  test('merged and declined are detected, and declining closes the pull request', async () => {
    const { name } = await addGitHubProject(slipway, github, 'reviewed');
    const open = async (file: string) => {
      const { key, pullRequest } = await runCommand(slipway, name, `touch ${file}`);
      return { key, number: Number(pullRequest?.number) };
    };
    const [merged, closed, declined] = await Promise.all([open('a'), open('b'), open('c')]);
    await github.merge(merged.number, 'squash');
    await github.decline(closed.number);
    await slipway.cli('ticket', 'decline', declined.key);

    const ended = (key: string) => slipway.waitFor(key, ({ pullRequest }) => pullRequest?.state !== 'open');
    const tickets = await Promise.all([merged, closed, declined].map(({ key }) => ended(key)));
    expect(tickets.map(({ state }) => state)).toEqual(['merged', 'declined', 'declined']);
    expect(github.pullRequests[declined.number - 1]?.state).toBe('closed');
  });
});

test('as a GitHub App, with signed commits and templates, from the first push to the sweep', async () => {
  const settings = "signCommits: true\nbranch: bot/{key}\ncommitMessage: 'chore({issue}): {title}'\n";
  const { cloneUrl, bare } = await github.createRepository('acme/signed', { '.slipway.yml': settings });
  const app = github.installApp(['acme/signed']);
  const seen = github.gitRequests.length;
  const asApp = ['--code-host', 'github', '--app-id', app.id, '--app-key', '-', '--json'];
  const added = await slipway.cliWith({ input: app.privateKey }, 'project', 'add', cloneUrl, ...asApp);
  expect(JSON.parse(added.stdout)).toMatchObject({ name: 'signed', appId: app.id, hasToken: false });
  expect(added.stdout).not.toContain('PRIVATE');

  const { key, error } = await runCommand(slipway, 'signed', 'touch "run-$(ls | wc -l)"');
  expectProblem(error, /requires signed commits/);
  const signingKey = `${slipway.userHome}/signing-key`;
  await slipway.exec('ssh-keygen', ['-q', '-t', 'ed25519', '-N', '', '-f', signingKey]);
  await writeFile(`${slipway.userHome}/.gitconfig`, '[gpg]\nformat = ssh\n[user]\nsigningKey = ~/signing-key\n');
  await slipway.json('ticket', 'retry', key, '--wait');
  const { head, pullRequest } = await slipway.json('ticket', 'reply', key, 'One more', '--wait');

  await writeFile(`${bare}/signers`, `* ${await readFile(`${signingKey}.pub`, 'utf8')}`);
  const log = ['-c', 'gpg.ssh.allowedSignersFile=signers', 'log', '--format=%G? %s', `main..bot/${key}`];
  expect(lines(await git(bare, ...log))).toEqual(Array(2).fill(`G chore(${key}): Change things`));
  expect(pullsOf('signed')).toMatchObject([{ head, draft: true }]);
  const asked = github.gitRequests.slice(seen).filter(({ url, token }) => token && url.includes('/signed'));
  const grants = [...new Set(asked.map(({ token }) => github.grants.get(String(token))))];
  expect(grants.map((grant) => [grant?.repositories, grant?.permissions])).toEqual([
    [['signed'], { contents: 'write' }],
  ]);

  // The sweep below must take the signed copies as proof of the worktree's own commit and stash.
  const leave = "git commit -q --allow-empty -m 'Fixes #12'; touch a; git stash -qu; touch b";
  await slipway.cli('worktree', 'shell', key, '--', leave);
  const rescued = await slipway.json<{ branch: string }>('worktree', 'rescue', key);
  const copies = lines(await git(bare, ...log.slice(0, -1), `bot/${key}..${rescued.branch}`));
  expect(copies).toContain('G Fixes ref #12');
  expect(copies.map((line) => line[0]).join('')).toBe('GGGGG');

  await github.merge(Number(pullRequest?.number), 'squash');
  await git(bare, 'branch', '-D', `bot/${key}`);
  const swept = await slipway.json<{ removed: unknown[] }>('sweep', '--older-than', '0s');
  expect(swept.removed).toContainEqual(expect.objectContaining({ ticket: key }));
});

test('on GitLab a ticket gets its draft, and a connection test names what the token has lost', async () => {
  const gitlab = await startGitLabFake({ token: 'glpat-fake' });
  onTestFinished(gitlab.close);
  const { cloneUrl } = await gitlab.createRepository('acme/web/lab');
  expectRefusal(await slipway.cli('project', 'add', cloneUrl, '--code-host', 'gitlab', '--json'), /GitLab token/);
  await slipway.cliWith(
    { input: 'glpat-fake' },
    'project',
    'add',
    cloneUrl,
    '--api-url',
    gitlab.apiUrl,
    '--token-stdin',
  );
  expect(await runCommand(slipway, 'lab', 'touch made')).toMatchObject({
    state: 'in_review',
    pullRequest: { draft: true },
  });
  expect(await slipway.json<ConnectionTest>('project', 'test', 'lab')).toMatchObject({ ok: true });
  gitlab.scopes[0] = 'read_api';
  const { stdout, exitCode } = await slipway.cli('project', 'test', 'lab');
  expect({ stdout, exitCode }).toEqual({
    stdout: expect.stringMatching(/failed +Push branches\n.*\n.*"api"/),
    exitCode: 1,
  });
});
