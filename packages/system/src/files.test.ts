import { mkdir, readdir, stat, writeFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../testkit/src/repositories.ts';
import { readTextIfExists, writePrivateFile } from './files.ts';

test('a private file replaces a readable one, and a failed write leaves no draft', async () => {
  const folder = await temporaryFolder();
  await writeFile(`${folder}/token`, 'old', { mode: 0o644 });
  await writePrivateFile(`${folder}/token`, 'new');
  expect(await readTextIfExists(`${folder}/token`)).toBe('new');
  expect((await stat(`${folder}/token`)).mode & 0o777).toBe(0o600);
  await mkdir(`${folder}/taken`);
  await expect(writePrivateFile(`${folder}/taken`, 'new')).rejects.toThrow('EISDIR');
  expect(await readdir(folder)).toEqual(['taken', 'token']);
});

test('only a missing file reads as undefined', async () => {
  const folder = await temporaryFolder();
  expect(await readTextIfExists(`${folder}/missing`)).toBeUndefined();
  await expect(readTextIfExists(folder)).rejects.toThrow('EISDIR');
});
