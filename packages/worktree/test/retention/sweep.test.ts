import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, renameSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { UNDO_MS } from '@slipway/contract/retention';
import { diskUsage } from '@slipway/system/folders';
import { git, temporaryFolder } from '@slipway/testkit/repositories';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { readDiff } from '../../src/clone/changes.ts';
import { partsOf } from '../../src/layout.ts';
import { readRecord } from '../../src/record.ts';
import { readArchives } from '../../src/retention/archives.ts';
import { KEPT_REF, recallPins } from '../../src/retention/compaction.ts';
import { dropDependencies } from '../../src/retention/slim.ts';
import { commit, openFixture, readFiles, readWork, type Fixture } from './fixture.ts';
import { watchSteps } from './steps.ts';

const DAY_MS = 86_400_000;
let project: Fixture;
beforeEach(async () => void (project = await openFixture()));
afterEach(() => (vi.useRealTimers(), project.close()));

const later = (ms: number) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + ms });
const keysOf = (entries: Array<{ ticket: string }>) => entries.map(({ ticket }) => ticket).sort();

test('a sweep waits for the end and for retention, unless the agent asked; an archive lasts 30 days', async () => {
  const [open, ended] = [await project.leave(), await project.leave()];
  const [asked, askedButHeld] = [
    await project.leave('', { removalRequested: true }),
    await project.leave('touch work', { removalRequested: true }),
  ];
  project.tickets.set(open, { endedAt: null });
  const retentionMs = async () => 3 * DAY_MS;

  expect(keysOf((await project.sweep({ retentionMs, dryRun: true })).removed)).toEqual([asked]);
  expect(existsSync(project.folderOf(asked))).toBe(true);
  const first = await project.sweep({ retentionMs });
  expect(keysOf(first.removed)).toEqual([asked]);
  expect(first.kept).toMatchObject([
    { ticket: open, holds: [{ kind: 'open-ticket' }], dueAt: null },
    { ticket: ended, holds: [], dueAt: expect.any(String) },
    { ticket: askedButHeld, holds: [{ kind: 'untracked-files' }] },
  ]);
  expect(first.bytesFreed).toBeGreaterThan(0);

  later(UNDO_MS - DAY_MS);
  expect(keysOf((await project.sweep({ retentionMs })).removed)).toEqual([ended]);
  expect((await readArchives(project.clone.folders)).archives.map(({ key }) => key)).toEqual([ended, asked]);
  later(2 * DAY_MS);
  await project.sweep({ retentionMs });
  await expect(project.retention.restore(asked)).rejects.toMatchObject({ code: 'no-archive' });
  await project.retention.restore(ended);
});

test('worktrees of open tickets cost a sweep no program and no write', async () => {
  const steps = async () => {
    let count = 0;
    await project.sweep().finally(watchSteps(() => count++));
    return count;
  };
  const alone = await steps();
  for (let made = 0; made < 3; made++) project.tickets.set(await project.leave(), { endedAt: null });
  expect(await steps()).toBe(alone);
  project.tickets.clear();
  expect(await steps()).toBeGreaterThan(alone);
});

test('a sweep touches only what Slipway made, and keeps what it cannot read', async () => {
  const [damaged, moved] = [await project.leave(), await project.leave()];
  writeFileSync(partsOf(project.folderOf(damaged)).record, '{');
  const elsewhere = path.join(await temporaryFolder(), 'moved');
  renameSync(project.folderOf(moved), elsewhere);
  symlinkSync(elsewhere, project.folderOf(moved));
  const strangers = [path.join(project.clone.folders.tickets, 'notes'), project.folderOf('mine')];
  for (const folder of strangers) mkdirSync(folder);
  const before = [readFiles(elsewhere), readWork(project.folderOf(damaged))];

  const { removed, kept, unmanaged } = await project.sweep();
  expect(removed).toEqual([]);
  expect(kept).toMatchObject([{ ticket: damaged, holds: [{ kind: 'unverified' }] }]);
  expect(new Set(unmanaged)).toEqual(new Set([...strangers, project.folderOf(moved)]));
  await project.discard(damaged);
  await project.retention.restore(damaged);
  expect([readFiles(elsewhere), readWork(project.folderOf(damaged))]).toEqual(before);
});

test('pins and packs stay few, and an archive and its diff outlast the remote and a pruning', async () => {
  const { clone } = project;
  const key = await project.leave(`${commit('a')}; echo new > new`);
  await project.pushWork(key);
  // Now the clone has the only copy.
  await project.run(key, 'git gc -q --prune=now');
  const work = readWork(project.folderOf(key));
  await project.discard(key);
  await project.deleteBranch(key);
  await project.fetch();

  const unpinned: string[] = [];
  for (let count = 0; count < 20; count++) {
    unpinned.push(await clone.git.text(['hash-object', '-w', '--stdin'], { input: `${count}` }));
    await clone.git.text(['pack-objects', '-q', `${clone.objectsFolder}/pack/pack`], { input: `${unpinned.at(-1)}\n` });
  }
  await clone.git.text(['prune-packed']);
  expect((await project.sweep()).warnings).toEqual([]);
  expect(await clone.git.lines(['for-each-ref', '--format=%(refname)'])).toEqual([
    KEPT_REF,
    'refs/remotes/origin/main',
  ]);
  expect(await clone.git.text(['count-objects', '-v'])).toMatch(/^packs: [1-3]$/m);
  expect(await clone.git.text(['cat-file', '--batch-check'], { input: unpinned.join('\n') })).not.toContain('missing');

  await git(clone.folders.clone, 'gc', '-q', '--prune=now');
  renameSync(project.remote, `${project.remote}.gone`);
  await recallPins(clone, key);
  expect((await readDiff(clone, key)).files).toEqual([{ path: 'a', added: 1, deleted: 0 }]);
  await project.retention.restore(key);
  expect(readWork(project.folderOf(key))).toEqual(work);
  await project.run(key, 'git fsck --full');
});

test('an archive keeps no copy of what the clone has, and no block for each small file', async () => {
  for (let count = 0; count < 100; count++) writeFileSync(path.join(project.checkout, `${count}`), randomBytes(2000));
  await git(project.checkout, 'add', '.');
  await git(project.checkout, 'commit', '-qm', 'Add many files');
  await git(project.checkout, 'push', '-q');
  await project.fetch();
  const key = await project.leave(`git add --renormalize .; ${commit('a')}; echo stashed > a; git stash -q`);
  expect(await diskUsage(partsOf(project.folderOf(key)).git)).toBeGreaterThan(400_000);

  const removal = await project.discard(key);
  expect(removal.kind === 'removed' && removal.archive.bytes).toBeLessThan(50_000);
  await project.retention.restore(key);
  expect(await project.run(key, 'git fsck --full; git status --porcelain; git show stash:a')).toBe('stashed');
});

test('only ignored copies of dependencies are dropped, and setup is then due again', async () => {
  const setup = { recipe: 'r', commit: project.target(), read: [] };
  const key = await project.leave(
    'mkdir -p src/node_modules/x venv build; seq 9999 | tee src/node_modules/x/a venv/mine > build/b',
    { setup },
  );
  expect(await dropDependencies(project.retention, key)).toBeGreaterThan(40_000);
  const left = Object.keys(readFiles(project.treeOf(key)));
  expect(left.filter((name) => /node_modules|venv|build/.test(name))).toEqual(['build/b', 'venv/mine']);
  expect((await readRecord(project.folderOf(key))).setup).toBeNull();
});
