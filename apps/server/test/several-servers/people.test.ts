import { startServices } from '@slipway/testkit/services';
import { expect, onTestFinished, test } from 'vitest';
import { startTestServer } from '../harness.ts';
import { addPerson, openBrowser } from '../people.ts';

test('two servers share sessions, revocations and the count of failed sign-ins', async () => {
  const services = await startServices();
  const [one, other] = await Promise.all([1, 2].map(() => startTestServer({ env: services.env })));
  onTestFinished(() => Promise.all([one.close(), other.close()]).then(() => services.close()));

  const { browser } = await addPerson(one, 'mel');
  const stream = await fetch(`${other.url}/api/v1/live`, { headers: browser.headers() });
  expect(stream.status).toBe(200);
  await one.api('PATCH /people/:name', { params: { name: 'mel' }, body: { disabled: true } });
  expect(await stream.text()).toContain('ready');

  const guess = (server) => openBrowser(server).api('POST /session', { body: { code: 'guess' } });
  const tries = await Promise.allSettled(Array.from({ length: 24 }, (_, index) => guess(index % 2 ? one : other)));
  expect(tries.filter(({ reason }) => reason.code === 'rate-limited')).toHaveLength(4);
});
