import { findMismatch, offerSchema } from '@slipway/contract/offer';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { needOf } from '../../src/dispatch/needs.ts';
import { planWait } from '../../src/usage/rate-limit.ts';
import { clientOf, connectRunner, outcomes, startTestServer } from '../harness.ts';
import { addPerson } from '../people.ts';

let server;
let runner;
const dollars = (costUsd) => ({ costUsd, tokens: { input: costUsd * 100, cached: costUsd * 10, output: costUsd } });
const report = (run, usd) => runner.call('reportUsage', { runId: run.lease.runId, usage: dollars(usd) });

async function addProject(name, settings = {}) {
  await server.api('POST /projects', { body: { source: `https://git.test/${name}`, codeHost: 'git' } });
  await server.configure(name, settings);
}

beforeAll(async () => {
  server = await startTestServer();
  runner = await connectRunner(server, { slots: 4 });
});

afterAll(async () => {
  await runner.close();
  await server.close();
  expect(server.warnings).toEqual([]);
});

test('totals that are repeated, late or sent after the end count once', async () => {
  await addProject('shop');
  const key = await server.file('shop');
  const first = await runner.claim(key);
  for (const usd of [1, 3, 3, 2]) expect(await report(first, usd)).toBeNull();
  expect(await server.ticket(key)).toMatchObject({ state: 'running', ...dollars(3) });
  await first.finish({ ...outcomes.unchanged, ...dollars(4) });
  await server.act(key, 'reply', { text: 'More' });
  const second = await runner.claim(key);
  await runner.call('releaseRun', second.lease);
  await report(second, 2);
  await (await runner.claim(key)).finish(outcomes.failed());

  expect(await server.ticket(key)).toMatchObject(dollars(6));
  expect((await server.history(key)).runs).toMatchObject([dollars(4), dollars(2), dollars(0)]);
  const share = { ...dollars(6), budgetUsd: null };
  const month = await server.api('GET /usage', { query: {} });
  expect(month).toMatchObject({ ...dollars(6), projects: [{ name: 'shop', ...share }], people: [share] });
  expect(await server.api('GET /usage', { query: { month: '2020-01' } })).toMatchObject({ costUsd: 0, projects: [] });
});

test('the timeline counts a live run in its own period and slot', async () => {
  const key = await server.file('shop');
  const live = await runner.claim(key);
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 150_000 });
  onTestFinished(() => void vi.useRealTimers());
  const { runners } = await server.api('GET /slot-use', { query: { hours: 1 } });
  vi.useRealTimers();
  expect(runners).toMatchObject([{ name: 'local' }]);
  expect([runners[0].busy.length, runners[0].busy[0], ...runners[0].busy.slice(-3)]).toEqual([96, 0, 1, 1, 1]);
  const runs = await server.api('GET /runners/:name/runs', { params: { name: 'local' }, query: {} });
  expect(runs.slice(0, 2)).toMatchObject([
    { ticket: key, slot: 1, endedAt: null },
    { ticket: 'SHOP-1', endedAt: expect.any(String) },
  ]);
  await live.finish(outcomes.unchanged);
});

test("runs share their project's budget, and new tickets wait until it is raised", async () => {
  await addProject('blog', { budgets: { monthUsd: 10, ticketUsd: 8 } });
  const [one, two] = [await runner.claim(await server.file('blog')), await runner.claim(await server.file('blog'))];
  expect(await report(one, 6)).toMatchObject({ leftUsd: 2, problem: { message: expect.stringContaining('BLOG-1') } });
  expect(await report(two, 5)).toMatchObject({ leftUsd: -1, problem: { message: expect.stringContaining('blog') } });
  await Promise.all([one.finish(outcomes.failed()), two.finish(outcomes.failed())]);

  const key = await server.file('blog');
  await server.waits(key, 'budget-exhausted');
  await server.configure('blog', { budgets: { monthUsd: 20 } });
  await (await runner.claim(key)).finish(outcomes.unchanged);
});

