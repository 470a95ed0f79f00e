import { once } from 'node:events';
import { PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readJsonLines } from './json-lines.ts';

test('every event arrives whole and in order, wherever the stream is cut, and other lines as text', async () => {
  const event = fc.record({ text: fc.string({ unit: fc.constantFrom('a', '\n', '"', '\u2028', 'é', '😀') }) });
  const lines = fc.array(fc.oneof(event, fc.constantFrom('warning: x', '{"cut":')));
  const property = fc.asyncProperty(lines, fc.integer({ min: 1, max: 40 }), async (sent, size) => {
    const bytes = Buffer.from(sent.map((one) => (typeof one === 'string' ? one : JSON.stringify(one))).join('\n\n'));
    const [stream, received] = [new PassThrough(), []];
    readJsonLines(stream, (value, line) => received.push(value ?? line));
    for (let at = 0; at < bytes.length; at += size) stream.write(bytes.subarray(at, at + size));
    await once(stream.end(), 'end');
    expect(received).toEqual(sent);
  });
  await fc.assert(property, { seed: 1 });
});
