// Imports, exports and notifications, which share a server.
import { text } from 'node:stream/consumers';
import { exportPages } from '@slipway/contract/ticket-files';
import { serveOnLoopback } from '@slipway/testkit/loopback';
import { Webhook } from 'standardwebhooks';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { connectRunner, outcomes, startTestServer } from '../harness.ts';

let server, runner, receiver, env;
const received = [];
const statuses = {};
const at = (path) => received.filter(({ url }) => url === path);

beforeAll(async () => {
  receiver = await serveOnLoopback(async (request, response) => {
    received.push({ url: request.url, headers: request.headers, body: await text(request) });
    response.writeHead(statuses[request.url] ?? 200).end();
  });
  env = { SLIPWAY_NOTIFY_PRIVATE_HOSTS: new URL(receiver.url).host };
  server = await startTestServer({ env });
  runner = await connectRunner(server);
  for (const name of ['shop', 'blog', 'wiki']) {
    await server.api('POST /projects', { body: { source: `https://git.test/acme/${name}.git` } });
  }
});
afterAll(async () => {
  vi.useRealTimers();
  await server.close();
  await receiver.close();
});

const importInto = (project, text, options) => server.api('POST /imports', { body: { project, text, ...options } });
async function exportOf(project) {
  let file = '';
  for await (const page of exportPages(server.api, { project })) file += page.text;
  return file;
}
async function run(project, outcome, fields) {
  const key = await server.file(project, fields);
  await (await runner.claimNext()).finish(outcome);
  return key;
}

describe('import', () => {
  const file = 'Key,Title,Description,Labels,Priority\nENG-1,=Fix it,"a\0b\nc","x,y",High\n7,Seven,,,\n,No key,,,';

  test('a preview files nothing, two imports at once file each row once, and the tickets run', async () => {
    expect((await importInto('shop', file, { dryRun: true })).tickets).toMatchObject([{ key: null }, {}, {}]);
    expect((await server.api('GET /tickets', { query: {} })).items).toEqual([]);

    const both = await Promise.all([importInto('shop', file), importInto('shop', file)]);
    expect(both.flatMap(({ tickets }) => tickets).map(({ key }) => key)).toEqual(['SHOP-1', 'SHOP-2', 'SHOP-3']);
    expect(both.flatMap(({ skipped }) => skipped)[0]).toMatchObject({
      row: 2,
      reason: 'It is already here, as SHOP-1.',
    });
    const fields = { externalKey: 'ENG-1', title: '=Fix it', body: 'ab\nc', labels: ['x', 'y'], priority: 'high' };
    expect(await server.ticket('SHOP-1')).toMatchObject({ ...fields, state: 'backlog' });

    await server.act('SHOP-1', 'start');
    await (await runner.claimNext()).finish(outcomes.unchanged);
    expect(await server.file('shop', { title: 'Filed  by hand', backlog: true })).toBe('SHOP-4');
  });

  test("another sheet's row with the same number is not taken for the same ticket", async () => {
    const { skipped } = await importInto('shop', 'ID,Title\nENG-1,Renamed since\n7,Something else');
    expect(skipped).toMatchObject([
      { kind: 'imported' },
      { kind: 'unclear', reason: expect.stringContaining('SHOP-2') },
    ]);
  });

  test('an export adds nothing to its own project, and all of it to another', async () => {
    const exported = await exportOf('shop');
    expect(exported).toMatch(/^\uFEFF"Slipway key",.*\r\n"SHOP-1","ENG-1","'=Fix it"/);
    expect((await importInto('shop', exported)).skipped.map(({ kind }) => kind)).toEqual(Array(4).fill('imported'));
    expect((await importInto('blog', exported)).tickets).toMatchObject([
      { title: '=Fix it', body: 'ab\nc', labels: ['x', 'y'], priority: 'high' },
      { title: 'Seven' },
      { title: 'No key' },
      { title: 'Filed by hand', externalKey: 'slipway:SHOP-4' },
    ]);
  });

  test('a long file keeps its order, and a fault at its end files nothing', async () => {
    const titles = Array.from({ length: 520 }, (_, index) => `Row ${index}`);
    const long = `Title,Notes\n${titles.join('\n')}\n`;
    await expect(importInto('wiki', `${long}"cut`)).rejects.toThrow('Row 522');
    expect((await importInto('wiki', long)).tickets).toHaveLength(520);
    expect((await exportOf('wiki')).match(/Row \d+/g)).toEqual(titles);
  });
});

