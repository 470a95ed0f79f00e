import http from 'node:http';
import { fail, hang, say, startScriptedModel, type Script } from '@slipway/testkit/scripted-model';
import { expect, onTestFinished, test } from 'vitest';
import { listen, openDoor } from '../../test/door.ts';
import { KEY, openGateway } from '../../test/gateway.ts';

/** A model that no price list has costs $50 a million tokens of output. */
const aDollar: Script = () => say('Hello', { input_tokens: 0, output_tokens: 20_000 });

async function gatewayTo(baseUrl: string, budgetUsd = 10) {
  const { routes, ...opened } = await openGateway(baseUrl, budgetUsd);
  const door = await openDoor({}, { routes });
  async function ask(fields = {}, path = '/v1/messages', signal?: AbortSignal) {
    const messages = [{ role: 'user', content: 'Hi' }];
    const response = await fetch(`${door.url}/anthropic${path}`, {
      method: 'POST',
      signal,
      headers: { 'anthropic-version': '2023-06-01', authorization: 'Bearer own', 'x-api-key': 'placeholder' },
      body: JSON.stringify({
        model: 'unlisted',
        max_tokens: 20_000,
        stream: true,
        tools: [{ name: 'T' }],
        messages,
        ...fields,
      }),
    });
    return { status: response.status, headers: response.headers, text: await response.text() };
  }
  return { ...opened, ask, url: door.url };
}

async function setUp(script: Script, budgetUsd?: number) {
  const model = await startScriptedModel({ apiKey: KEY, script });
  onTestFinished(model.close);
  return { model, ...(await gatewayTo(model.url, budgetUsd)) };
}

test('adds the key and meters replies, streamed or not', async () => {
  const { model, ask, account } = await setUp(aDollar);
  expect((await ask()).text).toContain('Hello');
  expect((await ask({ stream: false })).text).toContain('Hello');
  expect((await ask({}, '/v1/messages/count_tokens?beta=true')).status).toBe(200);
  expect(account.used.costUsd).toBeCloseTo(2);
  expect(model.requests[0]?.headers).not.toHaveProperty('authorization');
});

test('serves no other path, and no request that it cannot price', async () => {
  const { model, ask } = await setUp(aDollar);
  for (const path of [
    '/v1/files',
    '/v1/messages/batches',
    '/v1/messages/..%2ffiles',
    '/v1/messages?x=1',
    '//v1/messages',
  ])
    expect((await ask({}, path)).status).toBe(404);
  expect((await ask({ model: undefined })).status).toBe(400);
  expect((await ask({ padding: 'x'.repeat(33 * 1024 * 1024) })).status).toBe(400);
  expect(model.requests).toEqual([]);
});

test.each([
  [2.5, 3],
  [100, 20],
])('with a budget of $%d, %d of 20 requests at once are served', async (budgetUsd, served) => {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  const { model, ask, account, stops } = await setUp(
    (conversation) => released.then(() => aDollar(conversation)),
    budgetUsd,
  );
  const replies = Promise.all(Array.from({ length: 20 }, () => ask()));
  await expect.poll(() => model.requests.length).toBe(served);
  release();
  expect((await replies).filter(({ status }) => status === 200)).toHaveLength(served);
  expect(account.used.costUsd).toBeCloseTo(served);
  expect(stops).toEqual(Array(20 - served).fill('budget-exhausted'));
});

test.each([
  [401, 'model-unauthorized'],
  [429, 'model-rate-limited'],
  [529, 'model-overloaded'],
])('knows a %d as %s, and charges nothing', async (status, code) => {
  const { ask, gateway, account } = await setUp(() => fail(status, { 'retry-after': '7' }));
  const reply = await ask();
  expect([reply.status, reply.headers.get('retry-after')]).toEqual([status, '7']);
  expect([gateway.failure?.code, account.used.costUsd]).toEqual([code, 0]);
});

test('masks the key in a refusal, and survives a reply that is cut off', async () => {
  const handlers: http.RequestListener[] = [
    ({ headers }, response) => response.writeHead(403).end(`Bad key ${String(headers['x-api-key'])}`),
    (_, response) => response.writeHead(200).write('{"usage', () => response.destroy()),
    ({ socket }) => socket.destroy(),
  ];
  const { port } = await listen(http.createServer((request, response) => handlers.shift()?.(request, response)));
  const { ask, gateway } = await gatewayTo(`http://127.0.0.1:${port}`);
  expect((await ask()).text).toBe('Bad key [masked]');
  await expect(ask()).rejects.toThrow(/terminated|fetch failed/);
  expect((await ask()).status).toBe(502);
  expect(gateway.failure?.code).toBe('model-unreachable');
});

test('a request that is given up frees its share of the budget', async () => {
  const replies = [hang(), say('Hello')];
  const { model, ask, gateway } = await setUp(() => replies.shift() ?? fail(500), 0.5);
  const givingUp = new AbortController();
  const first = ask({}, undefined, givingUp.signal).catch(() => {});
  await expect.poll(() => model.requests.length).toBe(1);
  expect(gateway.failure?.code).toBe('model-unreachable');
  givingUp.abort();
  await first;
  expect((await ask()).status).toBe(200);
  expect(gateway.failure).toBeUndefined();
});