test("a person's budget holds their tickets in every project, and nobody else's", async () => {
  await addProject('wiki');
  const ann = clientOf({ url: server.url, adminToken: (await addPerson(server, 'ann')).token });
  const setBudget = (budgetUsd) =>
    server.api('PUT /people/:name/budget', { params: { name: 'ann' }, body: { budgetUsd } });
  await setBudget(2);
  const run = await runner.claim(await ann.file('wiki'));
  expect([run.ownerHasBudget, (await report(run, 2)).leftUsd]).toEqual([true, 0]);
  await run.finish(outcomes.failed());

  const held = await ann.file('shop');
  expect((await server.waits(held, 'budget-exhausted')).waiting.message).toContain('ann');
  await (await runner.claim(await server.file('shop'))).finish(outcomes.unchanged);
  await setBudget(null);
  await (await runner.claim(held)).finish(outcomes.unchanged);
});

test('the review limit counts work under way, lets follow-ups pass, and opens when one is declined', async () => {
  await addProject('docs', { reviewLimit: 2 });
  const keys = [await server.file('docs'), await server.file('docs'), await server.file('docs')];
  const runs = [await runner.claim(keys[0]), await runner.claim(keys[1])];
  await server.waits(keys[2], 'review-limit');
  for (const run of runs) await run.finish(outcomes.pushed());
  await server.act(keys[0], 'reply', { text: 'Mend it' });
  await (await runner.claim(keys[0])).finish(outcomes.pushed());
  await server.waits(keys[2], 'review-limit');
  await server.act(keys[1], 'decline');
  await (await runner.claim(keys[2])).finish(outcomes.unchanged);
});

test('after a rate limit the ticket goes on as the same go, with its messages still to be answered', async () => {
  await addProject('site');
  const key = await server.file('site');
  await (await runner.claim(key)).finish({ ...outcomes.unchanged, kind: 'asked', answer: 'Which?' });
  expect(await server.ticket(key)).toMatchObject({ state: 'needs_input', waiting: { code: 'question' } });
  await server.act(key, 'reply', { text: 'That' });
  const run = await runner.claim(key);
  const error = { code: 'model-rate-limited', message: 'Reached.', nextStep: '' };
  await run.finish({ ...outcomes.unchanged, kind: 'limited', error, resetAt: new Date().toISOString() });

  const next = await runner.claim(key);
  expect(next).toMatchObject({ reason: 'reply', firstRunId: run.lease.runId, lease: { attempt: 1 } });
  expect(next.messages).toMatchObject([
    { text: expect.stringContaining('Which?'), fresh: false },
    { text: 'That', fresh: true },
  ]);
  await next.finish(outcomes.unchanged);
});

test("a change of settings does not end a rate limit's wait", async () => {
  await addProject('mail');
  const key = await server.file('mail');
  const error = { code: 'model-rate-limited', message: 'Reached.', nextStep: '' };
  await (await runner.claim(key)).finish({ ...outcomes.unchanged, kind: 'limited', error, resetAt: null });
  await server.configure('mail', { reviewLimit: 9 });
  await (await runner.claim(await server.file('mail'))).finish(outcomes.unchanged);
  expect((await server.ticket(key)).waiting.code).toBe('model-rate-limited');
});

test("a runner needs the steps' agents too", () => {
  const project = { name: 'shop', settings: { steps: { plan: true, review: { agent: 'codex' } } }, runnerId: null };
  const need = needOf({ needs: '{}', runnerId: null, owner: null, project });
  const mismatchWith = (...agents) => findMismatch(offerSchema.parse({ agents }), null, need);
  expect([mismatchWith('claude-code'), mismatchWith('claude-code', 'codex')]).toEqual(['agent', undefined]);
});

test('a wait is as long as was stated, within bounds', () => {
  const waitFor = (resetAt) => planWait(resetAt === null ? null : new Date(resetAt).toISOString(), 0);
  expect([90_000, -5, null, 1e13].map((at) => waitFor(at).until.getTime() / 1000)).toEqual([90, 2, 300, 86_400]);
  expect(waitFor(1e13).nextStep).toMatch(/resets at 2286-11-20 .* next at 1970-01-02 /);
});
