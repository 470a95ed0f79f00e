import { once } from 'node:events';
import { Readable } from 'node:stream';
import type { RunEvent } from '@slipway/contract/events';
import { limits } from '@slipway/contract/limits';
import { KnownSecrets, MASK } from '@slipway/system/secrets';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Transcript } from './transcript.ts';

const TOKEN = 'tök-"9f8e7d6c5b4a"/39281706+zyxwvutsrqponmlkjihgfedcba';
const TWO_LINES = 'user17\npass42';
const wrapped = (text: string) => Buffer.from(text).toString('base64').replace(/.{76}/g, '$&\n');

function transcriptOf(values: string[]) {
  const secrets = new KnownSecrets();
  for (const value of values) secrets.add('a secret', value);
  const events: RunEvent[] = [];
  return { events, transcript: new Transcript(secrets, (written) => events.push(...written)) };
}

async function linesOf(chunks: Uint8Array[], values = [TOKEN, TWO_LINES]) {
  const { events, transcript } = transcriptOf(values);
  const stream = Readable.from(chunks.map((chunk) => Buffer.from(chunk)));
  transcript.follow(stream, 'agent');
  await once(stream, 'end');
  return events.map((event) => (event.type === 'output' ? event.text : ''));
}

const cutAt = (bytes: Uint8Array, ...cuts: number[]) =>
  [0, ...cuts].map((start, index) => bytes.subarray(start, cuts[index]));

test('secrets are masked wherever the stream is split', async () => {
  const forms = [TOKEN, TWO_LINES, JSON.stringify(TOKEN), encodeURIComponent(TOKEN), wrapped('.'.repeat(40) + TOKEN)];
  const bytes = Buffer.from(forms.map((form) => `${form}\nplain\n`).join(''));
  const whole = await linesOf([bytes]);
  expect(whole.slice(0, 9)).toEqual([MASK, 'plain', MASK, MASK, 'plain', `"${MASK}"`, 'plain', MASK, 'plain']);
  expect(whole.slice(9).join('\n')).toMatch(/^(Li4u){13}L.\[masked]\n\[masked].{0,3}\nplain$/);
  for (let at = 1; at < bytes.length; at++) expect(await linesOf(cutAt(bytes, at))).toEqual(whole);
  expect(await linesOf(Array.from(bytes, (byte) => Uint8Array.of(byte)))).toEqual(whole);
  expect(await linesOf([bytes], [])).toContain(TOKEN);
});

test('any other bytes come through line for line', async () => {
  const piece = fc.oneof(
    fc.uint8Array(),
    fc.constantFrom('\n', '\r\n', '\r', '😀', 'user17\n', 'A'.repeat(76)).map((text) => Buffer.from(text)),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(piece, { maxLength: 40, size: 'max' }), fc.array(fc.nat(600)), async (pieces, cuts) => {
      const bytes = Buffer.concat([...pieces, Buffer.from('end')]);
      const chunks = cutAt(bytes, ...cuts.sort((a, b) => a - b));
      expect(await linesOf(chunks)).toEqual(bytes.toString().split(/\r?\n/));
    }),
    { seed: 7, numRuns: 300 },
  );
});

test('an endless line goes on in further events, and no cut shows a secret', async () => {
  const bytes = Buffer.from(`${TOKEN}😀`.repeat(20_000));
  const cuts = Array.from({ length: 100 }, (_, index) => index * 10_007);
  const lines = await linesOf(cutAt(bytes, ...cuts));
  expect(lines.length).toBeGreaterThan(5);
  expect(Math.max(...lines.map(({ length }) => length))).toBeLessThanOrEqual(limits.eventCharacters);
  expect(lines.map((line) => Buffer.from(line).toString().replaceAll(MASK, '')).join('')).toBe('😀'.repeat(20_000));
});

test('a stream of nothing but an encoded secret is written as it comes', async () => {
  const { events, transcript } = transcriptOf([TOKEN]);
  const stream = new Readable({ read() {} });
  transcript.follow(stream, 'agent');
  stream.push(wrapped(TOKEN.repeat(1000)));
  await once(stream, 'data');
  expect(events.length).toBeGreaterThan(900);
});

test('a stream waits while there is no room for more', async () => {
  let makeRoom = () => {};
  const whenRoom = () => new Promise<void>((resolve) => (makeRoom = resolve));
  const stream = new Readable({ read() {} });
  const lastLines = new Transcript(new KnownSecrets(), () => {}, whenRoom).follow(stream, 'agent');
  stream.push('one\n');
  await once(stream, 'data');
  stream.push('two\n');
  await new Promise(setImmediate);
  expect(lastLines()).toBe('one');
  makeRoom();
  await expect.poll(lastLines).toBe('one\ntwo');
});

test('every text of an event is masked', () => {
  const { events, transcript } = transcriptOf([TOKEN]);
  transcript.emit({ type: 'tool-call', id: '1', name: 'Bash', input: JSON.stringify({ command: TOKEN }) });
  transcript.notice('error', TOKEN, TOKEN);
  expect(events).toMatchObject([{ input: `{"command":"${MASK}"}` }, { text: MASK, nextStep: MASK }]);
});
