import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { createMaintenance } from '../src/maintenance.ts';
import { migrate } from '../src/migrate.ts';
import { openStore } from '../src/store.ts';

let folder, store, db;
const errors = [];
const open = (options) => openStore(folder, { onMaintenanceError: (error) => errors.push(error), ...options });
const addRunner = (client, name, fields) => client.runner.create({ data: { name, ...fields } });

async function reopen(options) {
  await store?.close();
  store = await open(options);
  ({ db } = store);
}

async function fsyncsDuring(write) {
  const before = store.fsyncCount();
  for (let index = 0; index < 20; index++) await write(index);
  return store.fsyncCount() - before;
}

beforeAll(async () => {
  folder = await mkdtemp(path.join(tmpdir(), 'slipway-store-'));
  await reopen();
});
afterAll(async () => {
  await store?.close();
  await rm(folder, { recursive: true });
  expect(errors).toEqual([]);
});

test("every commit waits for the disk, except a queue's", async () => {
  const queue = store.connectQueue();
  const queueWrite = (index) => queue.query(`INSERT INTO public."Runner" (id, name) VALUES ($1, $1)`, [`q${index}`]);
  expect(await fsyncsDuring(queueWrite)).toBeLessThan(3);
  const interleaved = (index) => queueWrite(20 + index).then(() => addRunner(db, `durable${index}`));
  expect(await fsyncsDuring(interleaved)).toBeGreaterThanOrEqual(20);
});

test('a second opening of the folder is refused', async () => {
  await expect(open()).rejects.toMatchObject({ code: 'home-in-use' });
});

test('concurrent transactions commit or roll back each on its own', async () => {
  const write = (index) =>
    db.$transaction(async (tx) => {
      await addRunner(tx, `tx${index}`);
      await addRunner(tx, index % 2 ? `tx${index}` : `tx${index}b`);
    });
  const results = await Promise.allSettled(Array.from({ length: 100 }, (_, index) => write(index)));
  expect(results.filter(({ reason }) => reason?.code === 'P2002')).toHaveLength(50);
  expect(await db.runner.count({ where: { name: { startsWith: 'tx' } } })).toBe(100);
});

test('a connection that dies in a transaction is rolled back, and blocks nobody', async () => {
  const client = await store.connectQueue().connect();
  await client.query(`BEGIN; INSERT INTO public."Runner" (id, name) VALUES ('dead', 'dead')`);
  client.release(true);
  expect(await db.runner.count({ where: { name: 'dead' } })).toBe(0);
});

test('a statement that has failed, in parsing or in running, works later', async () => {
  const pool = store.connectQueue();
  const divide = (by) => pool.query('SELECT n / $1 AS n FROM later', [by]);
  await expect(divide(1)).rejects.toThrow('does not exist');
  await pool.query('CREATE TABLE later AS SELECT 6 AS n');
  await expect(divide(0)).rejects.toThrow('division by zero');
  expect([(await divide(2)).rows, (await divide(3)).rows]).toEqual([[{ n: 3 }], [{ n: 2 }]]);
});

test('NUL and half of a surrogate pair break no write', async () => {
  const [text, stored] = ['a\0\udc00😀', 'a\ufffd\ufffd😀'];
  expect(await addRunner(db, text, { diagnoses: [{ [text]: text }] })).toMatchObject({
    name: stored,
    diagnoses: [{ [stored]: stored }],
  });
  expect(await db.$queryRaw`SELECT ${text} AS text, ${{ text }}::jsonb AS json`).toEqual([
    { text: stored, json: { text: stored } },
  ]);
});

test('the database refuses a second live run for a ticket or a slot', async () => {
  const { id: runnerId } = await addRunner(db, 'slots');
  const project = await db.project.create({
    data: { name: 'p', folder: 'p', keyPrefix: 'P', remote: '/p', target: 'main', codeHost: 'git' },
  });
  const createdAt = new Date();
  const fields = { projectId: project.id, title: '', body: '', state: 'queued', priority: 'low', base: 'remote' };
  await db.ticket.createMany({
    data: [1, 2].map((id) => ({ id, key: `P-${id}`, ...fields, createdAt, updatedAt: createdAt })),
  });
  const addRun = (ticketId, slot) => {
    const live = { ticketId, liveTicketId: ticketId, slot, liveSlot: slot };
    return db.run.create({
      data: { id: `${ticketId}-${slot}`, ...live, runnerId, reason: 'first', publishOnly: false, createdAt },
    });
  };
  await addRun(1, 1);
  await expect(addRun(1, 2)).rejects.toMatchObject({ code: 'P2002' });
  await expect(addRun(2, 1)).rejects.toMatchObject({ code: 'P2002' });
  await addRun(2, 2);
});

test('heartbeats alone set off no maintenance, and real work does', async () => {
  const maintain = createMaintenance(store.pool);
  const checkpointAfterPass = async () => {
    await maintain();
    return (await store.pool.query('SELECT redo_lsn FROM pg_control_checkpoint()')).rows[0].redo_lsn;
  };
  const { id } = await addRunner(db, 'idle');
  const first = await checkpointAfterPass();
  for (let beat = 0; beat < 12; beat++) await db.runner.update({ where: { id }, data: { seenAt: new Date() } });
  expect(await checkpointAfterPass()).toBe(first);

  await store.pool.query('CREATE TABLE work AS SELECT generate_series(1, 10000); DROP TABLE work');
  expect(await checkpointAfterPass()).not.toBe(first);
});

test('tables are vacuumed and the log is checkpointed on a timer', async () => {
  await reopen({ maintenanceMs: 50 });
  const [{ position }] = await db.$queryRaw`SELECT pg_current_wal_insert_lsn()::text AS position`;
  const rows = await db.runner.count();
  const read = () => db.$queryRaw`
    SELECT reltuples::int AS rows, (pg_control_checkpoint()).redo_lsn > ${position}::pg_lsn AS checkpointed
    FROM pg_class WHERE relname = 'Runner'`;
  await expect.poll(read).toEqual([{ rows, checkpointed: true }]);
});

test('migrations apply once, and all or none', async () => {
  const client = await store.connectQueue().connect();
  const [first, broken] = [
    { name: '1', sql: 'CREATE TABLE one ()' },
    { name: '2', sql: 'CREATE TABLE' },
  ];
  try {
    await expect(migrate(client, [first, broken])).rejects.toThrow('syntax error');
    await migrate(client, [first]);
    await migrate(client, [first]);
    expect((await client.query('SELECT FROM one')).rowCount).toBe(0);
  } finally {
    client.release();
  }
});

test('a database from a newer version is refused, and the folder is left unlocked', async () => {
  await db.$executeRaw`INSERT INTO _prisma_migrations (id, checksum, migration_name) VALUES ('x', 'x', '2999_future')`;
  await store.close();
  store = undefined;
  await expect(open()).rejects.toMatchObject({ code: 'database-newer' });
  await expect(open()).rejects.toThrow('2999_future');
});
