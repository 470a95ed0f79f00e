import { createWriteStream, existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { withBareDatabase } from '@slipway/store/bare';
import { dump } from '@slipway/store/dump';
import { migrationsOf } from '@slipway/store/load';
import { migrate } from '@slipway/store/migrate';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { runSql } from '@slipway/testkit/services';
import { beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { backUpDirectly, restoreBackup } from '../../src/operations/backup.ts';
import { connectRunner, outcomes, startTestServer, testServices } from '../harness.ts';

const BODY = 'Quotes " and \\ (commas, too)\n\u2028 NULL {} é 🛒';
const SECRET = 'a-secret-for-runs-only';
let folder, file, keyFile, services, before, waiting;

const linesOf = async (backup) =>
  gunzipSync(await readFile(backup))
    .toString()
    .split('\n');
async function edited(change) {
  const copy = path.join(await temporaryFolder(), 'edited.gz');
  await writeFile(copy, gzipSync(change(await linesOf(file)).join('\n')));
  return copy;
}
async function newTarget() {
  const env = { DATABASE_URL: await services.postgres.createDatabase(), REDIS_URL: services.redis.url };
  return { home: await temporaryFolder(), env };
}

beforeAll(async () => {
  [folder, services] = await Promise.all([temporaryFolder(), testServices()]);
  const server = await startTestServer();
  const runner = await connectRunner(server);
  await server.api('POST /projects', { body: { source: 'https://git.example.test/shop.git', codeHost: 'git' } });
  await server.api('PUT /projects/:name/secrets/:secret', {
    params: { name: 'shop', secret: 'TAX_KEY' },
    body: { value: SECRET, scope: 'run' },
  });
  const key = await server.file('shop', { body: BODY });
  const run = await runner.claimNext();
  const events = [{ at: 1, event: { type: 'notice', level: 'warning', text: BODY } }];
  await runner.call('appendEvents', { ...run.lease, from: 0, events });
  await run.finish({ ...outcomes.unchanged, costUsd: 0.1 + 0.2 });
  waiting = await server.file('shop');
  await vi.waitUntil(async () => (await server.ticket(waiting)).run, { timeout: 60_000 });
  before = { ticket: await server.ticket(key), transcript: await server.transcript(key), token: server.adminToken };

  const response = await fetch(`${server.url}/api/v1/backup`, { headers: { authorization: `Bearer ${before.token}` } });
  [file, keyFile] = [path.join(folder, 'backup.gz'), path.join(server.home, 'server/key')];
  await writeFile(file, Buffer.from(await response.arrayBuffer()));
  await server.close();
});

test('a backup holds neither the key nor a secret', async () => {
  const text = (await linesOf(file)).join('\n');
  expect(text).toContain('Fix the cart');
  for (const secret of [(await readFile(keyFile, 'utf8')).trim(), SECRET, before.token])
    expect(text).not.toContain(secret);
});

test('a running embedded server moves to PostgreSQL, with every row as it was, and its work goes on', async () => {
  const target = await newTarget();
  await restoreBackup(target, file, keyFile);
  const again = path.join(folder, 'again.gz');
  await backUpDirectly(target, createWriteStream(again));
  expect((await linesOf(again)).slice(0, -2).sort()).toEqual((await linesOf(file)).slice(0, -2).sort());

  const server = await startTestServer(target);
  onTestFinished(() => server.close());
  expect(server.adminToken).toBe(before.token);
  expect(await server.ticket(before.ticket.key)).toEqual(before.ticket);
  expect(await server.transcript(before.ticket.key)).toEqual(before.transcript);
  const run = await (await connectRunner(server)).claimNext();
  expect(run).toMatchObject({ ticket: { key: waiting }, project: { secrets: [{ value: SECRET }] } });
  expect(await server.file('shop')).toMatch(/-3$/);
  await expect(restoreBackup(target, file)).rejects.toMatchObject({ code: 'target-not-empty' });
});

test('a dump is of one moment, whatever is written meanwhile, and takes in tables that it has never heard of', async () => {
  const target = await newTarget();
  const url = target.env.DATABASE_URL;
  await restoreBackup(target, file, keyFile);
  await runSql(url, `CREATE TABLE "Novel" (t bytea); INSERT INTO "Novel" VALUES ('\\x00ff')`);
  const records = [];
  await withBareDatabase({ url, folder }, async (pool) => {
    for await (const batch of dump(pool)) {
      if (records.length === 0) await runSql(url, `UPDATE "Ticket" SET title = 'Later'`);
      records.push(...batch);
    }
  });
  expect(JSON.stringify(records)).toContain('Fix the cart');
  expect(JSON.stringify(records)).not.toContain('Later');
  expect(records[records.findIndex(({ table }) => table === 'Novel') + 1]).toContain('x00ff');
});

test('a backup from an older version is migrated at the next start', async () => {
  const [old, target] = await Promise.all([newTarget(), newTarget()]);
  const { header } = JSON.parse((await linesOf(file))[0]);
  expect(header.migrations.length).toBeGreaterThan(1);
  await withBareDatabase({ url: old.env.DATABASE_URL, folder }, async (pool) => {
    const client = await pool.connect();
    await migrate(client, migrationsOf(header).slice(0, 1)).finally(() => client.release());
    await pool.query(`INSERT INTO "Runner" (id, name) VALUES ('old', 'veteran')`);
  });
  const older = path.join(folder, 'older.gz');
  await backUpDirectly(old, createWriteStream(older));
  await restoreBackup(target, older);
  const server = await startTestServer(target);
  onTestFinished(() => server.close());
  expect(await server.api('GET /runners')).toContainEqual(expect.objectContaining({ name: 'veteran', mode: 'active' }));
});

test('a cut, foreign or newer backup, and a missing or wrong key, are refused before anything is made', async () => {
  const [cut, otherKey] = [path.join(folder, 'cut.gz'), path.join(folder, 'other-key')];
  await writeFile(cut, (await readFile(file)).subarray(0, -20));
  await writeFile(otherKey, 'a'.repeat(64));
  const newer = await edited(([header, ...rest]) => [
    header.replace('[', '[{"name":"later","checksum":"0"},'),
    ...rest,
  ]);
  const refusals = [
    [cut, keyFile, 'backup-unreadable'],
    [keyFile, keyFile, 'backup-unreadable'],
    [path.join(folder, 'absent'), keyFile, 'backup-unreadable'],
    [await edited((lines) => lines.toSpliced(-2, 1)), keyFile, 'backup-unreadable'],
    [newer, keyFile, 'backup-newer'],
    [await edited((lines) => lines.with(0, lines[0].replace('"format":1', '"format":2'))), keyFile, 'backup-newer'],
    [file, undefined, 'wrong-key'],
    [file, otherKey, 'wrong-key'],
  ];
  const home = await temporaryFolder();
  for (const [backup, key, code] of refusals) {
    await expect(restoreBackup({ home, env: {} }, backup, key)).rejects.toMatchObject({ code });
  }
  expect(existsSync(path.join(home, 'server'))).toBe(false);
});

test('a restore that fails halfway leaves no rows, and can be made again', async () => {
  const target = await newTarget();
  const broken = await edited((lines) => lines.with(lines.indexOf('{"table":"Ticket"}') + 1, '"(not a row)"'));
  await expect(restoreBackup(target, broken, keyFile)).rejects.toThrow(/not a row/);
  expect(await restoreBackup(target, file, keyFile)).toBeGreaterThan(10);
});
