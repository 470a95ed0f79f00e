import { stat } from 'node:fs/promises';
import path from 'node:path';
import { createRemote } from '@slipway/testkit/repositories';
import { startServe } from '@slipway/testkit/serve';
import { startServices } from '@slipway/testkit/services';
import { createCli, startSlipway } from '@slipway/testkit/slipway';
import { expect, onTestFinished, test } from 'vitest';

test('a backup of a running `up` is restored into PostgreSQL, served twice, and restored into a new home', async () => {
  const [slipway, services, { checkout }] = await Promise.all([
    startSlipway({ slots: 1 }),
    startServices(),
    createRemote(),
  ]);
  onTestFinished(async () => {
    await Promise.all([slipway.stop(), services.close()]);
  });
  await slipway.api('POST /projects', { body: { source: checkout, name: 'shop' } });
  const { key } = await slipway.api('POST /tickets', { body: { project: 'shop', title: 'Kept', backlog: true } });

  const file = path.join(slipway.userHome, 'backup.gz');
  expect(await slipway.json('backup', file)).toMatchObject({ file });
  expect((await stat(file)).mode & 0o777).toBe(0o600);
  expect(await slipway.json('backup', file)).toMatchObject({ error: { code: 'file-exists' } });
  expect(await slipway.json('restore', file)).toMatchObject({ error: { code: 'home-in-use' } });
  await slipway.stop();

  // The key is the one that the old home has.
  const { DATABASE_URL, REDIS_URL } = services.env;
  const shared = { home: slipway.home, env: { DATABASE_URL, REDIS_URL, SLIPWAY_LOG_TO: 'stderr' } };
  const onPostgres = await createCli(shared);
  expect(await onPostgres.json('restore', file)).toMatchObject({ target: 'PostgreSQL' });
  const first = await startServe(shared);
  onTestFinished(async () => {
    await first.stop();
  });
  const second = await startServe(shared);
  onTestFinished(async () => {
    await second.stop();
  });
  await second.api('POST /tickets/:key/cancel', { params: { key } });
  expect(await first.api('GET /tickets/:key', { params: { key } })).toMatchObject({
    title: 'Kept',
    state: 'cancelled',
  });
  expect((await Promise.all([first.stop(), second.stop()])).map(({ exitCode }) => exitCode)).toEqual([0, 0]);
  expect(second.output()).toContain(`"ticket":"${key}"`);
  expect(second.output()).not.toMatch(/sign-in#|slipway_/);

  const later = path.join(slipway.userHome, 'later.gz');
  await onPostgres.json('backup', later);
  const fresh = await createCli();
  await fresh.json('restore', later, '--key-file', path.join(slipway.home, 'server/key'));
  const embedded = await startServe({ home: fresh.home });
  onTestFinished(async () => {
    await embedded.stop();
  });
  expect(await embedded.api('GET /tickets/:key', { params: { key } })).toMatchObject({ state: 'cancelled' });
}, 300_000);
