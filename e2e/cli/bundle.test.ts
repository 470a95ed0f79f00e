import { chmod, cp, mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { CHECKOUT, createCli, ordinaryUser } from '@slipway/testkit/slipway';
import { expect, test } from 'vitest';

test('the only library that every command loads is its parser', async () => {
  const code = await readFile(path.join(CHECKOUT, 'dist/main.cjs'), 'utf8');
  expect(code).not.toMatch(/^(\w+ \S+ = )?require\("\.\//m);
  expect(/^\/\/ Libraries: (.*)/m.exec(code)?.[1]).toBe('commander');
});

test('a read-only package keeps compiled code in the home, and never runs that of another build', async () => {
  const installed = await temporaryFolder();
  await mkdir(path.join(installed, 'dist'));
  for (const name of ['bin', 'dist/start.cjs', 'dist/main.cjs'])
    await cp(path.join(CHECKOUT, name), path.join(installed, name), { recursive: true });
  await chmod(installed, 0o555);
  const { cli, home } = await createCli({ bin: path.join(installed, 'bin/slipway.js'), user: ordinaryUser });
  const help = async () => (await cli('--help')).stdout;
  const compiled = path.join(home, '.cache/compiled');

  try {
    expect(await help()).toContain('Turns tickets');
    const { ino } = await stat(path.join(compiled, 'main.cjs'));
    expect(await help()).toContain('Turns tickets');
    expect(await stat(path.join(compiled, 'main.cjs'))).toMatchObject({ ino });

    // Of the same length, which is all that V8 compares.
    const main = path.join(installed, 'dist/main.cjs');
    await writeFile(main, (await readFile(main, 'utf8')).replace('Turns tickets', 'Makes tickets'));
    await writeFile(path.join(compiled, 'of-an-earlier-build.cjs'), '');
    expect(await help()).toContain('Makes tickets');
    expect(await readdir(compiled)).toEqual(['main.cjs']);
  } finally {
    await chmod(installed, 0o700);
  }
});
