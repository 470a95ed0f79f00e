import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { createRemote, git } from './repositories.ts';

test('a push adds and deletes files on the remote, and takes nothing else along', async () => {
  const { remote, checkout, push } = await createRemote({ '.gitignore': '*.log\n', 'old.txt': 'old' });
  await writeFile(path.join(checkout, 'notes.txt'), 'mine');
  const commit = await push({ 'old.txt': null, 'deep/*.log': 'new' });
  expect(await git(remote, 'rev-parse', 'HEAD')).toBe(commit);
  expect(await git(remote, 'ls-tree', '-r', '--name-only', 'main')).toBe('.gitignore\ndeep/*.log');
});

test.each(['', "process.kill(process.pid, 'SIGKILL')"])(
  'deep and locked folders go with the process: %j',
  async (end) => {
    const script = `
    import { chmodSync, mkdirSync, writeSync } from 'node:fs';
    import { temporaryFolder } from './repositories.ts';
    process.chdir(await temporaryFolder());
    writeSync(1, process.cwd());
    for (let depth = 0; depth < 600; depth++) { mkdirSync('nested-folder'); process.chdir('nested-folder'); }
    chmodSync('..', 0);
    ${end}`;
    const { stdout, stderr } = await execa(
      process.execPath,
      ['--import=tsx', '--input-type=module', '--eval', script],
      {
        cwd: import.meta.dirname,
        reject: false,
      },
    );
    expect(stderr).toBe('');
    expect(stdout).toContain('slipway-test-');
    await expect.poll(() => existsSync(path.dirname(stdout))).toBe(false);
  },
);
