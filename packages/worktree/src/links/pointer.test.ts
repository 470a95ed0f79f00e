import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readPointer } from './pointer.ts';

test('a pointer is read with either line end, and a text that only quotes one is none', () => {
  const oids = fc.stringMatching(/^[0-9a-f]{64}$/);
  const words = fc.stringMatching(/^[a-z]{1,9}$/);
  const ends = fc.constantFrom('\n', '\r\n');
  fc.assert(
    fc.property(
      oids,
      fc.maxSafeNat(),
      fc.array(words, { maxLength: 3 }),
      ends,
      words,
      (oid, bytes, names, end, word) => {
        const extensions = names.map((name, index) => `ext-${index}-${name} sha256:${'0'.repeat(64)}`);
        const lines = [
          'version https://git-lfs.github.com/spec/v1',
          ...extensions,
          `oid sha256:${oid}`,
          `size ${bytes}`,
        ];
        const text = lines.map((line) => line + end).join('');
        expect(readPointer(text)).toEqual({ oid, bytes });
        expect([word + end + text, text + word].map(readPointer)).toEqual([undefined, undefined]);
      },
    ),
    { seed: 1 },
  );
});
