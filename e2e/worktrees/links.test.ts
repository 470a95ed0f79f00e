import { readdir } from 'node:fs/promises';
import path from 'node:path';
import { startGitServer, type GitServer } from '@slipway/testkit/git-server';
import { createLfsService, oidOf, pointerTo } from '@slipway/testkit/lfs-server';
import { commitFiles, createRemote, git, type TestRemote } from '@slipway/testkit/repositories';
import { homeWith, startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { branchesOf, toolCommand } from '../cli/support.ts';
import { addProject, again, inTwoRuns, logOf, succeeded } from './projects.ts';

const token = 'the-projects-own-token';
const ATTRIBUTES = { '.gitattributes': '*.bin filter=lfs diff=lfs merge=lfs -text\n' };
const SYNC = `${toolCommand('sync_worktree')} | grep -q 'Merged origin/main'`;

const [lfs, otherLfs] = [createLfsService(token), createLfsService()];
let slipway: Slipway, host: GitServer, otherHost: GitServer;

beforeAll(async () => {
  [host, otherHost, slipway] = await Promise.all([
    startGitServer({ token, intercept: lfs.intercept }),
    startGitServer({ intercept: otherLfs.intercept }),
    homeWith({ spares: 1 }).then((home) => startSlipway({ home })),
  ]);
});
afterAll(() => Promise.all([slipway.stop(), host.close(), otherHost.close()]));

const headOf = ({ checkout }: { checkout: string }) => git(checkout, 'rev-parse', 'HEAD');

async function pointSubmodule(
  parent: Pick<TestRemote, 'checkout' | 'push'>,
  folder: string,
  url: string,
  commit: string,
) {
  await git(parent.checkout, 'config', '-f', '.gitmodules', `submodule.${folder}.path`, folder);
  await git(parent.checkout, 'config', '-f', '.gitmodules', `submodule.${folder}.url`, url);
  await git(parent.checkout, 'update-index', '--add', '--cacheinfo', `160000,${commit},${folder}`, '.gitmodules');
  await git(parent.checkout, 'commit', '--quiet', '--message', `Move ${folder}`);
  await git(parent.checkout, 'push', '--quiet', 'origin', 'HEAD:main');
}

describe('Git LFS', () => {
  it('gives real files to setup and the agent, also after a sync, and uploads before it pushes', async () => {
    const repository = await host.createRepository('team/art', {
      'art/.gitattributes': ATTRIBUTES['.gitattributes'],
      'art/logo.bin': lfs.add('the logo\n'),
      '.gitignore': 'made\n',
      '.slipway.yml': 'setup: cp art/logo.bin made',
    });
    const project = await addProject(slipway, repository.cloneUrl, { token });
    const ticket = await project.succeed(
      inTwoRuns('cat made art/logo.bin; git status --porcelain; echo drawn > art/new.bin', `${SYNC}; cat art/late.bin`),
    );
    expect(ticket.answer).toBe('the logo\nthe logo');
    expect(await git(repository.bare, 'show', `${ticket.branch}:art/new.bin`)).toBe(pointerTo('drawn\n').trim());
    expect(lfs.objects.get(oidOf('drawn\n'))?.toString()).toBe('drawn\n');

    await repository.push({ 'art/late.bin': lfs.add('came later\n') });
    expect((await succeeded(slipway, await again(slipway, ticket))).answer).toBe('came later');
  });

  it('pushes nothing whose object is forged, holds a secret or cannot be uploaded', async () => {
    const { cloneUrl, bare } = await host.createRepository('team/refused', ATTRIBUTES);
    const project = await addProject(slipway, cloneUrl, { token });
    await project.setSecret('API_KEY', 'run', 'a-secret-for-runs');
    const stored = lfs.objects.size;
    const [forged, leak] = await Promise.all([
      project.run(
        'echo good > a.bin; git add .; git commit -qm a; sed -i s/good/evil/ $(find ../git/lfs/objects -type f); git rm -q a.bin; touch b',
      ),
      project.run('printf "\\0$API_KEY" > a.bin'),
    ]);
    expect([forged.error?.code, leak.error?.code]).toEqual(['lfs-object-missing', 'secret-in-commit']);
    lfs.refuseUploads(true);
    const overQuota = await project.run('echo large > a.bin').finally(() => lfs.refuseUploads(false));
    expect(overQuota.error).toMatchObject({ code: 'lfs-upload-failed', message: expect.stringContaining('quota') });
    expect([lfs.objects.size, await branchesOf(bare)]).toEqual([stored, ['main']]);

    expect((await again(slipway, overQuota)).state).toBe('in_review');
    expect(lfs.objects.has(oidOf('large\n'))).toBe(true);
  });

  it("follows the target's .lfsconfig only to a listed host, and without the project's token", async () => {
    const { cloneUrl } = await host.createRepository('team/elsewhere', {
      ...ATTRIBUTES,
      '.lfsconfig': `[lfs]\n\turl = ${otherHost.url}/store/info/lfs\n`,
      'a.bin': otherLfs.add('from elsewhere\n'),
    });
    const project = await addProject(slipway, cloneUrl, { token });
    const ticket = await project.run(
      `cat a.bin; echo new > b.bin; git config -f .lfsconfig lfs.url ${host.url}/info/lfs`,
    );
    expect(ticket.error?.code).toBe('git-host-not-allowed');
    expect(otherLfs.tokens).toEqual([]);

    await project.configure({ gitHosts: [new URL(otherHost.url).host] });
    expect((await succeeded(slipway, await again(slipway, ticket))).answer).toBe('from elsewhere');
    expect([otherLfs.objects.has(oidOf('new\n')), lfs.objects.has(oidOf('new\n'))]).toEqual([true, false]);
    expect(new Set(otherLfs.tokens)).toEqual(new Set([undefined]));
  });

  it("takes the objects of a local HEAD from the person's checkout, and uploads them to a remote that is a path", async () => {
    const { checkout, remote } = await createRemote(ATTRIBUTES);
    await git(checkout, 'lfs', 'install', '--local', '--skip-repo');
    await commitFiles(checkout, { 'a.bin': 'only here\n' }, 'Not pushed');
    const project = await addProject(slipway, checkout);
    expect((await project.succeed('cat a.bin; touch b', 'local')).answer).toBe('only here');
    expect((await readdir(path.join(remote, 'lfs/objects'), { recursive: true })).join()).toContain(
      oidOf('only here\n'),
    );
  });

  it('names a missing object and makes no worktree', async () => {
    const { cloneUrl } = await host.createRepository('team/lost', { ...ATTRIBUTES, 'a.bin': pointerTo('lost') });
    const project = await addProject(slipway, cloneUrl, { token });
    expect((await project.run('true')).error?.code).toBe('lfs-fetch-failed');
    expect(await project.list('tickets')).toEqual([]);
  });
});

describe('submodules', () => {
  async function createNested(name: string) {
    const [app, lib, deep] = await Promise.all([
      host.createRepository(`${name}/app`, {
        '.slipway.yml': 'setup: git submodule update --init --recursive && mkdir lib/out && cp lib/deep/file lib/out/',
      }),
      host.createRepository(`${name}/lib`, {
        ...ATTRIBUTES,
        'a.bin': lfs.add('large\n'),
        file: 'one\n',
        '.gitignore': 'out/\n',
      }),
      host.createRepository(`${name}/deep`, { file: 'deep\n' }),
    ]);
    await pointSubmodule(lib, 'deep', '../deep.git', await headOf(deep));
    await pointSubmodule(app, 'lib', '../lib.git', await headOf(lib));
    return { app, lib, project: await addProject(slipway, app.cloneUrl, { token }) };
  }

  it('checks out nested ones for setup and the agent, and follows them after a sync', async () => {
    const { app, lib, project } = await createNested('nested');
    const look =
      'git submodule update --init --recursive; cat lib/{file,a.bin,deep/file,out/file}; git status --porcelain';
    const ticket = await project.succeed(inTwoRuns(`${look}; touch work`, `${SYNC}; cat lib/file`));
    expect(ticket.answer).toBe('one\nlarge\ndeep\ndeep');

    const moved = await commitFiles(lib.checkout, { file: 'two\n' }, 'On no branch');
    await git(lib.checkout, 'push', '--quiet', 'origin', 'HEAD:refs/pull/1/head');
    await pointSubmodule(app, 'lib', '../lib.git', moved);
    expect((await succeeded(slipway, await again(slipway, ticket))).answer).toBe('two');
    expect(await git(app.bare, 'rev-parse', `${ticket.branch}:lib`)).toBe(moved);
  });

  it('reports work inside one, and never pushes a gitlink that its remote lacks', async () => {
    const { app, project } = await createNested('work');
    const changed = await project.succeed('echo more >> lib/deep/file');
    expect(await logOf(slipway, changed)).toContain('not pushed: uncommitted changes in lib/deep.');

    const committed = await project.run('cd lib; echo mine > file; git commit -qam Mine');
    expect(committed.error?.code).toBe('submodule-commit-unpushed');
    expect(await logOf(slipway, committed)).toContain('not pushed: commits in lib.');
    expect(await branchesOf(app.bare)).toEqual(['main']);

    const older = await project.succeed('cd lib; rm -r deep; git checkout -q HEAD^');
    expect(older.state).toBe('in_review');
  });

  it('refuses a path, an unlisted host and a commit that the remote lacks', async () => {
    const [app, lib] = await Promise.all([host.createRepository('far/app'), otherHost.createRepository('far/lib')]);
    const project = await addProject(slipway, app.cloneUrl, { token });
    const errorWith = async (url: string, commit: string) => {
      await pointSubmodule(app, 'lib', url, commit);
      return (await project.run('cat lib/README.md')).error;
    };
    const commit = await headOf(lib);
    expect((await errorWith(lib.bare, commit))?.message).toContain("a path on the runner's machine");
    expect((await errorWith(lib.cloneUrl, commit))?.nextStep).toContain('gitHosts');
    expect(otherHost.gitRequests).toEqual([]);

    await project.configure({ gitHosts: [new URL(otherHost.url).host] });
    expect((await errorWith(lib.cloneUrl, '1'.repeat(40)))?.code).toBe('submodule-commit-missing');
    expect(await project.list('tickets')).toEqual([]);
    expect(await errorWith(lib.cloneUrl, commit)).toBeNull();
    expect(otherHost.gitRequests.filter((request) => request.token)).toEqual([]);
  });
});

describe('git dependencies', () => {
  it('lets setup read a listed private repository, and the agent neither it nor the token', async () => {
    const [app, dependency] = await Promise.all([
      host.createRepository('deps/app', { '.gitignore': 'vendor/\n' }),
      host.createRepository('deps/private', { file: 'private code\n' }),
    ]);
    const project = await addProject(slipway, app.cloneUrl, {
      token,
      settings: { gitDependencies: [dependency.cloneUrl] },
    });
    const setup = `git clone -q ${dependency.cloneUrl} vendor/a && git clone -q git@127.0.0.1:deps/private vendor/b && env > vendor/env && ! git -C vendor/a push -q origin HEAD:refs/heads/x`;
    await app.push({ '.slipway.yml': JSON.stringify({ setup }) });
    const ticket = await project.succeed(
      `cat vendor/{a,b}/file; env | grep -rl ${token} - vendor || true; if git ls-remote ${dependency.cloneUrl} 2>/dev/null || [ -e /slipway/dependencies ]; then exit 1; fi`,
    );
    expect(ticket.answer).toBe('private code\nprivate code');
  });
});
