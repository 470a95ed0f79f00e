import { PROTOCOL_VERSION } from '@slipway/contract/runner-protocol';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { connectRunner, outcomes, startTestServer } from '../harness.ts';

let server, runner;

beforeAll(async () => {
  server = await startTestServer();
  runner = await connectRunner(server);
  for (const name of ['shop', 'blog'])
    await server.api('POST /projects', { body: { source: `https://git.example.test/${name}.git`, name } });
});
afterAll(async () => {
  await runner.close();
  await server.close();
});

const keysOf = async (query) => (await server.api('GET /tickets', { query })).items.map(({ key }) => key);
const assign = (key, name) => server.act(key, 'assign', { runner: name });

async function join(name) {
  const { token } = await server.api('POST /runner-invites', { body: {} });
  await server.api('POST /runners', { body: { token, name, protocol: PROTOCOL_VERSION } });
}

test('a list, its counts and its neighbours agree on every filter', async () => {
  const file = (title, fields = {}) => server.file('blog', { title, body: 'Text', backlog: true, ...fields });
  const [sale, feed, declined, cart] = [
    await file('50% off the Cart'),
    await file('Fix the feed', { priority: 'urgent', runner: 'local' }),
    await file('Cart of old'),
    await file('Empty cart'),
  ];
  await server.act(declined, 'decline');

  for (const [filter, expected] of [
    [{ q: ' CART  the ' }, [sale]],
    [{ q: '%' }, [sale]],
    [{ q: "_'\\" }, []],
    [{ q: feed.toLowerCase() }, [feed]],
    [{ q: 'cart', state: ['backlog'] }, [cart, sale]],
    [{ priority: 'urgent' }, [feed]],
    [{ runner: 'local' }, [feed]],
    [{ owner: 'admin' }, [cart, declined, feed, sale]],
    [{ owner: 'nobody' }, []],
    [{ campaign: 'none' }, []],
  ] as const) {
    const query = { project: 'blog', ...filter };
    expect(await keysOf(query), JSON.stringify(filter)).toEqual(expected);
    const { items } = await server.api('GET /tickets', { query });
    expect((await server.api('GET /ticket-titles', { query })).items).toEqual(
      items.map(({ key, project, title, state }) => ({ key, project, title, state })),
    );
    const counts = Object.values(await server.api('GET /ticket-counts', { query }));
    expect(counts.reduce((sum, count) => sum + count)).toBe(expected.length);
  }

  const beside = (key, query) => server.api('GET /tickets/:key/neighbours', { params: { key }, query });
  expect(await beside(declined, { q: 'cart', state: ['backlog'] })).toEqual({ previous: cart, next: sale });
  expect(await beside(sale, { project: 'blog' })).toEqual({ previous: feed, next: null });
  const bodyOf = async (bodies) => (await server.api('GET /tickets', { query: { bodies, limit: 1 } })).items[0].body;
  expect([await bodyOf(undefined), await bodyOf('false')]).toEqual(['Text', '']);
  await expect(keysOf({ q: 'x'.repeat(201) })).rejects.toMatchObject({ code: 'invalid-request' });
});

test('finished tickets can be listed, paged and stepped through by when they ended', async () => {
  const file = () => server.file('shop', { title: 'Ending', backlog: true });
  const [first, second, third] = [await file(), await file(), await file()];
  await server.act(second, 'decline');
  const { updatedAt } = await server.act(third, 'cancel');
  await expect.poll(Date.now, { interval: 1 }).toBeGreaterThan(Date.parse(updatedAt));
  await server.act(first, 'decline');

  const query = { q: 'Ending', state: ['declined', 'cancelled'], order: 'changed' };
  const keys = [];
  let cursor;
  do {
    const page = await server.api('GET /tickets', { query: { ...query, limit: 1, cursor } });
    keys.push(...page.items.map(({ key }) => key));
    cursor = page.nextCursor;
  } while (cursor);
  expect(keys).toEqual([first, third, second]);
  expect(await keysOf({ ...query, order: 'filed' })).toEqual([third, second, first]);
  expect(await server.api('GET /tickets/:key/neighbours', { params: { key: third }, query })).toEqual({
    previous: first,
    next: second,
  });
});

test('a ticket goes to the runner that it is assigned to, and is never taken from its work', async () => {
  await join('laptop');
  const key = await server.file('shop', { backlog: true });
  expect(await assign(key, 'laptop')).toMatchObject({
    state: 'queued',
    runner: 'laptop',
    waiting: { code: 'runner-offline' },
  });
  await assign(key, null);
  await server.reaches(key, { runner: null, run: { runner: 'local', state: 'queued' } });
  // The run that was placed, and not claimed, gives way.
  expect(await assign(key, 'laptop')).toMatchObject({ runner: 'laptop', run: { state: 'ended' } });

  await assign(key, 'local');
  const run = await runner.claimNext();
  await expect(assign(key, null)).rejects.toMatchObject({ code: 'wrong-state' });
  await run.finish(outcomes.failed());
  await expect(assign(key, 'laptop')).rejects.toThrow(`The work of ${key} is on local.`);
  await expect(assign(key, 'typo')).rejects.toMatchObject({ code: 'unknown-runner' });
  expect(await server.ticket(key)).toMatchObject({ state: 'failed', runner: 'local' });
  await assign(key, null);
  const retry = await runner.claimNext();
  expect(retry.reason).toBe('retry');
  await retry.finish(outcomes.unchanged);
});

test('a transcript is searched as it reads, and its last line is the activity', async () => {
  const key = await server.file('shop');
  const { lease } = await runner.claimNext();
  const output = (text) => ({ type: 'output', source: 'agent', text });
  const call = { type: 'tool-call', id: '1', name: 'Bash', input: JSON.stringify({ command: 'echo "hi"\nls' }) };
  let from = 0;
  const activityAfter = async (...events) => {
    await runner.call('appendEvents', { ...lease, from, events: events.map((event) => ({ at: 0, event })) });
    from += events.length;
    return (await server.ticket(key)).run.activity;
  };
  expect(await activityAfter(output('2 \u001b[32mPassed\u001b[0m\0\ud800'), output(' '))).toBe('2 Passed');
  expect(await activityAfter(call, { type: 'tool-result', id: '1', text: 'hi', isError: false })).toBe(
    'Bash echo "hi" ls',
  );
  expect(await activityAfter(...Array(1001).fill(output('many')), { type: 'phase', phase: 'checks' })).toBe('');

  const find = (query) => server.api('GET /tickets/:key/transcript/matches', { params: { key }, query });
  expect(await find({ q: '2 passed' })).toEqual({ positions: [0], next: null });
  expect(await find({ q: '"hi"' })).toEqual({ positions: [2], next: null });
  expect(await find({ q: 'output' })).toEqual({ positions: [], next: null });
  const { positions, next } = await find({ q: 'many' });
  expect(positions).toHaveLength(1000);
  expect(await find({ q: 'many', from: next })).toEqual({ positions: [1004], next: null });
});
