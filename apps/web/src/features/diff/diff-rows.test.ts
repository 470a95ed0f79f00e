import { execFileSync } from 'node:child_process';
import { chmodSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { toRows } from './diff-rows.ts';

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
