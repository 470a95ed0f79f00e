import { readFile } from 'node:fs/promises';
import path from 'node:path';
import { findProgram } from '@slipway/system/programs';
import type { LoopbackServer } from '@slipway/testkit/loopback';
import { startNpmRegistry } from '@slipway/testkit/npm-registry';
import { createRemote, type Files } from '@slipway/testkit/repositories';
import { homeWith, startSlipway, SYSTEM_PATH, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { addProject, again, inTwoRuns, logOf, succeeded } from './projects.ts';

const NPM_TOKEN = 'the-registrys-token';
const PATH = [SYSTEM_PATH, path.dirname(findProgram('pnpm') ?? '/')].join(path.delimiter);
let slipway: Slipway, registry: LoopbackServer;

beforeAll(async () => {
  registry = await startNpmRegistry(
    { left: ['1.0.0', '2.0.0'], right: ['1.0.0'], '@team/own': ['1.0.0'] },
    { token: NPM_TOKEN },
  );
  const home = await homeWith({ spares: 0, network: { allow: [new URL(registry.url).host] } });
  slipway = await startSlipway({ home, env: { PATH } });
});
afterAll(() => Promise.all([slipway.stop(), registry.close()]));

/** A repository with the lockfile that the package manager itself writes. */
async function createLocked(files: Files, lockfile: string, command: string) {
  const npmrc = `registry=${registry.url}\naudit=false\nfund=false\n${files['.npmrc'] ?? ''}`;
  const origin = await createRemote({
    '.gitignore': 'node_modules/\n',
    'README.md': 'Hello\n',
    ...files,
    '.npmrc': npmrc,
  });
  const locked = await slipway.exec('sh', ['-c', command], { cwd: origin.checkout, env: { NPM_TOKEN } });
  expect(locked.exitCode, locked.stdout + locked.stderr).toBe(0);
  await origin.push({ [lockfile]: await readFile(path.join(origin.checkout, lockfile), 'utf8') });
  return origin;
}

const imports = (...names: string[]) =>
  `node -e 'for (const name of ${JSON.stringify(names)}) try { console.log(require(name)) } catch { console.log("no", name) }'`;

it('lets npm change a worktree, for good and for it alone', async () => {
  const { remote, push } = await createLocked(
    {
      'package.json': JSON.stringify({ name: 'app', dependencies: { left: '1.0.0', '@team/own': '1.0.0' } }),
      '.npmrc': `${registry.url.replace('http:', '')}/:_authToken=\${NPM_TOKEN}\n`,
    },
    'package-lock.json',
    'npm install --package-lock-only',
  );
  const project = await addProject(slipway, remote);
  await project.setSecret('NPM_TOKEN', 'setup', NPM_TOKEN);
  const show = imports('left', 'right', '@team/own');
  const untouched = 'left@1.0.0\nno right\n@team/own@1.0.0';
  const [installed, reinstalled, cleaned] = await Promise.all([
    project.succeed(inTwoRuns('npm install right left@2', show)),
    project.succeed(
      inTwoRuns(`rm -rf node_modules && npm ci; echo 'module.exports = "patched"' > node_modules/left/index.js`, show),
    ),
    project.succeed(inTwoRuns('test -z "${NPM_TOKEN-}"; git clean -xfd', 'ls')),
  ]);
  expect(installed.run?.start?.method).not.toBe('copy');
  const answers = [installed, reinstalled, cleaned].map(async (ticket) => (await again(slipway, ticket)).answer);
  expect(await Promise.all(answers)).toEqual([
    'left@2.0.0\nright@1.0.0\n@team/own@1.0.0',
    'patched\nno right\n@team/own@1.0.0',
    'README.md\npackage-lock.json\npackage.json',
  ]);

  await push({ 'README.md': 'Changed\n', 'index.js': '', 'src/more.js': '' });
  expect(await project.succeed(show)).toMatchObject({ answer: untouched, run: { start: { layer: 'hit' } } });
  expect(await project.list('layers')).toHaveLength(1);
}, 120_000);

it('lets pnpm add to a workspace, and git move one of its packages', async () => {
  const { remote } = await createLocked(
    {
      'package.json': '{"name":"top"}',
      'pnpm-workspace.yaml': 'packages: [packages/*]\n',
      'packages/a/package.json': JSON.stringify({ name: 'a', dependencies: { left: '1.0.0', b: 'workspace:*' } }),
      'packages/b/package.json': '{"name":"b","version":"1.0.0"}',
      'packages/b/index.js': 'module.exports = "b"',
    },
    'pnpm-lock.yaml',
    'pnpm install --lockfile-only',
  );
  const project = await addProject(slipway, remote);
  const show = imports('left', 'b', 'right');
  const ticket = await project.succeed(
    inTwoRuns('git mv packages/a packages/c; cd packages/c; pnpm add right', `cd packages/c; ${show}`),
  );
  const later = await succeeded(slipway, await again(slipway, ticket));
  expect(later.answer).toBe('left@1.0.0\nb\nright@1.0.0');
  expect((await project.succeed(`cd packages/a; ${show}`)).answer).toBe('left@1.0.0\nb\nno right');
}, 120_000);

it('keeps a virtual environment and an incremental build working', async () => {
  const { remote } = await createRemote({
    '.slipway.yml': 'setup: python3 -m venv --without-pip .venv && make',
    '.gitignore': 'build/\n',
    Makefile: 'all: build/a build/b\nbuild/%: %.txt\n\t@mkdir -p build; cp $< $@; echo made $@\n',
    'a.txt': 'a\n',
    'b.txt': 'b\n',
  });
  const project = await addProject(slipway, remote);
  const tryImport = '. .venv/bin/activate; python -c "import mine" 2>/dev/null || echo no module';
  const first = `echo 'print("mine")' > $(echo .venv/lib/*)/site-packages/mine.py; make; sleep 0.1; echo changed > a.txt; make | grep -x 'made build/a'`;
  const ticket = await project.succeed(inTwoRuns(first, `${tryImport}; make -q; git ls-files .venv; cat build/a`));
  expect(await logOf(slipway, ticket)).toContain('kept out of commits: .venv');
  expect((await succeeded(slipway, await again(slipway, ticket))).answer).toBe('mine\nchanged');
  expect((await project.succeed(`${tryImport}; cat build/a`)).answer).toBe('no module\na');
});
