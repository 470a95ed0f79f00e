import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeFrames, encodeFrames, movable } from './frames.ts';

test("PostgreSQL's messages are read back as they were written", () => {
  const frame = fc.record({
    type: fc.constantFrom('Q', 'Z', '1'),
    body: fc.uint8Array().map((bytes) => Buffer.from(bytes)),
  });
  const property = fc.property(fc.array(frame), (frames) => {
    expect([...decodeFrames(encodeFrames(frames))]).toEqual(frames);
  });
  fc.assert(property, { seed: 1 });
});

test('only memory that a buffer has to itself moves to another thread', () => {
  const large = Buffer.alloc(100_000);
  expect(movable([Buffer.from('shared'), large.subarray(1)])).toEqual([]);
  expect(movable([large])[0]).toBe(large.buffer);
});
