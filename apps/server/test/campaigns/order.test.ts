import { afterAll, afterEach, beforeAll, describe, expect, test } from 'vitest';
import { connectRunner, outcomes, startTestServer } from '../harness.ts';

let server, runner;
const merged = new Set();
const touched = new Map();

beforeAll(async () => {
  server = await startTestServer();
  const script = {
    findMerged: ({ tickets }) => tickets.map(({ key }) => key).filter((key) => merged.has(key)),
    readTouched: ({ keys }) => keys.map((key) => ({ key, paths: touched.get(key) ?? [] })),
  };
  runner = await connectRunner(server, { slots: 3, script });
  for (const name of ['shop', 'blog']) {
    await server.api('POST /projects', { body: { source: `https://git.example.test/${name}.git`, name } });
  }
});
afterEach(async () => {
  const { items } = await server.api('GET /tickets', { query: { state: ['queued', 'running'] } });
  expect(items).toEqual([]);
  expect(server.warnings).toEqual([]);
});
afterAll(() => server.close());

const file = (fields = {}) => server.file('shop', fields);
const block = (key, ...keys) => server.act(key, 'blockers', { keys });
const unblock = (key, blocker) => server.api('DELETE /tickets/:key/blockers/:blocker', { params: { key, blocker } });
async function waits(key, code, state) {
  const { waiting, blockers } = await server.waits(key, code, state);
  const listed = async () =>
    (await server.api('GET /tickets', { query: { q: key } })).items.find((one) => one.key === key);
  await expect.poll(listed).toMatchObject({ waiting: { code }, blockers: blockers.map((one) => ({ key: one.key })) });
  return waiting.message;
}
const createCampaign = (title, project = 'shop') => server.api('POST /campaigns', { body: { project, title } });

const runThrough = async (key) => (await runner.claim(key)).finish(outcomes.unchanged);
async function merge(key) {
  merged.add(key);
  await server.reaches(key, { state: 'merged' });
}
async function runAndMerge(key) {
  await (await runner.claim(key)).finish(outcomes.pushed());
  await merge(key);
}

