import { createHash } from 'node:crypto';
import path from 'node:path';
import type { Settings } from '@slipway/contract/settings';
import ignore from 'ignore';
import type { Git } from '../git.ts';
import type { SetupStamp } from '../record.ts';

/** In gitignore syntax, so each matches at any depth. */
const MANIFESTS = [
  ...['package.json', 'package-lock.json', 'npm-shrinkwrap.json', '.npmrc', '.nvmrc', '.node-version', '/patches/'],
  ...[
    'pnpm-lock.yaml',
    'pnpm-workspace.yaml',
    '.pnpmfile.*',
    'yarn.lock',
    '.yarnrc*',
    '.yarn/',
    'bun.lock*',
    'bunfig.toml',
  ],
  ...['pyproject.toml', 'uv.lock', 'uv.toml', 'poetry.lock', 'poetry.toml', 'requirements*.txt', '.python-version'],
  ...['Cargo.toml', 'Cargo.lock', 'rust-toolchain*', '.cargo/', 'go.mod', 'go.sum', 'go.work*'],
  ...['Gemfile*', 'composer.*', '.tool-versions', 'mise.toml', '.mise.toml'],
];
const manifests = ignore({ allowRelativePaths: true }).add(MANIFESTS);

/** Stands for every file in a list of those that setup read. */
export const ANY_FILE = '/';

export interface Recipe {
  run: string;
  /** The project's own list of input files. Without one, the inputs are the manifests and whatever setup reads. */
  inputs: readonly string[] | undefined;
  digest: string;
}

export function recipeOf({ setup, env, gitDependencies }: Settings, toolchainVersions: string): Recipe | undefined {
  if (!setup) return undefined;
  const { run, inputs } = typeof setup === 'string' ? { run: setup, inputs: undefined } : setup;
  const ingredients = [
    run,
    inputs,
    Object.entries(env).sort(([a], [b]) => a.localeCompare(b)),
    gitDependencies,
    toolchainVersions,
    process.platform,
    process.arch,
  ];
  return { run, inputs, digest: createHash('sha256').update(JSON.stringify(ingredients)).digest('hex') };
}

export interface PathChange {
  path: string;
  added: boolean;
}

/** The first change that makes a setup's output stale. */
export function findChangedInput(
  recipe: Recipe,
  read: readonly string[],
  changes: readonly PathChange[],
): string | undefined {
  if (recipe.inputs) {
    const named = ignore({ allowRelativePaths: true }).add(
      recipe.inputs.map((pattern) => pattern.replace(/^\.\//, '/')),
    );
    return changes.find((change) => named.ignores(change.path))?.path;
  }
  if (read.includes(ANY_FILE)) return changes[0]?.path;
  const readFiles = new Set(read);
  // A generator that reads the files of a folder would also read a new one.
  const sources = read.filter((file) => !manifests.ignores(file));
  const sourceFolders = sources.map((file) => `${path.dirname(file)}/`).filter((folder) => folder !== './');
  // The top folder holds a little of everything, so there only a file of the same kind counts.
  const topKinds = new Set(sources.filter((file) => !file.includes('/')).map((file) => path.extname(file)));
  const isLikeASource = (file: string): boolean =>
    file.includes('/') ? sourceFolders.some((folder) => file.startsWith(folder)) : topKinds.has(path.extname(file));
  const namedFiles = new Set(recipe.run.split(/[\s;&|<>()'"=]+/).map((word) => path.normalize(word)));
  return changes.find(
    ({ path: file, added }) =>
      manifests.ignores(file) || readFiles.has(file) || namedFiles.has(file) || (added && isLikeASource(file)),
  )?.path;
}

/** Why output that was made as `stamp` says does not serve `commit`, or undefined if it does. */
export async function whyStale(
  git: Git,
  recipe: Recipe,
  stamp: SetupStamp | null,
  commit: string,
): Promise<string | undefined> {
  if (!stamp) return 'its output is missing or unfinished';
  if (stamp.recipe !== recipe.digest) return 'the setup command, its variables or a toolchain changed';
  if (stamp.commit === commit) return undefined;
  const { code, stdout } = await git.attempt(['diff-tree', '-r', '-z', '--name-status', stamp.commit, commit]);
  if (code !== 0) return 'the commit that it was made from is gone';
  const changes = [...stdout.toString().matchAll(/(\w)\0([^\0]+)\0/g)].map(([, status, file = '']) => ({
    path: file,
    added: status === 'A',
  }));
  const changed = findChangedInput(recipe, stamp.read, changes);
  return changed && `${changed} changed`;
}
