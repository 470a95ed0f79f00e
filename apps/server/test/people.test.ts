import { get } from 'node:http';
import { createClient } from '@slipway/contract/client';
import { PROTOCOL_VERSION } from '@slipway/contract/runner-protocol';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { networkOf } from '../src/auth/attempts.ts';
import { readSite } from '../src/http/address.ts';
import { connectRunner, openSocket, startTestServer } from './harness.ts';
import { startProvider } from './oidc-provider.ts';
import { addPerson, codeOf, openBrowser, PASSWORD } from './people.ts';
import { routesByAccess } from './route-table.ts';

let server, provider, viewer, member, admin;
const refused = (promise, code) => expect(promise).rejects.toMatchObject({ code });
const invite = (email, more = {}) => server.api('POST /invitations', { body: { email, ...more } });
const change = (by, name, body) => by.api('PATCH /people/:name', { params: { name }, body });
const accept = (code, password = PASSWORD) =>
  openBrowser(server).api('POST /invitations/accept', { body: { code, password } });
const signIn = (email, password, browser = openBrowser(server)) =>
  browser.api('POST /session/password', { body: { email, password } });
const bearer = (token) => ({ authorization: `Bearer ${token}` });
const skipDays = (days) => vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * 86_400_000 });

async function openStream(headers) {
  const response = await new Promise((resolve) => get(`${server.url}/api/v1/live`, { headers }, resolve));
  expect(response.statusCode).toBe(200);
  return response.on('error', () => {}).resume();
}
/** Sooner than the check that every stream gets each half minute. */
const ends = (stream) => expect.poll(() => stream.closed, { timeout: 20_000 }).toBe(true);

beforeAll(async () => {
  provider = await startProvider();
  const env = { ...provider.env, SLIPWAY_OIDC_DOMAINS: 'team.example', SLIPWAY_TRUSTED_PROXIES: '127.0.0.1' };
  server = await startTestServer({ env });
  [viewer, member, admin] = await Promise.all(
    Object.entries({ vera: 'viewer', mel: 'member', ada: 'admin' }).map((pair) => addPerson(server, ...pair)),
  );
});
afterEach(() => void vi.useRealTimers());
afterAll(() => Promise.all([server.close(), provider.close()]));

test('every route in the OpenAPI document lets in exactly those that the table names', async () => {
  const { paths } = await (await fetch(`${server.url}/api/v1/openapi.json`)).json();
  const documented = Object.entries(paths).flatMap(([url, methods]) =>
    Object.keys(methods).map((method) => `${method.toUpperCase()} ${url.slice(7).replace(/\{(\w+)\}/g, ':$1')}`),
  );
  const callers = {
    nobody: {},
    stranger: bearer('wrong'),
    link: bearer(codeOf(await server.api('POST /sign-in-links'))),
    runner: bearer(server.localRunnerToken),
    viewer: bearer(viewer.token),
    member: bearer(member.token),
    admin: bearer(server.adminToken),
  };
  const admitted = {
    anyone: Object.keys(callers),
    viewer: ['viewer', 'member', 'admin'],
    member: ['member', 'admin'],
    admin: ['admin'],
    runner: ['runner'],
  };

  const found = {};
  for (const route of documented) {
    const [method, path] = route.split(' ');
    const from = openBrowser(server).headers();
    found[route] = [];
    for (const [caller, headers] of Object.entries(callers)) {
      const url = `${server.url}/api/v1${path.replace(/:\w+/g, 'x')}`;
      const response = await fetch(url, { method, headers: { ...from, ...headers } });
      await response.body?.cancel();
      if (![401, 403].includes(response.status)) found[route].push(caller);
    }
  }
  const table = Object.entries(routesByAccess).flatMap(([access, routes]) =>
    routes.map((route) => [route, admitted[access]]),
  );
  expect(found).toEqual(Object.fromEntries(table));
});

