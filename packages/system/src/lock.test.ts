import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { temporaryFolder } from '../../testkit/src/repositories.ts';
import { tryLockFolder } from './lock.ts';

test('a folder has one holder until it is released', async () => {
  const folder = path.join(await temporaryFolder(), 'new', 'home');
  const release = tryLockFolder(folder);
  expect(tryLockFolder(folder)).toBeUndefined();
  release();
  const again = tryLockFolder(folder);
  expect(again).toBeTypeOf('function');
  again();
});

test("a second process is refused, and gets the lock after kill -9, though the holder's child lives on", async () => {
  const folder = await temporaryFolder();
  const script = `
    import { spawn } from 'node:child_process';
    import { tryLockFolder } from './lock.ts';
    tryLockFolder(process.argv[1]);
    console.log(String(spawn('sleep', ['60']).pid));`;
  const holder = spawn(process.execPath, ['--import=tsx', '--input-type=module', '--eval', script, folder], {
    cwd: import.meta.dirname,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  onTestFinished(() => void holder.kill('SIGKILL'));
  const [childId] = await once(holder.stdout, 'data');
  onTestFinished(() => void process.kill(Number(childId)));
  expect(tryLockFolder(folder)).toBeUndefined();
  holder.kill('SIGKILL');
  await once(holder, 'exit');
  const release = tryLockFolder(folder);
  expect(release).toBeTypeOf('function');
  release();
});
