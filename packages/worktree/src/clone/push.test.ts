import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { startGitServer } from '@slipway/testkit/git-server';
import { createRemote, git, temporaryFolder } from '@slipway/testkit/repositories';
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { neverAborted } from '../../test/test-project.ts';
import { findIncludedFiles } from '../included-files.ts';
import { projectFolders } from '../layout.ts';
import { Clone } from './clone.ts';
import { inspectRemote } from './inspect-remote.ts';
import { pushBranch } from './push.ts';
import type { RemoteAccess } from './remote-access.ts';

const TOKEN = 'the-right-token';
const server = await startGitServer({ token: TOKEN });
afterAll(() => server.close());
afterEach(() => vi.unstubAllEnvs());

const refsOf = (repository: string) => git(repository, 'for-each-ref', '--format=%(refname)');
const ONE_BRANCH_MORE = 'refs/heads/main\nrefs/heads/ticket';

/** Makes this the global configuration of the runner's owner, and returns its file. */
async function ownerHas(config: string): Promise<string> {
  const home = await temporaryFolder();
  const file = path.join(home, '.gitconfig');
  await writeFile(file, config);
  const env = { HOME: home, GIT_CONFIG_GLOBAL: file, GIT_CONFIG_NOSYSTEM: '1', GIT_ASKPASS: '', no_proxy: '127.0.0.1' };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  return file;
}

/** A clone with one commit to push, and a tag on it. */
async function cloneOf(repository: string) {
  await ownerHas('');
  const clone = await Clone.open(projectFolders(await temporaryFolder(), 'example'));
  onTestFinished(() => clone.close());
  await clone.fetch({ remote: repository, credential: null });
  const folder = clone.folders.clone;
  const commit = await git(folder, 'commit-tree', '-p', 'origin/main', '-m', 'Work', 'origin/main^{tree}');
  await git(folder, 'tag', '-am', 'Private', 'private', commit);
  return {
    clone,
    push: (remote = repository, credential: RemoteAccess['credential'] = null, branch = 'ticket') =>
      pushBranch(
        clone,
        { remote, credential },
        { branch, commit, target: 'main', lastSeen: null, signal: neverAborted },
      ),
    plainPush: (config: string, remote = repository) =>
      git(folder, '-c', `include.path=${config}`, 'push', remote, `${commit}:refs/heads/control`),
  };
}

/** A folder of hooks that each leave a marker. */
async function markingHooks() {
  const hooks = await temporaryFolder();
  const marker = path.join(hooks, 'marker');
  for (const name of ['pre-push', 'pre-receive', 'update', 'post-receive', 'reference-transaction', 'any'])
    await writeFile(path.join(hooks, name), `#!/bin/sh\necho "$0" >>${marker}\n`, { mode: 0o755 });
  return { hooks, command: path.join(hooks, 'any'), hasRun: () => existsSync(marker) };
}

describe("the owner's configuration", () => {
  test('pushes no tag, runs no hook and sends no option', async () => {
    const [{ remote }, { hooks, hasRun }] = await Promise.all([createRemote(), markingHooks()]);
    const { push, plainPush } = await cloneOf(remote);
    const config = await ownerHas(`[push]\nfollowTags = true\npushOption = merge\n[core]\nhooksPath = ${hooks}\n`);
    // The remote takes no options, so a push that had one would fail.
    expect(await push()).toBe('pushed');
    expect([await refsOf(remote), hasRun()]).toEqual([ONE_BRANCH_MORE, false]);

    await expect(plainPush(config)).rejects.toThrow('push options');
    await git(remote, 'config', 'receive.advertisePushOptions', 'true');
    await plainPush(config);
    expect([await refsOf(remote), hasRun()]).toEqual([expect.stringContaining('refs/tags/private'), true]);
  });

  test.each([
    ['pushInsteadOf', (url: string, other: string) => `[url "${other}"]\npushInsteadOf = ${url}\n`],
    ['a pushurl', (url: string, other: string) => `[remote "${url}"]\nurl = ${url}\npushurl = ${other}\n`],
  ])('%s does not send it to another repository', async (_, configFor) => {
    const [{ remote }, other] = await Promise.all([createRemote(), createRemote()]);
    const [{ push, plainPush }, url] = [await cloneOf(remote), `file://${remote}`];
    const config = await ownerHas(configFor(url, other.remote));
    await push(url);
    expect([await refsOf(remote), await refsOf(other.remote)]).toEqual([ONE_BRANCH_MORE, 'refs/heads/main']);

    await plainPush(config, url);
    expect(await refsOf(other.remote)).toContain('control');
  });

  test('mirror has no effect', async () => {
    const { remote } = await createRemote();
    const [{ push, plainPush }, url] = [await cloneOf(remote), `file://${remote}`];
    const config = await ownerHas(`[remote "${url}"]\nurl = ${url}\nmirror = true\n`);
    await push(url);
    expect(await refsOf(remote)).toBe(ONE_BRANCH_MORE);
    await expect(plainPush(config, url)).rejects.toThrow('mirror');
  });

  test('may push over SSH what it fetches over HTTP', async () => {
    const { bare, cloneUrl } = await server.createRepository('by-ssh');
    const { push } = await cloneOf(bare);
    const ssh = path.join(await temporaryFolder(), 'ssh');
    await writeFile(ssh, `#!/bin/sh\ncd ${path.dirname(bare)} && eval "$2"\n`, { mode: 0o755 });
    await ownerHas(`[url "git@127.0.0.1:"]\npushInsteadOf = ${server.url}/\n[ssh]\nvariant = simple\n`);
    vi.stubEnv('GIT_SSH_COMMAND', ssh);
    await push(cloneUrl);
    expect(await refsOf(bare)).toBe(ONE_BRANCH_MORE);
  });
});

