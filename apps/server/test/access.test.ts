import { mkdir, writeFile } from 'node:fs/promises';
import { request } from 'node:http';
import path from 'node:path';
import { json } from 'node:stream/consumers';
import { limits } from '@slipway/contract/limits';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connectRunner, openSocket, startTestServer } from './harness.ts';

const RATE = 60;
let server;
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const get = (route, headers) => fetch(server.url + route, { headers });
const post = (route, body, headers) =>
  fetch(`${server.url}/api/v1${route}`, {
    method: 'POST',
    body,
    headers: { 'content-type': 'application/json', ...headers },
  });
const newCode = async () => new URL((await server.api('POST /sign-in-links')).url).hash.slice(1);
const signIn = (code) => post('/session', JSON.stringify({ code }));

beforeAll(async () => {
  const webRoot = await temporaryFolder();
  await mkdir(path.join(webRoot, 'assets'));
  await writeFile(path.join(webRoot, 'index.html'), 'The page');
  await writeFile(path.join(webRoot, 'assets/main-1a2b.js'), 'The script');
  server = await startTestServer({ webRoot, env: { SLIPWAY_REQUESTS_PER_MINUTE: String(RATE) } });
});
afterAll(() => server.close());

describe('signing in', () => {
  test('the probes need no sign-in', async () => {
    for (const route of ['/healthz', '/readyz']) expect((await get(route)).status).toBe(200);
  });

  test("the runner socket takes only a runner's token, and a hello of its protocol", async () => {
    await expect(openSocket(server.url, server.adminToken)).rejects.toThrow('401');
    await expect(connectRunner(server, { protocol: 0 })).rejects.toMatchObject({ code: 'protocol-mismatch' });
    const socket = await openSocket(server.url, server.localRunnerToken);
    const next = (event) => new Promise((resolve) => socket.once(event, resolve));
    socket.send(JSON.stringify({ id: 1, operation: 'listProjects' }));
    expect(String(await next('message'))).toContain('must say hello');
    socket.send('not a frame');
    await next('close');
  });

  test('a link signs in once, and signing out ends the session', async () => {
    const code = await newCode();
    const tries = await Promise.all([signIn(code), signIn(code)]);
    expect(tries.map(({ status }) => status).sort((a, b) => a - b)).toEqual([200, 401]);
    const setCookie = tries.find(({ ok }) => ok).headers.get('set-cookie');
    expect(setCookie).toMatch(/HttpOnly; SameSite=Strict/);

    const headers = { cookie: setCookie.split(';')[0] };
    expect(await (await get('/api/v1/session', headers)).json()).toMatchObject({ user: 'admin', role: 'admin' });
    expect((await post('/sign-in-links', '{}', { ...headers, origin: server.url })).status).toBe(201);
    for (const foreign of [{ origin: 'http://127.0.0.1:1' }, { origin: 'null' }, { 'sec-fetch-site': 'same-site' }]) {
      expect((await post('/sign-in-links', '{}', { ...headers, ...foreign })).status).toBe(403);
    }
    await fetch(`${server.url}/api/v1/session`, { method: 'DELETE', headers });
    expect((await get('/api/v1/session', headers)).status).toBe(401);
  });

  test.each([
    ['rebound.test', { error: { code: 'host-refused' } }],
    ['localhost:1', { user: 'admin' }],
    ['[::1]:1', { user: 'admin' }],
  ])('the Host header %s', async (host, expected) => {
    const headers = { host, ...bearer(server.adminToken) };
    const response = await new Promise((resolve) =>
      request(`${server.url}/api/v1/session`, { headers }, resolve).end(),
    );
    expect(await json(response)).toMatchObject(expected);
  });

  test('guessing is slowed down, whatever address it claims to come from', async () => {
    let response;
    for (let tries = 0; tries <= 20; tries++)
      response = await post('/session', '{"code":"guess"}', { 'x-forwarded-for': `192.0.2.${tries}` });
    expect(response.status).toBe(429);
    expect((await response.json()).error.code).toBe('rate-limited');
  });
});

test.each([
  ['{"project":"shop","title":" "}', 400, /^title: /],
  ['{"project":"shop","title":"x","titel":1}', 400, /titel/],
  ['{"project":"shop","title":"x","agent":"claude-code","command":"true"}', 400, /not both/],
  ['{"project":', 400, /JSON/],
  ['{"__proto__":{}}', 400, /JSON/],
  ['['.repeat(limits.jsonDepth + 1), 413, /nested more than 200 levels/],
  ['{"project":"nope","title":"x"}', 404, /no project named "nope"/],
])('the ticket %s is refused with its cause', async (body, status, message) => {
  const response = await post('/tickets', body, bearer(server.adminToken));
  expect(response.status).toBe(status);
  expect(await response.json()).toEqual({
    error: { code: expect.any(String), message: expect.stringMatching(message), nextStep: expect.any(String) },
  });
});

test('a token past its rate is told how long to wait, and holds up no other', async () => {
  const { token } = await server.api('POST /tokens', { body: { name: 'runaway' } });
  // The minute must not end on a slow machine.
  const now = Date.now();
  const clock = vi.spyOn(Date, 'now').mockReturnValue(now);
  onTestFinished(() => clock.mockRestore());
  for (let count = 0; count < RATE; count++) expect((await get('/api/v1/session', bearer(token))).status).toBe(200);
  const refused = await get('/api/v1/session', bearer(token));
  expect([refused.status, refused.headers.get('retry-after')]).toEqual([429, '60']);
  expect((await refused.json()).error).toMatchObject({ code: 'too-many-requests' });
  expect((await get('/api/v1/session', bearer(server.adminToken))).status).toBe(200);
  clock.mockReturnValue(now + 60_000);
  expect((await get('/api/v1/session', bearer(token))).status).toBe(200);
});

test('a request past the limit is refused before it is read', async () => {
  const headers = {
    ...bearer(server.adminToken),
    'content-type': 'application/json',
    'content-length': limits.requestBytes + 1,
  };
  const response = await new Promise((resolve) =>
    request(`${server.url}/api/v1/tickets`, { method: 'POST', headers }, resolve)
      .on('error', () => {})
      .flushHeaders(),
  );
  expect(await json(response)).toMatchObject({ error: { code: 'request-too-large' } });
});

test.each([
  ['/tickets/NOPE-1', 'unknown-ticket'],
  ['/tickets/a%00b', 'unknown-ticket'],
  ['/tickets/%zz', 'invalid-request'],
  ['/tickets?cursor=x', 'invalid-request'],
  ['/tickets?state=gone', 'invalid-request'],
  ['/nothing', 'unknown-route'],
])('reading %s gives %s', async (route, code) => {
  expect(await (await get(`/api/v1${route}`, bearer(server.adminToken))).json()).toMatchObject({ error: { code } });
});

test('the dashboard is served for its own routes, and only hashed files are cached', async () => {
  for (const route of ['/', '/tickets/SHOP-1', '/projects/next.js']) {
    const page = await get(route);
    expect(await page.text()).toBe('The page');
    expect(page.headers.get('cache-control')).toBe('no-cache');
    expect(page.headers.get('content-security-policy')).toContain("default-src 'self'");
    expect(page.headers.get('content-security-policy')).not.toMatch(/upgrade-insecure-requests|unsafe-|data:/);
  }
  expect((await get('/assets/main-1a2b.js')).headers.get('cache-control')).toContain('immutable');
  expect((await get('/assets/gone.js')).status).toBe(404);
});