describe('dependencies', () => {
  test('a ticket starts when all of its blockers have merged, and hides none behind it', async () => {
    const [one, other] = [await file({ backlog: true }), await file({ backlog: true })];
    const key = await file({ blockedBy: [one.toLowerCase(), other, one], priority: 'urgent' });
    expect(await waits(key, 'blocked')).toBe(`Waiting for ${one} and ${other} to merge.`);
    await runThrough(await file());

    await server.act(one, 'start');
    await runAndMerge(one);
    await server.reaches(key, { waiting: { message: `Waiting for ${other} to merge.` } });
    await server.act(other, 'start');
    await runAndMerge(other);
    await runThrough(key);
    await runThrough(await file({ blockedBy: [one] }));
  });

  test('a cycle is refused by name, also when its halves arrive at once', async () => {
    const a = await file({ backlog: true });
    const b = await file({ backlog: true, blockedBy: [a] });
    const c = await file({ backlog: true, blockedBy: [b] });
    const d = await file({ backlog: true });
    await expect(block(a, d, c)).rejects.toMatchObject({
      code: 'dependency-cycle',
      message: expect.stringContaining(`${a} → ${c} → ${b} → ${a}.`),
    });
    await expect(block(a, a)).rejects.toThrow(`${a} → ${a}`);
    expect((await server.ticket(a)).blockers).toEqual([]);
    const halves = await Promise.allSettled([block(a, d), block(d, c)]);
    expect(halves.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
  });

  test('an unknown blocker files nothing', async () => {
    const newest = () => server.api('GET /tickets', { query: { limit: 1 } });
    const before = await newest();
    await expect(file({ blockedBy: ['SHOP-999'] })).rejects.toMatchObject({ code: 'unknown-ticket' });
    expect(await newest()).toEqual(before);
  });

  test('a declined blocker asks a person, and a reply is no answer to that', async () => {
    const blocker = await file({ backlog: true });
    const key = await file({ blockedBy: [blocker] });
    await server.act(blocker, 'decline');
    expect(await waits(key, 'blocker-dropped', 'needs_input')).toContain(blocker);
    expect(await server.act(key, 'reply', { text: 'Hello?' })).toMatchObject({ state: 'needs_input' });
    await expect(unblock(key, 'SHOP-999')).rejects.toMatchObject({ code: 'unknown-blocker' });
    await unblock(key, blocker);
    const run = await runner.claim(key);
    expect(run).toMatchObject({ reason: 'first', messages: [{ text: 'Hello?' }] });
    await expect(block(key, blocker)).rejects.toThrow('already started');
    await run.finish(outcomes.unchanged);
  });

  test('a cancelled blocker asks until it is retried, and a deleted one asks too', async () => {
    const first = await file({ backlog: true });
    const second = await file({ blockedBy: [first] });
    const third = await file({ blockedBy: [second] });
    await server.act(second, 'cancel');
    await waits(third, 'blocker-dropped', 'needs_input');
    await server.act(second, 'retry');
    await waits(third, 'blocked');
    await server.api('DELETE /tickets/:key', { params: { key: first } });
    await server.reaches(second, {
      state: 'needs_input',
      blockers: [{ key: first, status: 'dropped', isTicket: false }],
    });
    await server.act(third, 'decline');
  });
});

describe('overlap', () => {
  test('tickets with a path in common run one after another, in order, and the others beside them', async () => {
    const first = await file({ paths: ['src/cart/'] });
    const running = await runner.claim(first);
    const second = await file({ paths: ['src/cart/total.ts'] });
    const third = await file({ paths: ['src/**/total.ts'] });
    expect(await waits(second, 'overlap')).toBe(`It overlaps with ${first} in src/cart.`);
    await waits(third, 'overlap');
    await runThrough(await file({ paths: ['docs'] }));
    await runThrough(await server.file('blog', { paths: ['src/cart'] }));

    await running.finish(outcomes.pushed());
    const next = await runner.claim(second);
    await server.reaches(third, { waiting: { message: `It overlaps with ${second} in src/cart/total.ts.` } });
    await next.finish(outcomes.failed());
    await runThrough(third);
  });

  test('what a live run has touched counts too, and a person can override', async () => {
    const first = await file();
    touched.set(first, ['src/api/orders.ts']);
    const running = await runner.claim(first);
    const key = await file({ paths: ['src/api'] });
    expect(await waits(key, 'overlap')).toBe(`It overlaps with ${first} in src/api.`);
    expect((await server.ticket(key)).waiting.nextStep).toContain(`ticket paths ${key} --allow-overlap`);
    await server.api('PATCH /tickets/:key/paths', { params: { key }, body: { allowOverlap: true } });
    await runThrough(key);
    await running.finish(outcomes.unchanged);
  });
});

describe('campaigns', () => {
  test('only a ticket of its project that has never started can join', async () => {
    const { name, branch } = await createCampaign('Café menu!');
    expect([name, branch]).toEqual(['cafe-menu', 'slipway/campaign/cafe-menu']);
    await expect(createCampaign('cafe menu', 'blog')).rejects.toMatchObject({ code: 'name-taken' });
    await expect(server.file('blog', { campaign: name })).rejects.toThrow('another project');
    await expect(file({ campaign: 'typo' })).rejects.toMatchObject({ code: 'unknown-campaign' });

    const key = await file({ backlog: true });
    const move = (campaign) => server.api('PUT /tickets/:key/campaign', { params: { key }, body: { campaign } });
    await move(name);
    await server.act(key, 'start');
    const run = await runner.claim(key);
    expect(run.campaign).toEqual({ branch, hasWork: false, takesTarget: null });
    await run.finish(outcomes.unchanged);
    await expect(move(null)).rejects.toThrow('already been cut');
  });

  test('work in a campaign counts outside it only with the campaign, and its end reaches its tickets', async () => {
    const { name } = await createCampaign('Search');
    const inside = await file({ campaign: name });
    const outside = await file({ blockedBy: [inside] });
    const later = await file({ campaign: name, backlog: true });
    await runAndMerge(inside);
    expect(await waits(outside, 'blocked')).toContain('campaign search');

    await server.api('POST /campaigns/:name/decline', { params: { name } });
    expect(await server.ticket(later)).toMatchObject({ state: 'declined' });
    await waits(outside, 'blocker-dropped', 'needs_input');
    await expect(file({ campaign: name })).rejects.toThrow('has been declined');
  });

  test('a ticket whose blocker merged outside its campaign takes the target in', async () => {
    const { name } = await createCampaign('Reviews');
    const outside = await file();
    const inside = await file({ campaign: name, blockedBy: [outside] });
    await runAndMerge(outside);
    const run = await runner.claim(inside);
    expect(run.campaign.takesTarget).toBe('blocker');
    await run.finish(outcomes.unchanged);
  });
});
