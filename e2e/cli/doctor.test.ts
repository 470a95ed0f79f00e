import { readdir, readFile, symlink } from 'node:fs/promises';
import path from 'node:path';
import { findProgram } from '@slipway/system/programs';
import { createCli } from '@slipway/testkit/slipway';
import { expect, test } from 'vitest';
import { createHolds, expectRefusal } from './support.ts';

/** The CLI on a machine that lacks some programs, and whose package manager is `aptGet`. */
async function machineWithout(missing: string[], aptGet = 'exit 100') {
  const { folder, addProgram } = await createHolds();
  await addProgram('apt-get', aptGet);
  await addProgram('sudo', 'exec "$@"');
  const taken = new Set([...missing, ...(await readdir(folder))]);
  const programs = (await readdir('/usr/bin')).filter((name) => !taken.has(name));
  await Promise.all(programs.map((name) => symlink(path.join('/usr/bin', name), path.join(folder, name))));
  return { folder, ...(await createCli({ env: { PATH: folder } })) };
}

test('names what is missing and how to get it', async () => {
  const { stdout, exitCode } = await (await machineWithout(['bwrap', 'git'])).cli('doctor', '--json');
  expect(exitCode).toBe(1);
  for (const name of ['bubblewrap', 'git']) {
    expect(JSON.parse(stdout)).toContainEqual(
      expect.objectContaining({ name, status: 'missing', nextStep: expect.any(String) }),
    );
  }
});

test('--fix installs bubblewrap, saying so', async () => {
  const aptGet = `echo "$@" | tee -a "$PATH/calls"; [ $1 = update ] || ln -s ${findProgram('bwrap')} "$PATH"`;
  const machine = await machineWithout(['bwrap'], aptGet);
  const { stdout, stderr, exitCode } = await machine.cli('doctor', '--fix', '--json');
  expect(stderr).toContain('Installing bubblewrap with apt-get');
  expect(await readFile(path.join(machine.folder, 'calls'), 'utf8')).toMatch(/^update.*\ninstall .* bubblewrap\n$/);
  expect(JSON.parse(stdout)).toContainEqual(expect.objectContaining({ name: 'bubblewrap', status: 'ok' }));
  expect(exitCode).toBe(0);
});

test('--fix says when it could not, and run refuses to go without a sandbox', async () => {
  const machine = await machineWithout(['bwrap']);
  expectRefusal(await machine.cli('doctor', '--fix', '--json'), /Could not install bubblewrap/);
  expectRefusal(await machine.cli('run', 'Anything', '--command', 'true', '--json'), /bubblewrap/);
});
