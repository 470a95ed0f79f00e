// Behind every npm script. It runs before anything is installed, so it is JavaScript and needs only Node and npm.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { build, install, manifest, run, runWithPnpm, setUp, userEnvironment } from './workspace.mjs';

const [task, ...args] = process.argv.slice(2);

const tasks = {
  async start() {
    build();
    const slipwayArgs = args.length > 0 ? args : ['up'];
    const runsTickets = ['up', 'run'].includes(slipwayArgs.find((arg) => arg !== '--json'));
    if (runsTickets && process.platform === 'linux' && spawnSync('bwrap', ['--version']).error) {
      // If this fails it says why, and Slipway goes on to refuse all runs.
      spawnSync(process.execPath, ['bin/slipway.js', 'doctor', '--fix'], { stdio: ['ignore', 2, 2] });
    }
    // In this process, so that signals and the exit code need no passing on.
    process.argv.splice(1, Infinity, path.resolve('bin/slipway.js'), ...slipwayArgs);
    process.chdir(process.env.INIT_CWD ?? '.');
    const kept = userEnvironment();
    for (const name of Object.keys(process.env)) delete process.env[name];
    Object.assign(process.env, kept);
    await import('../bin/slipway.js');
  },

  build: () => build(),

  /** With arguments, only the vitest files that they match. */
  test() {
    prepareTests();
    // Some tests run pnpm in a sandbox.
    runWithPnpm('vitest', ['run', ...args], run);
    if (args.length === 0) run('playwright', ['test'], { cwd: 'e2e' });
  },

  check() {
    install('everything');
    // The Prisma client is generated, and types depend on it.
    runWithPnpm('turbo', ['run', 'build', '--filter=@slipway/store']);
    run('oxfmt', ['--check']);
    run('oxlint', ['--type-aware']);
    run('tsc', ['-p', '.']);
    run('tsc', ['-p', 'apps/web']);
    runWithPnpm('pnpm', ['--filter=@slipway/store', 'run', 'check-migrations']);
  },

  format() {
    install('product');
    run('oxfmt', args);
  },

  bench() {
    prepareTests();
    run('tsx', ['bench/src/main.ts', ...args]);
  },

  /** npm runs this before it packs, and when it installs from a git URL. */
  prepare() {
    // pnpm runs it too, in the middle of the install that a task started.
    if (process.env.npm_config_user_agent?.startsWith('pnpm')) return;
    if (/[\\/]git-clone\w+$/.test(process.cwd())) {
      // npm prepares a git install twice. The first pass is its inner install.
      if (process.env._PACOTE_NO_PREPARE_) return;
      unlinkTemporaryClone();
    }
    build({ forPacking: true });
  },
};

function prepareTests() {
  install('everything');
  setUp('tsx', ['scripts/test-tools.ts']);
  build();
}

/** Under `npm install --global`, the inner install links the temporary clone in place of the package. */
function unlinkTemporaryClone() {
  const installed = path.join(process.env.npm_config_global_prefix ?? '', 'lib', 'node_modules', manifest.name);
  if (!fs.lstatSync(installed, { throwIfNoEntry: false })?.isSymbolicLink()) return;
  if (fs.realpathSync(installed) !== process.cwd()) return;
  fs.unlinkSync(installed);
  fs.mkdirSync(installed);
}

if (!process.env.npm_execpath || !Object.hasOwn(tasks, task)) {
  console.error(`Run this as \`npm run TASK\`, where TASK is one of: ${Object.keys(tasks).join(', ')}.`);
  process.exit(2);
}
await tasks[task]();
