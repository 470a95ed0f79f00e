import { existsSync } from 'node:fs';
import { appendFile, cp, mkdir, readFile, rm, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { fileURLToPath } from 'node:url';
import { createRemote, git, type TestRemote } from '@slipway/testkit/repositories';
import { execa } from 'execa';

export const CACHE = fileURLToPath(new URL('../../.cache', import.meta.url));
const INSTALLED = path.join(CACHE, 'web-project');

/** Holds the tarball of every dependency, so that nothing is downloaded while a figure is measured. */
export const NPM_CACHE = path.join(CACHE, 'npm');

export const TRACKED_FILES = 2800;

const MANIFEST = {
  name: 'web-project',
  private: true,
  dependencies: {
    '@emotion/react': '11.14.0',
    '@emotion/styled': '11.14.0',
    '@mui/material': '6.4.0',
    'date-fns': '4.1.0',
    lodash: '4.17.21',
    next: '15.5.9',
    react: '19.1.0',
    'react-dom': '19.1.0',
    rxjs: '7.8.1',
  },
  devDependencies: { eslint: '9.18.0', jest: '29.7.0', prettier: '3.4.2', typescript: '5.7.3' },
  jest: { roots: ['test'], transform: {} },
};

/** Downloads the project's dependencies, once. Returns the folder that holds its manifest, lockfile and packages. */
export async function installedProject(): Promise<string> {
  const done = path.join(INSTALLED, 'done');
  if (existsSync(done) && (await readFile(done, 'utf8')) === JSON.stringify(MANIFEST)) return INSTALLED;
  console.error("Downloading the benchmark project's dependencies.");
  await rm(INSTALLED, { recursive: true, force: true });
  await mkdir(INSTALLED, { recursive: true });
  await writeFile(path.join(INSTALLED, 'package.json'), JSON.stringify(MANIFEST, null, 2));
  const options = [
    '--cache',
    NPM_CACHE,
    '--omit-lockfile-registry-resolved',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  ];
  await execa('npm', ['install', ...options], { cwd: INSTALLED });
  await writeFile(done, JSON.stringify(MANIFEST));
  return INSTALLED;
}

const testOf = (name: string): string =>
  `test('loads ${name}', () => expect(Object.keys(require('${name}'))).not.toHaveLength(0));\n`;

export interface WebProject extends TestRemote {
  /** Pushes a change to ten source files to the target. */
  moveTarget(): Promise<void>;
}

/** A repository of real source files. `scale` multiplies their number; without `dependencies` it has no lockfile. */
export async function createWebProject({ scale = 1, dependencies = true } = {}): Promise<WebProject> {
  const installed = await installedProject();
  const read = (name: string): Promise<string> => readFile(path.join(installed, name), 'utf8');
  const tested = [
    '@mui/material',
    '@emotion/styled',
    'date-fns',
    'lodash',
    'react-dom/server',
    'rxjs',
    'typescript',
    'eslint',
  ];
  const remote = await createRemote({
    '.gitignore': 'node_modules\n',
    'package.json': await read('package.json'),
    ...(dependencies && { 'package-lock.json': await read('package-lock.json') }),
    ...Object.fromEntries(tested.map((name, index) => [`test/${index}.test.js`, testOf(name)])),
  });

  const packages = path.join(installed, 'node_modules');
  const { stdout } = await execa(
    'find',
    ['@mui/material', 'rxjs/src', '-type', 'f', '(', '-name', '*.js', '-o', '-name', '*.ts', ')'],
    { cwd: packages },
  );
  const originals = stdout
    .split('\n')
    .filter((file) => !file.includes('node_modules'))
    .sort()
    .slice(0, TRACKED_FILES);
  const sources: string[] = [];
  for (let copy = 0; copy < scale; copy++) {
    for (const original of originals) {
      const file = path.join(remote.checkout, `src/part-${copy}`, original);
      await cp(path.join(packages, original), file);
      // Or git would store each file once for all the copies.
      await appendFile(file, `// part ${copy}\n`);
      sources.push(file);
    }
  }
  const publish = async (message: string, ...paths: string[]): Promise<void> => {
    await git(remote.checkout, 'add', '--', ...paths);
    await git(remote.checkout, '-c', 'gc.auto=0', 'commit', '--quiet', '--message', message);
    await git(remote.checkout, 'push', '--quiet', 'origin', 'main');
  };
  await publish('Add the sources', 'src');
  await git(remote.checkout, 'gc', '--quiet');

  let moves = 0;
  return {
    ...remote,
    async moveTarget() {
      moves++;
      const files = Array.from(
        { length: 10 },
        (_, index) => sources[(moves * 7919 + index * 104_729) % sources.length] ?? '',
      );
      for (const file of files) await appendFile(file, `// change ${moves}\n`);
      await publish(`Change ${moves}`, ...files);
    },
  };
}
