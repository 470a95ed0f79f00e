import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import http, { type IncomingMessage } from 'node:http';
import { connect, createServer, type Socket } from 'node:net';
import { buffer, text } from 'node:stream/consumers';
import tls from 'node:tls';
import { expect, test } from 'vitest';
import { listen, openDoor } from '../../test/door.ts';

const LARGE = randomBytes(16 * 1024 * 1024);

/** Sends bytes as they are, and reads until the other side ends. */
const exchange = (port: number, bytes: string | Buffer) =>
  buffer(connect({ port, host: '127.0.0.1', allowHalfOpen: true }).end(bytes));

async function viaProxy(port: number, url: string, body?: Buffer, headers = {}) {
  const request = http.request({ host: '127.0.0.1', port, path: url, method: 'POST', headers, agent: false });
  const [response] = (await once(request.end(body), 'response')) as [IncomingMessage];
  return { status: response.statusCode, body: await buffer(response) };
}

const CONNECT = (authority: string) => `CONNECT ${authority} HTTP/1.1\r\nhost: ${authority}\r\n\r\n`;
const ESTABLISHED = 'HTTP/1.1 200 Connection Established\r\n\r\n';

async function site(server: Parameters<typeof listen>[0]) {
  const listening = await listen(server);
  const authority = `site.test:${listening.port}`;
  return { ...listening, authority, door: await openDoor({ owner: [authority] }) };
}

test('HTTP carries large bodies both ways, to the host that was judged', async () => {
  const seen: http.IncomingHttpHeaders[] = [];
  const { door, authority } = await site(
    http.createServer((request, response) => (seen.push(request.headers), request.pipe(response))),
  );
  const headers = { host: 'other.test', 'proxy-authorization': 'Basic eA==', connection: 'keep-alive' };
  const { body } = await viaProxy(door.port, `http://${authority}/`, LARGE, headers);
  expect(body.equals(LARGE)).toBe(true);
  expect(seen[0]?.host).toBe(authority);
  expect(seen[0]).not.toHaveProperty('proxy-authorization');
  expect(door.lookups).toEqual(['site.test']);
});

test('TLS passes through a tunnel untouched', async () => {
  // A shared key spares the test a certificate.
  const [psk, ciphers] = [randomBytes(32), 'PSK+HIGH'];
  const server = tls.createServer({ ciphers, pskCallback: () => psk }, (socket) => socket.end('confidential'));
  const { door, authority } = await site(server);
  const socket = connect(door.port, '127.0.0.1');
  socket.write(CONNECT(authority));
  expect(String(await once(socket, 'data'))).toBe(ESTABLISHED);
  const pskCallback = () => ({ psk, identity: 'test' });
  expect(await text(tls.connect({ socket, ciphers, pskCallback, checkServerIdentity: () => undefined }))).toBe(
    'confidential',
  );
});

test('a client that has finished sending gets the whole reply', async () => {
  const echoAtEnd = (socket: Socket) => {
    const chunks: Buffer[] = [];
    socket.on('data', (chunk) => chunks.push(chunk)).on('end', () => socket.end(Buffer.concat(chunks)));
  };
  const { door, authority } = await site(createServer({ allowHalfOpen: true }, echoAtEnd));
  const reply = await exchange(door.port, Buffer.concat([Buffer.from(CONNECT(authority)), LARGE]));
  expect(reply.equals(Buffer.concat([Buffer.from(ESTABLISHED), LARGE]))).toBe(true);
});

test('a server that has finished sending gets the whole request', async () => {
  let received = 0;
  const server = createServer({ allowHalfOpen: true }, (socket) =>
    socket.end('bye').on('data', ({ length }) => (received += length)),
  );
  const { door, authority } = await site(server);
  const client = connect({ port: door.port, host: '127.0.0.1', allowHalfOpen: true });
  client.write(CONNECT(authority));
  await once(client.resume(), 'end');
  client.end(LARGE);
  await expect.poll(() => received).toBe(LARGE.length);
});

test('a denial comes before any dial, and that of a name before any lookup', async () => {
  const { port, sockets } = await listen(http.createServer((_, response) => response.end()));
  const door = await openDoor({ project: [`site.test:${port}`] });
  for (const host of ['site.test', 'unlisted.test', '127.0.0.1', '2130706433']) {
    expect((await viaProxy(door.port, `http://${host}:${port}/`)).status).toBe(403);
    expect(String(await exchange(door.port, CONNECT(`${host}:${port}`)))).toMatch(/^HTTP\/1.1 403[^]+network\.allow/);
  }
  expect(new Set(door.lookups)).toEqual(new Set(['site.test']));
  expect(sockets).toEqual([]);
  expect(door.denials[0]?.nextStep).toContain('runner.yml');
  expect(door.denials[2]?.nextStep).toContain('.slipway.yml');

  const allowing = await openDoor({ owner: [`site.test:${port}`] });
  expect((await viaProxy(allowing.port, `http://site.test:${port}/`)).status).toBe(200);
});

