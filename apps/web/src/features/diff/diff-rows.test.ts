import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { createPatch } from 'diff';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { codeOf, toRows } from './diff-rows.ts';

test("every kind of change in git's own output lands under its file", () => {
  const folder = mkdtempSync(path.join(tmpdir(), 'slipway-diff-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const at = (name) => path.join(folder, name);
  const git = (...args) =>
    execFileSync('git', args, { cwd: folder, encoding: 'utf8', env: { PATH: process.env.PATH } });
  const write = (files) => Object.entries(files).forEach(([name, text]) => writeFileSync(at(name), text));

  git('init', '-q');
  write({ edited: 'one\n-- two\n', gone: 'bye\n', old: 'moved\n', script: 'run\n', link: 'file\n' });
  git('add', '.');
  const base = git('write-tree').trim();
  write({ edited: 'one\n++ three', 'a "é"\tb.txt': 'odd\u202e\r\n', 'with space': '', picture: '\0\x01' });
  rmSync(at('gone'));
  rmSync(at('link'));
  symlinkSync('edited', at('link'));
  renameSync(at('old'), at('new name'));
  chmodSync(at('script'), 0o755);
  git('add', '.');

  const names = git('diff', '--cached', '--name-only', '-z', base).split('\0').filter(Boolean);
  const files = [...names, 'past the limit'].map((name) => ({ path: name, added: 0, deleted: 0 }));
  const { rows, starts } = toRows({ files, patch: git('diff', '--cached', base) });
  const describe = (row) =>
    row.text ?? `${row.oldNumber ?? '_'} ${row.newNumber ?? '_'} ${row.sign}${row.block.lines[row.indexInBlock]}`;
  const byFile = files.map((file, index) => [
    file.path,
    rows.slice(starts[index]! + 1, starts[index + 1]).map(describe),
  ]);

  expect(Object.fromEntries(byFile)).toEqual({
    'a "é"\tb.txt': ['New file', '_ 1 +odd<U+202E>'],
    edited: ['@@ -1,2 +1,2 @@', '1 1  one', '2 _ --- two', '_ 2 +++ three', 'No newline at end of file'],
    gone: ['Deleted', '1 _ -bye'],
    link: ['Deleted', '1 _ -file', 'New symbolic link', '_ 1 +edited', 'No newline at end of file'],
    'new name': ['Renamed from old'],
    picture: ['New file · Binary file'],
    script: ['Mode changed from 100644 to 100755'],
    'with space': ['New file'],
    'past the limit': ['Not shown here. Check the ticket out to read this file.'],
  });
});

test('each line of a patch has its number in the old file and in the new, even one that looks like a header', () => {
  const file = fc.array(
    fc.constantFrom('a', 'b', '', '-- a/x', '++ b/x', '@@ -1 +1 @@', 'diff --git a/x b/x', '\\ x'),
    { size: 'medium' },
  );
  const property = fc.property(file, file, (before, after) => {
    const [old, now] = [before, after].map((lines) => lines.map((line) => `${line}\n`).join(''));
    const { rows } = toRows({ files: [{ path: 'x', added: 0, deleted: 0 }], patch: createPatch('x', old!, now!) });
    const lines = rows.filter((row) => row.kind === 'line');
    for (const row of lines) {
      if (row.oldNumber) expect(codeOf(row)).toBe(before[row.oldNumber - 1]);
      if (row.newNumber) expect(codeOf(row)).toBe(after[row.newNumber - 1]);
    }
    const count = (sign: string) => lines.filter((row) => row.sign === sign).length;
    expect(count('+') - count('-')).toBe(after.length - before.length);
  });
  fc.assert(property, { seed: 1, numRuns: 50 });
});
