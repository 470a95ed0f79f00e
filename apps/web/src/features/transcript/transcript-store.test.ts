import fc from 'fast-check';
import { expect, test } from 'vitest';
import { MOST_ENTRIES, PAGE_SIZE, TranscriptStore } from './transcript-store.ts';

const line = (position) => ({ type: 'output', source: 'agent', text: `line ${position}` });

function serve(total, { longestPage = Infinity, eventAt = line } = {}) {
  const server = { total, sent: 0, isDown: false };
  const store = new TranscriptStore(async (from, limit) => {
    if (server.isDown) throw new Error('down');
    const length = Math.min(limit, longestPage, server.total - from);
    server.sent += length;
    const items = Array.from({ length }, (_, index) => from + index);
    return {
      total: server.total,
      items: items.map((position) => ({ position, at: 0, runId: 'run', event: eventAt(position) })),
    };
  });
  return { server, store };
}

test('a long transcript opens at its end with one page', async () => {
  const { server, store } = serve(100_000);
  await store.catchUp();
  expect(store.length).toBe(100_000);
  expect(store.at(99_999)?.event).toEqual(line(99_999));
  expect(server.sent).toBe(PAGE_SIZE);
});

test('whatever is in view is read, however growth, scrolling and short pages interleave', async () => {
  const move = fc.record({ growth: fc.nat(900), place: fc.nat(), ticks: fc.nat(12) });
  const property = fc.asyncProperty(
    fc.array(move, { minLength: 1, maxLength: 40 }),
    fc.integer({ min: 7, max: 500 }),
    async (moves, longestPage) => {
      const { server, store } = serve(100, { longestPage });
      await store.catchUp();
      let first = 0;
      for (const { growth, place, ticks } of moves) {
        if (growth % 2 === 1) void store.grow((server.total += growth));
        first = place % (store.length! - 50);
        void store.show(first, first + 50);
        for (let tick = 0; tick < ticks; tick++) await Promise.resolve();
      }
      await new Promise((resolve) => setImmediate(resolve));
      expect(store.length).toBe(server.total);
      for (let position = first; position <= first + 50; position++)
        expect(store.at(position)?.position).toBe(position);
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});

test('reading all of a transcript keeps only part of it', async () => {
  const { store } = serve(20_000);
  await store.catchUp();
  for (let first = 0; first < 20_000; first += 100) await store.show(first, first + 99);
  const kept = Array.from({ length: 20_000 }, (_, position) => store.at(position)).filter(Boolean);
  expect(kept.length).toBeLessThanOrEqual(MOST_ENTRIES);
});

test('it catches up after the server was down', async () => {
  const { server, store } = serve(10);
  await store.catchUp();
  Object.assign(server, { isDown: true, total: 30 });
  await store.grow(20);
  expect([store.length, store.error]).toEqual([10, new Error('down')]);
  server.isDown = false;
  await store.catchUp();
  expect([store.length, store.error]).toEqual([30, undefined]);
});

test('a result folds into one call, and a second result with the same id stays in sight', async () => {
  const result = { type: 'tool-result', id: 'a', text: '', isError: false };
  const events = [{ type: 'tool-call', id: 'a', name: 'Bash', input: '{}' }, result, result];
  const { store } = serve(3, { eventAt: (position) => events[position] });
  await store.catchUp();
  expect([0, 1, 2].map((position) => store.partnerOf(store.at(position)!)?.position)).toEqual([2, undefined, 0]);
});
