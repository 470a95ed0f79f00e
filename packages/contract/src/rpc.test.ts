import { expect, test, vi } from 'vitest';
import { z } from 'zod';
import { SlipwayError } from './errors.ts';
import { createPeer } from './rpc.ts';

const operations = { double: { input: z.number(), output: z.number() } };

function connect(double, stopping?) {
  const peer = (other) =>
    createPeer({
      local: operations,
      remote: operations,
      handlers: { double },
      stopping,
      send: (text) => queueMicrotask(() => other().receive(text)),
    });
  const left = peer(() => right);
  const right = peer(() => left);
  return { left, right };
}

test('calls in both directions get their own answers, in whatever order those come', async () => {
  const waiting = [];
  const { left, right } = connect((number) => new Promise((resolve) => waiting.unshift(() => resolve(number * 2))));
  const answers = Promise.all([left.call('double', 1), right.call('double', 2), left.call('double', 3)]);
  await expect.poll(() => waiting).toHaveLength(3);
  for (const answer of waiting) answer();
  expect(await answers).toEqual([2, 4, 6]);
});

test('an error arrives with its code and next step', async () => {
  const problem = { code: 'odd', message: 'It is odd.', nextStep: 'Add one.' };
  const { left } = connect(() => Promise.reject(new SlipwayError(problem)));
  await expect(left.call('double', 1)).rejects.toMatchObject(problem);
});

test('a call that is cut short by the other side stopping counts as a lost connection', async () => {
  const stopping = new AbortController();
  const { left } = connect(() => (stopping.abort(), stopping.signal.throwIfAborted()), stopping.signal);
  await expect(left.call('double', 1)).rejects.toMatchObject({ code: 'disconnected' });
});

test('each side checks what it receives', async () => {
  const double = vi.fn(() => 'two');
  const { left } = connect(double);
  await expect(left.call('double', 'one')).rejects.toThrow('expected number');
  await expect(left.call('constructor', 1)).rejects.toThrow('not allowed');
  expect(double).not.toHaveBeenCalled();
  await expect(left.call('double', 1)).rejects.toThrow('expected number');
  for (const frame of ['{', 'null', '{"id":"1"}']) expect(() => left.receive(frame)).toThrow(/JSON|expected/);
});

test('closing fails the calls in flight and all later ones', async () => {
  const { left } = connect(() => new Promise(() => {}));
  const inFlight = left.call('double', 1);
  left.close();
  await expect(inFlight).rejects.toMatchObject({ code: 'disconnected' });
  await expect(left.call('double', 1)).rejects.toMatchObject({ code: 'disconnected' });
});
