import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { git } from '@slipway/testkit/repositories';
import fc from 'fast-check';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { openTestProject } from '../../test/test-project.ts';
import { Git } from '../git.ts';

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
  onTestFinished(() => void server.close());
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
  expect((await clone.fetch(access)).branches.has('main')).toBe(true);
});

test('a fetch lists every branch and tag, whatever its name holds', async () => {
  const unit = fc.constantFrom(...`aZ9'"#!$&(),;<=>|é漢\u00A0\u2028`.split(''), "'of'", 'branch', 'tag');
  const names = new Set(fc.sample(fc.string({ unit, minLength: 1 }), { seed: 1, numRuns: 60 }));
  const tip = await git(access.remote, 'rev-parse', 'main');
  const input = [...names].map((name) => `create refs/heads/${name} ${tip}\ncreate refs/tags/v${name} ${tip}\n`);
  await new Git({ gitDir: access.remote }).text(['update-ref', '--stdin'], { input: input.join('') });

  const { branches, tags } = await clone.fetch(access);
  expect(branches).toEqual(new Map(['main', ...names].map((name) => [name, tip])));
  expect(tags).toEqual(new Map([...names].map((name) => [`v${name}`, tip])));
});
