import fc from 'fast-check';
import { expect, test } from 'vitest';
import { KnownSecrets, MASK } from './secrets.ts';
import { searchFor } from './text-search.ts';

const seeded = { seed: 7, numRuns: 200 };
const secret = fc.string({ unit: 'grapheme', minLength: 8, maxLength: 60 }).map((text) => `s${text}3`);
const base64 = (text: string) => Buffer.from(text).toString('base64');

function knowing(...values: string[]) {
  const secrets = new KnownSecrets();
  for (const value of values) secrets.add('a secret', value);
  return secrets;
}

test('the search finds what a plain scan finds', () => {
  const text = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom('a', 'b', 'Ā'), minLength, maxLength, size: 'max' });
  fc.assert(
    fc.property(fc.uniqueArray(text(4, 24), { minLength: 1 }), text(0, 40), (needles, filler) => {
      const haystack = needles.join(filler);
      const expected = Array.from(haystack).flatMap((_, start) =>
        needles
          .filter((needle) => haystack.startsWith(needle, start))
          .map(({ length }) => ({ start, end: start + length }))
          .sort((a, b) => b.end - a.end),
      );
      expect(searchFor(needles)(haystack)).toEqual(expected);
    }),
    seeded,
  );
});

test.each<[string, (value: string) => string]>([
  ['as it is', (value) => value],
  ['in JSON', (value) => JSON.stringify(value).slice(1, -1)],
  ['in JSON within JSON', (value) => JSON.stringify(JSON.stringify(value)).slice(3, -3)],
  ['in a URL', encodeURIComponent],
  ['in a URL, in lower case', (value) => encodeURIComponent(value).replace(/%../g, (code) => code.toLowerCase())],
  ['in a form', (value) => new URLSearchParams({ v: value }).toString().slice(2)],
])('a secret is masked %s, and nothing around it changes', (_, encode) => {
  fc.assert(
    fc.property(secret, (value) => {
      const text = `before «${encode(value)}» after`;
      expect(knowing(value).mask(text)).toBe(`before «${MASK}» after`);
      expect(knowing('another-secret').mask(text)).toBe(text);
    }),
    seeded,
  );
});

test('in base64, at any offset and wrapped at any usual width, at most its edges remain', () => {
  const wrapping = fc.tuple(fc.constantFrom(60, 64, 76, 9999), fc.constantFrom('\n', '\r\n', '\\n'));
  fc.assert(
    fc.property(secret, fc.nat(120), wrapping, (value, offset, [width, ending]) => {
      const encoded = base64(`${'.'.repeat(offset)}${value}...`);
      const wrapped = encoded.replace(new RegExp(`.{${width}}(?=.)`, 'g'), (line) => line + ending);
      const left = knowing(value).mask(wrapped).replaceAll(MASK, '').replaceAll(ending, '');
      expect(left.length).toBeLessThanOrEqual(encoded.length - Math.floor((Buffer.byteLength(value) * 4) / 3) + 1);
    }),
    seeded,
  );
});

test('colour codes, overlaps and a pasted line break do not hide a secret', () => {
  expect(knowing('tok-0123456789').mask('x \x1b[01;31m\x1b[Ktok\x1b[m\x1b[K-0123456789 y')).toBe(
    `x \x1b[01;31m\x1b[K${MASK} y`,
  );
  expect(knowing('abcdefgh', 'efghijkl').mask('<abcdefghijkl>')).toBe(`<${MASK}>`);
  expect(knowing('pasted-token\n').mask('pasted-token\nnext pasted-token.')).toBe(`${MASK}\nnext ${MASK}.`);
});

test('a value too short to tell from ordinary text is left alone', () => {
  expect(knowing('true').mask('true dHJ1ZQ==')).toBe('true dHJ1ZQ==');
});