describe('notifications', () => {
  const add = (name, fields) =>
    server.api('POST /destinations', {
      body: { name, kind: 'webhook', url: `${receiver.url}/${name}-credential`, ...fields },
    });
  const logOf = (name) => server.api('GET /destinations/:name/notifications', { params: { name }, query: {} });
  const change = (name, body) => server.api('PATCH /destinations/:name', { params: { name }, body });
  let secret;

  test('each event is signed and goes to those that asked for it, and nothing from before they did', async () => {
    ({ secret } = await add('all'));
    await add('slack', { kind: 'slack', events: ['failed'], project: 'blog' });
    const keys = [
      await run('shop', outcomes.failed()),
      await run('blog', outcomes.unchanged),
      await run('blog', outcomes.pushed()),
      await run('blog', outcomes.failed(), { title: 'Tell <!channel>' }),
    ];
    await expect.poll(() => [at('/all-credential').length, at('/slack-credential').length]).toEqual([4, 1]);

    const notices = at('/all-credential').map(({ body, headers }) => new Webhook(secret).verify(body, headers));
    expect(notices).toMatchObject([
      {
        type: 'ticket.failed',
        data: { detail: 'It broke.\nRetry.', ticket: { url: `${server.url}/tickets/${keys[0]}` } },
      },
      { type: 'ticket.needs_you', data: { detail: expect.stringContaining('Done.'), ticket: { key: keys[1] } } },
      { type: 'ticket.ready_for_review', data: { ticket: { key: keys[2], state: 'in_review' } } },
      { type: 'ticket.failed' },
    ]);
    const [{ body, headers }] = at('/all-credential');
    expect(() => new Webhook(secret).verify(body.replace('broke', 'works'), headers)).toThrow('No matching signature');
    expect(JSON.parse(at('/slack-credential')[0].body).text).toBe(`Failed: ${keys[3]} Tell &lt;!channel&gt;`);
  });

  test('the address and the secret never come back, and an address that is not allowed is refused', async () => {
    const read = JSON.stringify([await server.api('GET /destinations'), await server.api('GET /audit', { query: {} })]);
    expect(read).not.toMatch(/-credential|whsec_/);
    const unlisted = receiver.url.replace('127.0.0.1', 'localhost');
    await expect(add('other', { url: unlisted })).rejects.toMatchObject({ code: 'address-refused' });
    await expect(change('all', { url: unlisted })).rejects.toMatchObject({ code: 'address-refused' });
    await expect(add('all')).rejects.toMatchObject({ code: 'name-taken' });
  });

  test('a test says how it went, and a receiver that is gone is paused', async () => {
    statuses['/slack-credential'] = 410;
    const failed = await server.api('POST /destinations/:name/test', { params: { name: 'slack' } });
    expect(failed).toMatchObject({
      state: 'failed',
      dueAt: null,
      problem: { message: expect.stringContaining('410') },
    });
    expect(await server.api('GET /destinations')).toMatchObject([{ paused: false }, { paused: true }]);

    await change('slack', { url: `${receiver.url}/new` });
    const params = { name: 'slack', id: failed.id };
    expect(await server.api('POST /destinations/:name/notifications/:id/resend', { params })).toMatchObject({
      state: 'sent',
      attempts: 2,
    });
  });

  test('a refused notification is sent after a restart, under the same id', async () => {
    statuses['/all-credential'] = 500;
    const key = await run('blog', outcomes.failed());
    await expect
      .poll(async () => (await logOf('all'))[0])
      .toMatchObject({ ticket: key, state: 'pending', problem: { code: 'not-accepted' } });
    expect(server.warnings).toEqual([]);
    await server.close();

    const refused = received.at(-1);
    delete statuses['/all-credential'];
    vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 600_000, shouldAdvanceTime: true });
    server = await startTestServer({ home: server.home, env });
    await expect.poll(async () => (await logOf('all'))[0]).toMatchObject({ ticket: key, state: 'sent', problem: null });
    const { body, headers } = received.at(-1);
    expect([body, headers['webhook-id']]).toEqual([refused.body, refused.headers['webhook-id']]);
    expect(new Webhook(secret).verify(body, headers)).toMatchObject({ type: 'ticket.failed' });
    expect(await logOf('slack')).toHaveLength(2);
  });
});