describe('an invitation', () => {
  test('works once, gives its role, and a name that nobody has', async () => {
    const code = codeOf(await invite(' Admin@Example.com', { role: 'viewer' }));
    await expect(accept(code, 'short')).rejects.toThrow('at least 12 characters');
    const tries = await Promise.allSettled([accept(code), accept(code)]);
    expect(tries.flatMap(({ value }) => value ?? [])).toEqual([
      { user: 'admin-2', email: 'admin@example.com', role: 'viewer', hasPassword: true },
    ]);
    await refused(invite('admin@example.com'), 'name-taken');
  });

  test('ends when it is replaced, withdrawn or old', async () => {
    const replaced = await invite('late@example.com');
    const old = await invite('late@example.com', { days: 1 });
    const withdrawn = await invite('gone@example.com');
    await server.api('DELETE /invitations/:email', { params: { email: 'gone@example.com' } });
    for (const link of [replaced, withdrawn]) await refused(accept(codeOf(link)), 'sign-in-refused');
    expect(await server.api('GET /invitations')).toMatchObject([{ email: 'late@example.com', invitedBy: 'admin' }]);
    skipDays(1.1);
    await refused(accept(codeOf(old)), 'sign-in-refused');
  });
});

describe('a password', () => {
  test('is refused in the same words whether or not the person exists', async () => {
    const emails = [member.email, 'nobody@example.com'];
    const [known, unknown] = await Promise.all(emails.map((email) => signIn(email, 'a guess').catch((error) => error)));
    expect(known.code).toBe('sign-in-refused');
    expect(unknown).toEqual(known);
  });

  test('ends the other sessions when it changes, and all of them when it is reset', async () => {
    const other = openBrowser(server);
    await signIn('MEL@example.com', PASSWORD, other);
    const stream = await openStream(other.headers());
    const password = 'a new one, with an \u00e9';
    await refused(member.browser.api('PUT /password', { body: { current: 'wrong', password } }), 'wrong-password');
    await member.browser.api('PUT /password', { body: { current: PASSWORD, password } });
    await ends(stream);
    await refused(other.api('GET /session'), 'unauthorized');
    expect(await member.browser.api('GET /session')).toMatchObject({ user: 'mel' });
    expect(await signIn(member.email, password.normalize('NFD'))).toMatchObject({ user: 'mel' });

    const link = await admin.api('POST /people/:name/password-link', { params: { name: 'mel' } });
    expect(await accept(codeOf(link))).toMatchObject({ user: 'mel', role: 'member' });
    await refused(member.browser.api('GET /session'), 'unauthorized');
  });

  test('gets ten tries from all addresses together, however fast they come', async () => {
    const tries = await Promise.allSettled(Array.from({ length: 13 }, () => signIn(viewer.email, 'a guess')));
    expect(tries.filter(({ reason }) => reason.code === 'rate-limited')).toHaveLength(3);
    await refused(signIn(viewer.email, PASSWORD), 'rate-limited');
    skipDays(16 / (24 * 60));
    expect(await signIn(viewer.email, PASSWORD)).toMatchObject({ user: 'vera' });
  });

  test('counts an IPv6 network as one address', () => {
    expect(networkOf('2001:db8::1')).toBe(networkOf('2001:db8:0:0:1:2:3:4'));
    expect(networkOf('2001:db8::1:0:0:0:1')).not.toBe(networkOf('2001:db8::1'));
    expect(networkOf('::ffff:192.0.2.1')).not.toBe(networkOf('::ffff:192.0.2.2'));
  });
});

