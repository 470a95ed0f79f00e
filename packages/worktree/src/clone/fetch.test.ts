import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { afterAll, expect, test } from 'vitest';
import { openTestProject } from '../../test/test-project.ts';

const project = await openTestProject();
const { clone, access } = project;
afterAll(() => project.close());

test('a fetch is shared, but never one that began before it was asked for', async () => {
  const asked = performance.now();
  const [first, second] = await Promise.all([clone.fetch(access, asked), clone.fetch(access, asked)]);
  expect(second).toBe(first);

  const pushed = await project.push({ 'later.txt': 'later\n' });
  expect((await clone.fetch(access, asked)).branches.get('main')).not.toBe(pushed);
  expect((await clone.fetch(access)).branches.get('main')).toBe(pushed);
});

test('a fetch from a silent remote ends with the last run that waits for it', async () => {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const silent = { remote: `git://127.0.0.1:${(server.address() as AddressInfo).port}/silent`, credential: null };
  const runs = [new AbortController(), new AbortController()];
  const fetches = runs.map(({ signal }) => clone.fetch(silent, undefined, signal).catch((error) => error.message));
  const [connection] = (await once(server, 'connection')) as [Socket];
  const closed = once(connection.resume(), 'close');

  runs[0]!.abort(new Error('first'));
  expect(await fetches[0]).toBe('first');
  await clone.git.text(['for-each-ref']);
  expect(connection.destroyed).toBe(false);

  runs[1]!.abort(new Error('second'));
  expect(await fetches[1]).toBe('second');
  await closed;
  server.close();
  expect((await clone.fetch(access)).branches.has('main')).toBe(true);
});
