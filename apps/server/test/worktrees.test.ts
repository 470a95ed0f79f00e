import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { connectRunner, outcomes, startTestServer } from './harness.ts';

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
  const events = [{ at: 1, event: { type: 'output', source: 'agent', text: 'hello' } }];
  await runner.call('appendEvents', { ...run.lease, from: 0, events });
  await run.finish(outcomes.unchanged);
  return key;
}

const at = new Date().toISOString();
const reportOf = (ticket, holds) => ({
  ...{ ticket, project: 'shop', slot: 1, path: `/w/${ticket}/tree`, bytes: 5, holds },
  ...{ createdAt: at, usedAt: at, inspectedAt: at, dueAt: null },
});

test('worktrees stay listed while their runner is offline, and nothing can strand them', async () => {
  const [ended, open] = [await runTicket(), await runTicket()];
  const work = { kind: 'stashes', detail: '1 stash' };
  const report = (keys, ...worktrees) => runner.call('reportWorktrees', { keys, worktrees, archives: [] });
  await report(null, reportOf(ended, []), reportOf(open, []), reportOf('GONE-1', []));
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

test('a transcript goes 90 days after its ticket has ended, and that of an open ticket stays', async () => {
  await server.close();
  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 91 * 86_400_000, shouldAdvanceTime: true });
  server = await startTestServer({ home: server.home });
  const texts = async (key) => (await server.transcript(key)).items.map(({ event }) => event.text);
  await expect.poll(() => texts('SHOP-1')).toEqual(['The transcript was deleted 90 days after the ticket ended.']);
  expect(await texts('SHOP-2')).toEqual(['hello']);
});