test('two doors at once keep their own lists', async () => {
  const { port } = await listen(http.createServer((_, response) => response.end()));
  const service = { upstreamFor: () => `http://127.0.0.1:${port}`, resolve: () => Promise.reject(new Error('no DNS')) };
  const doors = await Promise.all(['a.test', 'b.test'].map((host) => openDoor({ project: [host] }, service)));
  const replies = doors.flatMap((door) => ['a', 'b'].map((name) => viaProxy(door.port, `http://${name}.test/`)));
  expect((await Promise.all(replies)).map(({ status }) => status)).toEqual([200, 403, 403, 200]);
});

test("the machine's own proxy gets what is allowed, with its credential, and nothing else", async () => {
  const asked: string[] = [];
  const note = ({ url, headers }: IncomingMessage) => asked.push(`${url} ${headers['proxy-authorization']}`);
  const upstream = http.createServer((request, response) => (note(request), response.end('page')));
  upstream.on('connect', (request, socket) => (note(request), socket.end(`${ESTABLISHED}early`)));
  const { port } = await listen(upstream);
  const door = await openDoor(
    { project: ['a.test'] },
    { upstreamFor: () => `http://me:p%40ss@127.0.0.1:${port}`, resolve: () => Promise.reject(new Error('no DNS')) },
  );
  expect(String((await viaProxy(door.port, 'http://a.test/x')).body)).toBe('page');
  expect(String(await exchange(door.port, CONNECT('a.test:443')))).toBe(`${ESTABLISHED}early`);
  expect((await viaProxy(door.port, 'http://b.test/')).status).toBe(403);
  const credential = `Basic ${btoa('me:p@ss')}`;
  expect(asked).toEqual([`http://a.test/x ${credential}`, `a.test:443 ${credential}`]);
});

test('bad clients and bad servers get an error, and the door goes on', async () => {
  const replies = ['HTTP/1.1 099 Odd\r\n\r\n', 'nonsense', '', 'HTTP/1.1 200 OK\r\nconnection: close\r\n\r\nfine'];
  const { door, authority } = await site(
    createServer((socket) => socket.once('data', () => socket.end(replies.shift() ?? ''))),
  );
  for (const bytes of [
    '\0\xff\r\n\r\n',
    CONNECT(''),
    CONNECT('[::'),
    CONNECT('a.test:99999'),
    'GET /constructor HTTP/1.0\r\n\r\n',
  ])
    expect(String(await exchange(door.port, bytes))).toMatch(/^HTTP\/1.1 (4\d\d|502)/);
  for (const status of [502, 502, 502, 200])
    expect((await viaProxy(door.port, `http://${authority}/`)).status).toBe(status);
});

test('a flood of requests on one connection is cut off', async () => {
  const { door, authority, sockets } = await site(http.createServer(() => {}));
  const client = connect(door.port, '127.0.0.1');
  client.write(`GET http://${authority}/ HTTP/1.1\r\nhost: x\r\n\r\n`.repeat(500));
  await text(client).catch(() => {});
  expect(sockets.length).toBeLessThanOrEqual(1);
});

test('a few pipelined requests are answered in order', async () => {
  const { door, authority } = await site(http.createServer(({ url }, response) => response.end(`<${url}>`)));
  const client = connect(door.port, '127.0.0.1');
  const get = (path: string, more = '') => `GET http://${authority}/${path} HTTP/1.1\r\nhost: x\r\n${more}\r\n`;
  client.write(get('a') + get('b') + get('c', 'connection: close\r\n'));
  expect(await text(client)).toMatch(/<\/a>[^]+<\/b>[^]+<\/c>/);
});

test('idle connections are limited', async () => {
  const door = await openDoor({});
  let dropped = 0;
  for (let count = 0; count < 520; count++)
    await once(
      connect(door.port, '127.0.0.1').on('close', () => dropped++),
      'connect',
    );
  await expect.poll(() => dropped).toBe(8);
});

test('a client that does not read holds the server back, and one that leaves frees it', async () => {
  const { door, authority, sockets } = await site(
    createServer((socket) => Array.from({ length: 8 }, () => socket.write(LARGE))),
  );
  const client = connect(door.port, '127.0.0.1');
  client.write(CONNECT(authority));
  await expect.poll(() => door.sockets[0]?.writableNeedDrain).toBe(true);
  expect(door.sockets[0]?.writableLength).toBeLessThan(1024 * 1024);
  client.destroy();
  await expect.poll(() => sockets[0]?.destroyed).toBe(true);
});