describe('credentials', async () => {
  const { bare, cloneUrl } = await server.createRepository('private');
  const denied = { code: 'remote-denied', message: expect.not.stringContaining('wrong-token') };

  async function machineHas(token: string) {
    const log = path.join(await temporaryFolder(), 'asked');
    await writeFile(log, '');
    const helper = `!f() { cat >>${log}; echo username=owner; echo password=${token}; }; f`;
    await ownerHas(`[credential]\nhelper = "${helper}"\n`);
    return () => readFile(log, 'utf8');
  }

  test("the project's token replaces the machine's, and is shown to no helper", async () => {
    const { push } = await cloneOf(bare);
    const helperSaw = await machineHas(TOKEN);
    await expect(push(cloneUrl, { token: 'wrong-token', source: 'project' })).rejects.toMatchObject(denied);
    expect(await push(cloneUrl, { token: TOKEN, source: 'project' }, 'by-project')).toBe('pushed');
    expect(await helperSaw()).toBe('');

    expect(await push(cloneUrl, null, 'by-machine')).toBe('pushed');
    expect(await helperSaw()).toContain(TOKEN);
  });

  test("the project's token also replaces one that the owner writes into URLs", async () => {
    const { push } = await cloneOf(bare);
    await ownerHas(`[url "${server.url.replace('//', `//owner:${TOKEN}@`)}/"]\ninsteadOf = ${server.url}/\n`);
    await expect(push(cloneUrl, { token: 'wrong-token', source: 'project' })).rejects.toMatchObject(denied);
    expect(await push(cloneUrl, null, 'by-rewrite')).toBe('pushed');
  });

  test("the server's token comes after the machine's", async () => {
    const { push } = await cloneOf(bare);
    await machineHas(TOKEN);
    expect(await push(cloneUrl, { token: 'wrong-token', source: 'server' }, 'first')).toBe('pushed');
    await machineHas('wrong-token');
    expect(await push(cloneUrl, { token: TOKEN, source: 'server' }, 'second')).toBe('pushed');
    await expect(push(cloneUrl)).rejects.toMatchObject(denied);
  });

  test("a refused push gives the remote's reason", async () => {
    const { push } = await cloneOf(bare);
    server.refusePushes('Commits must be signed.');
    onTestFinished(() => server.refusePushes(null));
    await expect(push(cloneUrl, { token: TOKEN, source: 'project' }, 'unsigned')).rejects.toMatchObject({
      code: 'push-refused',
      message: expect.stringContaining('Commits must be signed.'),
    });
  });
});

test('a push is never forced, and never goes to the target', async () => {
  const { remote, checkout, push: pushAsPerson } = await createRemote();
  const { clone, push } = await cloneOf(remote);
  for (const branch of ['main', 'Main'])
    await expect(push(remote, null, branch)).rejects.toMatchObject({ code: 'push-to-target' });
  const theirs = await pushAsPerson({ theirs: 'theirs' });
  await git(checkout, 'push', 'origin', 'HEAD:ticket');
  expect(await push()).toBe('moved');
  expect(await git(remote, 'rev-parse', 'ticket')).toBe(theirs);

  // Control: this remote takes a forced push.
  await git(clone.folders.clone, 'push', '--force', remote, 'private^{commit}:refs/heads/ticket');
  expect(await git(remote, 'rev-parse', 'ticket')).not.toBe(theirs);
});

test.each(['core.hooksPath', 'core.alternateRefsCommand', 'core.fsmonitor', 'filter.any.clean'])(
  'a primary checkout that is the remote runs nothing through %s',
  async (setting) => {
    const files = { '.gitattributes': '* filter=any\n', '.worktreeinclude': '.env\n', '.gitignore': '.env\n' };
    const [{ remote, checkout }, { hooks, command, hasRun }] = await Promise.all([createRemote(files), markingHooks()]);
    await writeFile(path.join(checkout, '.git/objects/info/alternates'), `${remote}/objects\n`);
    await writeFile(path.join(checkout, '.gitignore'), '.env\n', { flag: 'w' });
    await git(checkout, 'remote', 'remove', 'origin');
    await git(checkout, 'config', setting, setting === 'core.hooksPath' ? hooks : command);

    const { push, plainPush } = await cloneOf(checkout);
    expect(await inspectRemote({ source: checkout, target: null, credential: null })).toMatchObject({
      remote: checkout,
    });
    await findIncludedFiles(checkout);
    expect([await push(), hasRun()]).toEqual(['pushed', false]);

    await plainPush('/dev/null');
    await git(checkout, 'status');
    expect(hasRun()).toBe(true);
  },
);

test.each([
  ['shallow', 'is shallow', ['--bare', '--depth=1']],
  ['partial', 'is partial', ['--bare', '--filter=blob:none']],
  ['mirror', 'is a mirror', ['--mirror']],
])('a %s clone does not lend', async (_, fault, options) => {
  const [{ remote }, home] = await Promise.all([createRemote(), temporaryFolder()]);
  const folders = projectFolders(home, 'example');
  await git(home, 'clone', ...options, `file://${remote}`, folders.clone);
  await expect(Clone.open(folders)).rejects.toMatchObject({
    code: 'unfit-clone',
    message: expect.stringContaining(fault),
  });
});