test("a token is its maker's alone, and ends when it is revoked or old", async () => {
  const { id, token } = await member.api('POST /tokens', { body: { name: 'ci', days: 1 } });
  const api = createClient({ url: server.url, token });
  const stream = await openStream(bearer(token));
  const [listed] = await member.api('GET /tokens');
  expect(listed).toMatchObject({ id, name: 'ci', usedAt: expect.any(String) });
  expect(listed).not.toHaveProperty('token');
  expect(await server.api('GET /tokens')).toEqual([]);
  await refused(viewer.api('DELETE /tokens/:id', { params: { id } }), 'unknown-token');
  await refused(admin.api('POST /sign-in-links'), 'forbidden');

  skipDays(1.1);
  await refused(api('GET /session'), 'unauthorized');
  vi.useRealTimers();
  await api('GET /session');
  await member.api('DELETE /tokens/:id', { params: { id } });
  await refused(api('GET /session'), 'unauthorized');
  await ends(stream);
});

describe('changing people', () => {
  test('disabling ends all that a person had, and enabling brings none of it back', async () => {
    const leaver = await addPerson(server, 'lee', 'admin');
    const wayBack = await leaver.api('POST /invitations', { body: { email: 'lee@home.example', role: 'admin' } });
    const [stream, bystander] = await Promise.all([leaver, member].map(({ token }) => openStream(bearer(token))));
    const invitation = await leaver.api('POST /runner-invites', { body: {} });
    const { token } = await openBrowser(server).api('POST /runners', {
      body: { token: invitation.token, name: 'lees', protocol: PROTOCOL_VERSION },
    });
    const runner = await connectRunner({ url: server.url, localRunnerToken: token });

    await change(admin, 'lee', { disabled: true });
    await Promise.all([ends(stream), runner.closed]);
    await expect(openSocket(server.url, token)).rejects.toThrow('401');
    await refused(signIn(leaver.email, PASSWORD), 'sign-in-refused');
    await change(admin, 'lee', { disabled: false, role: 'viewer' });
    for (const { api } of [leaver, leaver.browser]) await refused(api('GET /session'), 'unauthorized');
    await refused(accept(codeOf(wayBack)), 'sign-in-refused');
    expect(bystander.closed).toBe(false);
    bystander.destroy();
  });

  test('one admin remains when two step down at once', async () => {
    await refused(change(admin, 'admin', { disabled: true }), 'last-admin');
    await refused(change(admin, 'ada', { role: 'member' }), 'last-admin');
    await change(admin, 'mel', { role: 'admin' });
    const tries = await Promise.allSettled([admin, member].map((one) => change(one, one.name, { role: 'member' })));
    expect(tries.flatMap(({ reason }) => reason?.code ?? [])).toEqual(['last-admin']);
    await change(server, 'mel', { role: 'member' });
    await change(server, 'ada', { role: 'admin' });
  });
});

