// Builds the packages and moves the result into dist/, which may be in use all the while.
import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, renameSync, rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tryLockFolder } from '../packages/system/src/lock.ts';

/** A command that started before this build may yet load one of its own build's chunks. */
const KEEP_OLD_FILES_MS = process.argv.includes('--for-packing') ? 0 : 15 * 60_000;
/** These have fixed names and refer to the rest, so they go in last. */
const ENTRY = /^dist\/((start|main|hook-process|read-command|runner-process|pglite-thread)\.cjs|web\/index\.html)$/;

const filesIn = (folder: string): string[] =>
  readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((file) =>
    statSync(path.join(folder, file)).isFile(),
  );

const copies = (from: string, to: string) =>
  filesIn(from).map((file) => ({ source: path.join(from, file), target: path.join(to, file) }));

while (!tryLockFolder('.cache/build')) await sleep(200);

const { status } = spawnSync('turbo', ['run', 'build', '--filter=@slipway/cli'], { stdio: 'inherit' });
if (status !== 0) process.exit(status ?? 1);

const built = [...copies('apps/cli/dist', 'dist'), ...copies('apps/web/dist', 'dist/web')];
built.sort((a, b) => Number(ENTRY.test(a.target)) - Number(ENTRY.test(b.target)));
for (const { source, target } of built) {
  mkdirSync(path.dirname(target), { recursive: true });
  copyFileSync(source, `${target}.new`);
  renameSync(`${target}.new`, target);
}

const current = new Set(built.map(({ target }) => target));
for (const file of filesIn('dist').map((name) => path.join('dist', name))) {
  if (!current.has(file) && Date.now() - statSync(file).mtimeMs >= KEEP_OLD_FILES_MS) rmSync(file);
}
