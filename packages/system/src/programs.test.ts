import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { expect, test } from 'vitest';
import { temporaryFolder } from '../../testkit/src/repositories.ts';
import { findProgram } from './programs.ts';

test('a program is an executable file in an absolute folder of PATH', async () => {
  const [plain, nested, real] = await Promise.all([1, 2, 3].map(temporaryFolder));
  await writeFile(`${plain}/tool`, '');
  await mkdir(`${nested}/tool`);
  await writeFile(`${real}/tool`, '', { mode: 0o755 });
  expect(findProgram('tool', [plain, nested, real].join(':'))).toBe(`${real}/tool`);
  expect(findProgram('tool', path.relative('.', real))).toBeUndefined();
});
