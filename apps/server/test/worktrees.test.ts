import { noWorktree } from '@slipway/contract/retention';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { readHistoryMs } from '../src/operations/expire.ts';
import { connectRunner, line, outcomes, startTestServer } from './harness.ts';

let server, runner;
beforeAll(async () => {
  server = await startTestServer();
  runner = await connectRunner(server);
  await server.api('POST /projects', { body: { source: 'https://git.test/acme/shop.git' } });
});
afterAll(() => (vi.useRealTimers(), server.close()));

async function runTicket() {
  const key = await server.file('shop');
  const run = await runner.claimNext();
  await runner.call('appendEvents', { ...run.lease, from: 0, events: [line('hello')] });
  await run.finish(outcomes.unchanged);
  return key;
}

const at = new Date().toISOString();
const reportOf = (ticket, holds) => ({
  ...{ ticket, project: 'shop', slot: 1, path: `/w/${ticket}/tree`, bytes: 5, holds },
  ...{ createdAt: at, usedAt: at, inspectedAt: at, dueAt: null },
});

test('past sweeps can be narrowed to those that did something', async () => {
  const quiet = { trigger: 'schedule', dryRun: false, startedAt: new Date().toISOString(), ms: 1, bytesFreed: 0 };
  const lists = { removed: [], kept: [], unmanaged: [], warnings: [] };
  for (const own of [{ removed: [{ ticket: 'A-1', bytes: 1 }] }, {}, { warnings: ['Oh.'] }]) {
    await runner.call('reportSweep', { ...quiet, ...lists, ...own });
  }
  const count = async (query) => (await server.api('GET /sweeps', { query })).length;
  const [{ name }] = await server.api('GET /runners');
  expect([await count({}), await count({ eventful: 'true' }), await count({ runner: name })]).toEqual([3, 2, 3]);
  await expect(count({ runner: 'other' })).rejects.toMatchObject({ code: 'unknown-runner' });
});

test('worktrees stay listed while their runner is offline, and nothing can strand them', async () => {
  const [ended, open] = [await runTicket(), await runTicket()];
  const work = { kind: 'stashes', detail: '1 stash' };
  const report = (keys, ...worktrees) => runner.call('reportWorktrees', { keys, worktrees, archives: [] });
  await report(
    null,
    reportOf(ended, []),
    reportOf(open, [{ kind: 'in-use', detail: 'A run.' }]),
    reportOf('GONE-1', []),
  );
  await report([ended, 'GONE-1'], { ...reportOf(ended, [{ kind: 'open-ticket', detail: 'Stale.' }, work]), dueAt: at });
  const due = async () => (await server.api('GET /worktrees', { query: { due: 'true' } })).map(({ ticket }) => ticket);
  expect(await due()).toEqual([]);
  await server.act(ended, 'cancel');
  expect(await due()).toEqual([ended]);
  await expect.poll(() => runner.received('ticketEnded')).toEqual([{ key: ended }]);
  await runner.close();

  const list = async () =>
    (await server.api('GET /worktrees', { query: { inspect: 'true' } })).sort((a, b) =>
      a.ticket.localeCompare(b.ticket),
    );
  await expect.poll(list).toMatchObject([
    { ticket: ended, online: false, state: 'cancelled', holds: [work] },
    { ticket: open, online: false, holds: [{ kind: 'open-ticket' }] },
  ]);
  const { removed, kept } = await server.api('POST /sweeps', { body: {} });
  expect([removed, kept.map(({ holds }) => holds.at(-1).kind)]).toEqual([[], ['unverified', 'unverified']]);
  const remove = (key) => server.api('DELETE /tickets/:key', { params: { key } });
  await expect(remove(ended)).rejects.toMatchObject({ code: 'runner-offline' });
  await expect(remove(open)).rejects.toMatchObject({ code: 'wrong-state' });
  await expect(server.api('POST /sweeps', { body: { olderThan: 'soon' } })).rejects.toMatchObject({
    code: 'invalid-request',
  });
});

const skipDays = (days) =>
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + days * 86_400_000, shouldAdvanceTime: true });
const sweep = () => server.api('POST /sweeps', { body: {} });
const keys = async () => (await server.api('GET /ticket-titles', { query: {} })).items.map(({ key }) => key).sort();
const audited = async () => (await server.api('GET /audit', { query: {} })).items.map(({ action }) => action);
async function fileAndCancel(fields = {}) {
  const key = await server.file('shop', { backlog: true, ...fields });
  await server.act(key, 'cancel');
  return key;
}

test('a transcript goes 90 days after its ticket has ended, and that of an open ticket stays', async () => {
  await fileAndCancel();
  skipDays(91);
  await sweep();
  const texts = async (key) => (await server.transcript(key)).items.map(({ event }) => event.text);
  await expect.poll(() => texts('SHOP-1')).toEqual(['The transcript was deleted 90 days after the ticket ended.']);
  expect(await texts('SHOP-2')).toEqual(['hello']);
});

test('history stays by default, and under a limit only what has ended and cannot be taken up again goes', async () => {
  expect(await keys()).toEqual(['SHOP-1', 'SHOP-2', 'SHOP-3']);
  expect(await audited()).toContain('POST /projects');
  const { name } = await server.api('POST /campaigns', { body: { project: 'shop', title: 'Checkout' } });
  const inCampaign = await fileAndCancel({ campaign: name });
  runner = await connectRunner(server);
  const unreported = await runTicket();
  await server.act(unreported, 'cancel');
  await server.close();

  skipDays(41);
  server = await startTestServer({ home: server.home, env: { SLIPWAY_HISTORY_DAYS: '40' } });
  const recent = await fileAndCancel();
  // The first has a worktree, the second is open, and the last but one may have a worktree on its offline runner.
  await expect.poll(keys).toEqual(['SHOP-1', 'SHOP-2', inCampaign, unreported, recent]);
  expect(await audited()).toEqual(['POST /tickets/:key/cancel', 'POST /tickets']);

  const removeWorktree = ({ key }) => Promise.reject(noWorktree(key));
  const report = await sweep();
  runner = await connectRunner(server, { script: { removeWorktree, sweep: () => report } });
  await sweep();
  await expect.poll(keys).toEqual(['SHOP-1', 'SHOP-2', inCampaign, recent]);
  expect([runner.received('removeWorktree').map(({ key }) => key), server.warnings]).toEqual([[unreported], []]);
});

test.each(['29', '6m', '90.5'])('SLIPWAY_HISTORY_DAYS=%s is refused', (days) => {
  expect(() => readHistoryMs({ SLIPWAY_HISTORY_DAYS: days })).toThrow('is not a whole number from 30 up');
});