describe('OIDC', () => {
  const verified = (sub, email) => ({ sub, email, email_verified: true });
  async function begin(claims, alter = (_query) => {}) {
    const { api } = openBrowser(server);
    const url = new URL((await api('POST /session/oidc/start')).url);
    alter(url.searchParams);
    const search = await provider.authorize(url, claims);
    return { search, finish: (given = search) => api('POST /session/oidc', { body: { search: given } }) };
  }
  const signInAs = async (claims, alter) => (await begin(claims, alter)).finish();

  test('says when the provider is down, and lets in the invited and the domain once it is up', async () => {
    await refused(openBrowser(server).api('POST /session/oidc/start'), 'oidc-unavailable');
    provider.register(server.url);
    const link = await invite('guest@example.com');
    expect(await signInAs(verified('1', 'Guest@example.com'))).toMatchObject({ user: 'guest', role: 'member' });
    await refused(accept(codeOf(link)), 'sign-in-refused');
    expect(await signInAs(verified('2', 'kim@team.example'))).toMatchObject({ user: 'kim', role: 'viewer' });
    expect(await signInAs(verified('2', 'renamed@example.com'))).toMatchObject({ user: 'kim' });
    expect(await signInAs(verified('3', member.email))).toMatchObject({ user: 'mel', hasPassword: true });
    await change(admin, 'guest', { disabled: true });
    await expect(signInAs(verified('1', 'guest@example.com'))).rejects.toThrow('disabled');
  });

  test.each([
    [verified('4', 'eve@example.com'), 'not been invited'],
    [verified('4', 'eve@not-team.example'), 'not been invited'],
    [verified('4', 'kim@team.example'), 'another account'],
    [{ sub: '4', email: 'ada@example.com', email_verified: false }, 'not verified'],
    [{ sub: '4', email: 'eve@team.example' }, 'not verified'],
    [undefined, 'access_denied'],
  ])('refuses %j', (claims, message) => expect(signInAs(claims)).rejects.toThrow(message));

  test('an answer counts once, in the browser that asked, with its own state, nonce and PKCE challenge', async () => {
    const kim = verified('2', 'kim@team.example');
    for (const name of ['state', 'nonce', 'code_challenge']) {
      await refused(
        signInAs(kim, (query) => query.set(name, 'x'.repeat(43))),
        'sign-in-refused',
      );
    }
    const [mine, theirs] = [await begin(kim), await begin(kim)];
    await refused(theirs.finish(mine.search), 'sign-in-refused');
    expect(await mine.finish()).toMatchObject({ user: 'kim' });
    await refused(mine.finish(), 'sign-in-refused');
  });

  test.each([
    [{ SLIPWAY_OIDC_ISSUER: 'http://localhost.example', SLIPWAY_OIDC_CLIENT_ID: 'x' }, 'Expected an https address'],
    [{ SLIPWAY_OIDC_ISSUER: 'https://id.example' }, 'SLIPWAY_OIDC_CLIENT_ID: It is not set'],
    [{ SLIPWAY_TRUSTED_PROXIES: 'true' }, 'not a list of IP addresses'],
  ])('the settings %j are refused', (env, message) => expect(() => readSite('localhost', env)).toThrow(message));
});

test('the audit log says who did what, in pages, and holds no secret', async () => {
  const runner = await connectRunner(server);
  await admin.api('POST /projects', { body: { source: '/repositories/shop', name: 'shop', codeHost: 'git' } });
  const params = { name: 'shop', secret: 'NPM_TOKEN' };
  await admin.api('PUT /projects/:name/secrets/:secret', { params, body: { value: 'hunter2-npm', scope: 'run' } });
  const { key } = await member.api('POST /tickets', { body: { project: 'shop', title: 'Fix it', backlog: true } });
  await refused(viewer.api('POST /tickets/:key/cancel', { params: { key } }), 'forbidden');
  await runner.close();

  const first = await admin.api('GET /audit', { query: { limit: 3 } });
  expect(first.items).toMatchObject([
    { actor: 'vera', action: 'POST /tickets/:key/cancel', details: { key }, status: 403 },
    { actor: 'mel', action: 'POST /tickets', details: { key, project: 'shop' }, status: 201, address: '127.0.0.1' },
    { actor: 'ada', details: { ...params, scope: 'run' } },
  ]);
  expect((await server.history(key)).changes).toMatchObject([{ actor: 'mel' }]);
  const rest = await admin.api('GET /audit', { query: { limit: 1000, cursor: first.nextCursor } });
  expect(rest.items[0]).toMatchObject({ action: 'POST /projects', details: { name: 'shop' } });
  expect(rest.nextCursor).toBeNull();
  expect(rest.items).toContainEqual(
    expect.objectContaining({ actor: null, status: 401, details: { email: 'nobody@example.com' } }),
  );
  const { items } = await admin.api('GET /audit', { query: { person: 'kim' } });
  expect(new Set(items.map(({ actor, action }) => `${actor} ${action}`))).toEqual(new Set(['kim POST /session/oidc']));

  const everything = JSON.stringify([first, rest, server.warnings]);
  for (const secret of ['hunter2-npm', PASSWORD, 'a guess', member.token, member.code]) {
    expect(everything).not.toContain(secret);
  }
});
