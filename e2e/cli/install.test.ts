import { existsSync } from 'node:fs';
import { chmod, cp, readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import { git, temporaryFolder } from '@slipway/testkit/repositories';
import { CHECKOUT, ordinaryUser, SYSTEM_PATH } from '@slipway/testkit/slipway';
import { execa } from 'execa';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { expectFormatterRun, expectTenTickets } from './main-flows.ts';

vi.setConfig({ testTimeout: 300_000, hookTimeout: 300_000 });

/** A repository with the files of this checkout, and nothing installed or built. */
let source: string;
let firstStart: Awaited<ReturnType<typeof npm>>;

// These tests use the package registry, and so the machine's npm settings and caches.
// The `npm exec` that runs them has added a log level and a package, which a user's shell does not have.
const UNSET = { NODE_ENV: undefined, npm_config_loglevel: undefined, npm_config_package: undefined };
const npm = (cwd: string, args: string[], env: Record<string, string> = {}) =>
  execa('npm', args, { cwd, env: { PATH: SYSTEM_PATH, ...UNSET, ...env }, stdin: 'ignore', reject: false });

async function installGlobally(spec: string): Promise<string> {
  const prefix = await temporaryFolder();
  await chmod(prefix, 0o755);
  // npm 12 takes no git URL without it.
  const { exitCode, stderr } = await npm(prefix, ['install', '--global', '--prefix', prefix, spec], {
    npm_config_allow_git: 'all',
  });
  expect(exitCode, stderr).toBe(0);
  return path.join(prefix, 'bin/slipway');
}

beforeAll(async () => {
  source = await temporaryFolder();
  const files = (await git(CHECKOUT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard')).split('\0');
  for (const file of files.filter((name) => name && existsSync(path.join(CHECKOUT, name)))) {
    await cp(path.join(CHECKOUT, file), path.join(source, file));
  }
  await git(source, 'init', '--initial-branch=main');
  await git(source, 'add', '--all');
  await git(source, 'commit', '--message', 'Slipway');
  firstStart = await npm(source, ['start', '--', '--version']);
});

describe('npm start', () => {
  test('installs and builds with nothing on standard output, and without what only tests need', async () => {
    expect(firstStart.stdout, firstStart.stderr).toMatch(/^\d+\.\d+\.\d+$/);
    const installed = await readdir(path.join(source, 'node_modules/.pnpm'));
    expect(installed).toContainEqual(expect.stringMatching(/^fastify@/));
    expect(installed.filter((name) => /claude-code|codex|@octokit\+openapi@|playwright/.test(name))).toEqual([]);
    expect(await git(source, 'status', '--porcelain')).toBe('');
  });

  test("does not build again, and passes on the user's folder and the exit code", async () => {
    const env = { SLIPWAY_HOME: await temporaryFolder() };
    const args = ['start', '--', 'ticket', 'add', 'Read', '--project', 'any', '--body-file', 'cli.md', '--json'];
    const { stdout, stderr, exitCode } = await npm(path.join(source, 'docs'), args, env);
    // The file is read before the server is looked for.
    expect({ exitCode, code: JSON.parse(stdout).error.code }).toEqual({ exitCode: 1, code: 'server-unreachable' });
    expect(stderr).not.toMatch(/Installing|Building/);
  });
});

describe('installed from npm pack', () => {
  let bin: string;

  beforeAll(async () => {
    const { stdout, stderr, exitCode } = await npm(source, ['pack']);
    expect(exitCode, stderr).toBe(0);
    bin = await installGlobally(path.join(source, stdout));
  });

  test('it has no dependencies, and the licences of what it bundles', async () => {
    const installed = path.join(bin, '../../lib/node_modules/slipway');
    expect(await readdir(installed)).not.toContain('node_modules');
    const notices = await readFile(path.join(installed, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');
    for (const name of ['commander', 'fastify', 'react', '@electric-sql/pglite'])
      expect(notices).toContain(`\n${name} `);
  });

  test('an ordinary user runs a formatter on this repository', () =>
    expectFormatterRun(source, { bin, user: ordinaryUser }));

  test('an ordinary user runs ten tickets on four slots', () => expectTenTickets({ bin, user: ordinaryUser }));
});

test('installed from a git URL, it runs a formatter on this repository', async () => {
  await expectFormatterRun(source, { bin: await installGlobally(`git+file://${source}`) });
});
