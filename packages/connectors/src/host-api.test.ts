import { limits } from '@slipway/contract/limits';
import { sendJson, serveOnLoopback } from '@slipway/testkit/loopback';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { z } from 'zod';
import { Allowance } from './allowance.ts';
import { cutToBytes } from './cut-text.ts';
import { createHostApi } from './host-api.ts';

/** `answer` gives a reply's status, body and headers. */
async function serve(answer, options = {}) {
  const requests = [];
  const server = await serveOnLoopback(async (request, response) => {
    requests.push(request);
    const [status, body, headers] = answer(new URL(request.url, server.url).searchParams, request);
    if (typeof body === 'string') response.writeHead(status, { 'content-type': 'text/plain' }).end(body);
    else sendJson(response, status, body, headers);
  });
  onTestFinished(server.close);
  const api = createHostApi({ kind: 'github', apiUrl: server.url, subject: 'acme/shop', token: 'secret', ...options });
  return { api, requests, url: server.url };
}
const numbers = (length) => Array.from({ length }, (_, index) => index);

test('a list is read to its end, also when a page appears behind a full one that has not changed', async () => {
  const other = await serve(() => [200, []]);
  let items = numbers(200);
  const { api, requests } = await serve((query, { headers }) => {
    const page = Number(query.get('page'));
    const part = items.slice((page - 1) * 100, page * 100);
    const etag = `"${part.join()}"`;
    const link = page * 100 < items.length ? `<${other.url}/x?per_page=100&page=${page + 1}>; rel="next"` : '';
    return headers['if-none-match'] === etag ? [304] : [200, part, { etag, link }];
  });
  expect(await api.all('GET /list', {}, z.int())).toEqual(items);
  items = numbers(201);
  expect(await api.all('GET /list', {}, z.int())).toEqual(items);
  expect(requests.map(({ headers }) => 'if-none-match' in headers)).toEqual([false, false, true, false, false]);
  expect(other.requests).toEqual([]);
});

test('of any Link header, only the position of the next page is followed', async () => {
  let link;
  const { api, requests } = await serve((query) => [200, [1], query.has('cursor') ? {} : { link }]);
  const orders = fc.shuffledSubarray(['first', 'prev', 'next', 'last'], { minLength: 4 });
  await fc.assert(
    fc.asyncProperty(
      orders,
      fc.string({ minLength: 1 }),
      fc.constantFrom('', ' '),
      async (relations, cursor, space) => {
        const queryOf = (relation) =>
          new URLSearchParams({ cursor: relation === 'next' ? cursor : relation, sudo: 'x' });
        link = relations.map((one) => `</elsewhere?${queryOf(one).toString()}>;${space}rel="${one}"`).join(`,${space}`);
        expect(await api.all('GET /list', {}, z.int())).toEqual([1, 1]);
        const { pathname, searchParams } = new URL(requests.at(-1).url, 'http://localhost');
        expect([pathname, searchParams.get('cursor'), searchParams.has('sudo')]).toEqual(['/list', cursor, false]);
      },
    ),
    { seed: 1, numRuns: 25 },
  );
});

test("Gitea's counted lists are read to their end, and an endless one is refused", async () => {
  const pageOf = (query) => numbers(120).slice((query.get('page') - 1) * 50, query.get('page') * 50);
  const counted = await serve((query) => [200, pageOf(query), { 'x-total-count': 120 }], { kind: 'gitea' });
  expect(await counted.api.all('GET /list', {}, z.int())).toEqual(numbers(120));
  const endless = await serve(() => [200, [1], { link: '<?page=2>; rel="next"' }]);
  await expect(endless.api.all('GET /list', {}, z.int())).rejects.toMatchObject({ code: 'list-too-long' });
});

test('only the last whole lines of a long log are kept, and the token does not follow its redirect', async () => {
  const storage = await serve(() => [200, `${'early\n'.repeat(1_000_000)}the cause`]);
  const { api } = await serve(() => [302, {}, { location: `${storage.url}/log` }]);
  const log = await api.tail('GET /log', {});
  const wholeLines = Math.floor((limits.ciLogBytes - 'the cause'.length) / 'early\n'.length);
  expect(log).toBe(`${'early\n'.repeat(wholeLines)}the cause`);
  expect(storage.requests[0].headers.authorization).toBeUndefined();
});

test('a spent GraphQL quota holds back queries alone, for every client of the token', async () => {
  const headers = { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': String(Math.ceil(Date.now() / 1000) + 600) };
  const spent = [200, { errors: [{ type: 'RATE_LIMITED', message: 'API rate limit exceeded' }] }, headers];
  const allowance = new Allowance();
  const start = () => serve((_, { method }) => (method === 'POST' ? spent : [200, 1]), { allowance });
  const [first, second] = [await start(), await start()];
  for (const { api } of [first, second]) {
    await expect(api.graphql('query', {}, z.object({}))).rejects.toMatchObject({ code: 'rate-limited' });
  }
  expect(await second.api('GET /one', {}, z.int())).toBe(1);
  expect(second.requests).toHaveLength(1);
});

test("GitLab's rate limit and its lists of messages are understood", async () => {
  const reset = Math.ceil(Date.now() / 1000) + 600;
  const limited = await serve(() => [429, {}, { 'ratelimit-remaining': '0', 'ratelimit-reset': reset }], {
    kind: 'gitlab',
  });
  const { retryAt } = await limited.api('GET /one', {}, z.int()).catch((error) => error);
  expect(Math.abs(retryAt / 1000 - reset)).toBeLessThan(60);
  const message = ['Another open merge request already exists for this source branch: !1'];
  const twin = await serve(() => [409, { message }], { kind: 'gitlab' });
  await expect(twin.api('POST /one', {}, z.int())).rejects.toMatchObject({ code: 'pull-request-exists' });
});

test('writes to GitHub wait their turn, and reads do not', async () => {
  const allowance = new Allowance();
  const waits = vi.spyOn(allowance, 'waitToWrite');
  const { api } = await serve(() => [200, 1], { allowance });
  for (const method of ['GET', 'POST', 'PATCH']) await api(`${method} /one`, {}, z.int());
  expect(waits).toHaveBeenCalledTimes(2);
});

test('however writes come, no minute has more than 80, and the first does not wait', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1200), { minLength: 200, maxLength: 300 }), (gaps) => {
      const allowance = new Allowance();
      let now = 0;
      const sent = gaps.map((gap) => (now += gap) + allowance.reserveWrite(now));
      expect(sent[0]).toBe(gaps[0]);
      expect(sent.slice(80).every((at, index) => at - sent[index] >= 60_000)).toBe(true);
    }),
    { seed: 1 },
  );
});

test('text is cut to a number of bytes, between characters', () => {
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), fc.integer({ min: 3, max: 30 }), (text, bytes) => {
      const cut = cutToBytes(text, bytes);
      expect(Buffer.byteLength(cut)).toBeLessThanOrEqual(bytes);
      expect(cut.isWellFormed() && text.startsWith(cut.replace(/…$/, ''))).toBe(true);
    }),
    { seed: 1 },
  );
});
