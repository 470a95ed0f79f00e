// Installs and builds the workspace, doing each only when its inputs have changed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';

const BUILD_INPUTS = [
  'apps',
  'packages',
  'prisma',
  'scripts',
  'package.json',
  'pnpm-lock.yaml',
  'turbo.json',
  'tsconfig.base.json',
];
const NOT_A_BUILD_INPUT = /^(node_modules|dist|gen|test|testkit|\.turbo|.*\.test\.tsx?)$/;
const INSTALL_STAMP = 'node_modules/.slipway-install';
const BUILD_STAMP = 'dist/.sources';
const TOOL_SETTINGS = {
  TURBO_TELEMETRY_DISABLED: '1',
  TURBO_NO_UPDATE_NOTIFIER: '1',
  // Or `pnpm run` installs the whole workspace, including what only tests need.
  pnpm_config_verify_deps_before_run: 'false',
};

export const manifest = JSON.parse(fs.readFileSync('package.json', 'utf8'));

/** The environment without what npm added for this script, which would steer any other npm or reach a sandbox. */
export function userEnvironment() {
  const added =
    /^(INIT_CWD|npm_(package|lifecycle)_.*|npm_config_(global|location|prefix|local_prefix|dry_run|json|omit|loglevel))$/i;
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !added.test(name)));
  // npm puts the node_modules/.bin of every parent folder first, and ends those with its own node-gyp-bin.
  const folders = (env.PATH ?? '').split(path.delimiter);
  env.PATH = folders.slice(folders.findIndex((folder) => folder.endsWith('node-gyp-bin')) + 1).join(path.delimiter);
  return env;
}

/** Runs a program, preferring the workspace's own, and ends the task if it fails. */
export function run(program, args, { cwd = '.', stdio = 'inherit' } = {}) {
  const env = { ...userEnvironment(), ...TOOL_SETTINGS };
  const tools = [cwd, '.'].map((folder) => path.resolve(folder, 'node_modules/.bin'));
  env.PATH = [...new Set(tools), env.PATH].join(path.delimiter);
  const { status, error } = spawnSync(program, args, { cwd, env, stdio });
  if (error) console.error(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/** Standard output is kept for the task's own result. */
export const setUp = (program, args) => run(program, args, { stdio: ['ignore', 2, 2] });

/** Runs a program with the pinned pnpm on its PATH. */
export function runWithPnpm(program, args, runner = setUp) {
  const options = ['--loglevel=error', '--yes', `--package=${manifest.packageManager}`];
  runner(process.execPath, [process.env.npm_execpath, 'exec', ...options, '--', program, ...args]);
}

/** The `product` scope leaves out what only tests need: the agent CLIs, GitHub's API description and Playwright. */
export function install(scope) {
  const isWhole = scope === 'everything' || fs.existsSync('e2e/node_modules');
  const stamp = `${isWhole} ${hash(fs.readFileSync('pnpm-lock.yaml'))}`;
  if (readStamp(INSTALL_STAMP) === stamp) return;
  console.error('Installing dependencies.');
  const filters = isWhole ? [] : [`--filter-prod=${manifest.name}`, '--filter-prod=@slipway/cli...'];
  runWithPnpm('pnpm', [
    'install',
    '--loglevel=error',
    '--frozen-lockfile',
    '--config.confirm-modules-purge=false',
    ...filters,
  ]);
  fs.writeFileSync(INSTALL_STAMP, stamp);
}

export function build({ forPacking = false } = {}) {
  const stamp = hash(BUILD_INPUTS.flatMap(describeFiles).join('\n'));
  if (!forPacking && readStamp(BUILD_STAMP) === stamp) return;
  install('product');
  console.error('Building Slipway.');
  runWithPnpm('tsx', ['scripts/build.ts', ...(forPacking ? ['--for-packing'] : [])]);
  if (!forPacking) fs.writeFileSync(BUILD_STAMP, stamp);
}

function describeFiles(entry) {
  const stats = fs.lstatSync(entry, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return [`${entry} ${stats?.size} ${stats?.mtimeMs}`];
  const names = fs.readdirSync(entry).filter((name) => !NOT_A_BUILD_INPUT.test(name));
  return names.flatMap((name) => describeFiles(path.join(entry, name)));
}

const hash = (data) => createHash('sha256').update(data).digest('hex');
const readStamp = (file) => (fs.existsSync(file) ? fs.readFileSync(file, 'utf8') : undefined);
