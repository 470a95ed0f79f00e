import { appendFile } from 'node:fs/promises';
import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import type { RunEvent, TimedEvent } from '@slipway/contract/events';
import { MEBIBYTE } from '@slipway/contract/limits';
import { temporaryFolder } from '@slipway/testkit/repositories';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import type { CallServer } from '../connection/link.ts';
import { Journal } from './journal.ts';

const lease = { runId: 'run', attempt: 1 };
const line = (text: string): RunEvent => ({ type: 'output', source: 'agent', text });
const DAMAGED = expect.stringContaining('damaged');

/** Stores as the server does: it skips what it has, and takes nothing past a gap. */
async function setUp(faults: string[] = []) {
  const root = await temporaryFolder();
  const server = { texts: [] as string[], largestBatch: 0 };
  const call = (async (_: string, { from, events }: { from: number; events: TimedEvent[] }) => {
    const fault = faults.shift();
    if (fault === 'down' || fault === 'unknown-run') throw new SlipwayError({ code: fault, message: '', nextStep: '' });
    server.largestBatch = Math.max(server.largestBatch, JSON.stringify(events).length);
    const fresh = from > server.texts.length ? [] : events.slice(server.texts.length - from);
    for (const { event } of fresh) server.texts.push('text' in event ? event.text : '');
    if (fault === 'lost-reply') throw new Error(fault);
    return { stored: server.texts.length };
  }) as unknown as CallServer;
  const tear = () => appendFile(path.join(root, 'run@1/events.jsonl'), '\n[1,[{"type":"outp');
  return { root, server, tear, open: () => new Journal(root, lease, call) };
}

test('each event arrives once and in order, across outages, lost replies and restarts', async () => {
  const faults = fc.array(fc.constantFrom('none', 'down', 'lost-reply'));
  await fc.assert(
    fc.asyncProperty(
      faults,
      fc.array(fc.nat(700_000), { minLength: 1, maxLength: 5 }),
      fc.boolean(),
      async (planned, sizes, restarts) => {
        const { root, server, open } = await setUp([...planned]);
        const texts = sizes.map((size, index) => `${index}\n${'x'.repeat(size)}`);
        let journal = open();
        for (const text of texts) journal.append([line(text)]);
        while (
          await journal.deliver(undefined).then(
            () => false,
            () => true,
          )
        )
          if (restarts) journal = open();
        expect(server.texts.length).toBe(texts.length);
        expect(server.texts.every((text, index) => text === texts[index])).toBe(true);
        expect(await Journal.list(root)).toEqual([]);
      },
    ),
    { seed: 7, numRuns: 25 },
  );
});

test('a torn line is reported, and costs no other line', async () => {
  const { server, open, tear } = await setUp();
  const journal = open();
  journal.append([line('one')]);
  await tear();
  journal.append([line('two')]);
  await tear();
  journal.close();
  await open().deliver(undefined);
  expect(server.texts).toEqual(['one', DAMAGED, 'two', DAMAGED]);
});

test('a long outage is caught up in small batches', async () => {
  const { server, open } = await setUp();
  const journal = open();
  for (let count = 0; count < 1000; count++) journal.append([line('x'.repeat(10_000))]);
  await journal.deliver(undefined);
  expect(server.texts).toHaveLength(1000);
  expect(server.largestBatch).toBeLessThan(MEBIBYTE);
});

test('output waits for a server that is behind, but not for one that is away', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const [behind, away] = [(await setUp()).open(), (await setUp()).open()];
  for (const journal of [behind, away]) {
    journal.append([line('one')]);
    expect(journal.whenRoom()).toBeUndefined();
    for (let count = 0; count < 9; count++) journal.append([line('x'.repeat(MEBIBYTE))]);
  }
  const [room, patience] = [behind.whenRoom(), away.whenRoom()];
  expect([room, patience]).toEqual([expect.any(Promise), expect.any(Promise)]);
  await Promise.all([room, behind.deliver(undefined)]);
  vi.runAllTimers();
  await patience;
  expect(away.whenRoom()).toBeUndefined();
  away.close();
});

test('a server that has lost events gets them again', async () => {
  const { server, open } = await setUp();
  const journal = open();
  journal.append([line('one')]);
  journal.sendSoon(Promise.resolve());
  await expect.poll(() => server.texts).toEqual(['one']);
  server.texts = [];
  journal.append([line('two')]);
  await journal.deliver(undefined);
  expect(server.texts).toEqual(['one', 'two']);
});

test('a run that the server does not know is not reported for ever', async () => {
  const { root, open } = await setUp(['unknown-run']);
  const journal = open();
  journal.append([line('one')]);
  await journal.deliver(undefined);
  expect(await Journal.list(root)).toEqual([]);
});
