import { spawn } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { exitCodeOf } from '@slipway/system/processes';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { build } from 'esbuild';
import { afterAll, expect, test } from 'vitest';
import { readArchives } from '../../src/retention/archives.ts';
import { commit, openFixture, readWork } from './fixture.ts';

const KILLED = 137;
const project = await openFixture();
afterAll(() => project.close());

// Bundled once, since it is started for every step.
const program = path.join(await temporaryFolder(), 'killed.mjs');
await build({
  entryPoints: [path.join(import.meta.dirname, 'killed.ts')],
  outfile: program,
  bundle: true,
  platform: 'node',
  format: 'esm',
  banner: {
    js: "import { createRequire as requireFrom } from 'node:module'; const require = requireFrom(import.meta.url);",
  },
});

const key = await project.leave(`${commit('a')}; echo s > a; git stash -q; echo changed > README.md; echo new > new`);
const folder = project.folderOf(key);
const work = readWork(folder);
const runUntil = (step: number, discard = '') =>
  exitCodeOf(
    spawn(process.execPath, [program, project.home, project.remote, key, discard, `${step}`], { stdio: 'inherit' }),
  );

async function expectWholeOrRestorable(seen: Set<string>) {
  seen.add(existsSync(folder) ? 'whole' : 'restorable');
  if (!existsSync(folder)) await project.retention.restore(key);
  expect(readWork(folder)).toEqual(work);
  expect((await readArchives(project.clone.folders)).archives).toEqual([]);
}

test('kill -9 at each step of a removal leaves the worktree whole or restorable', { timeout: 300_000 }, async () => {
  const { fingerprint } = await project.retention.inspect(key);
  const seen = new Set<string>();
  let code = KILLED;
  let steps = 0;
  while (code === KILLED) {
    code = await runUntil(++steps, fingerprint);
    await expectWholeOrRestorable(seen);
  }
  expect(code).toBe(0);
  expect(steps).toBeGreaterThan(12);
  expect([...seen]).toEqual(['whole', 'restorable']);
});

test('so does kill -9 at each step of a restore, and a sweep clears what it left', { timeout: 300_000 }, async () => {
  await project.discard(key);
  let steps = 0;
  while (!existsSync(folder)) {
    expect(await runUntil(++steps)).toBe(KILLED);
    await project.sweep();
    const [archive] = (await readArchives(project.clone.folders)).archives;
    if (archive) expect(readdirSync(archive.folder)).not.toContain('tree');
  }
  expect(steps).toBeGreaterThan(6);
  await expectWholeOrRestorable(new Set());
});
