/* oxlint-disable no-control-regex -- control characters are the subject */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { escapeControls, printable } from './printable.ts';

const pieces = ['\x1b', '[', ']', 'm', 'J', '31', ';', '\x07', '\r', '\n', '\x9b', '\x7f', '\\', 'P', 'é', '\0'];
const hostileText = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 30 });

test('keeps text and colours, and ends the colours', () => {
  expect(printable('naïve\t日本語\n')).toBe('naïve\t日本語\n');
  expect(printable('\x1b[31mred')).toBe('\x1b[31mred\x1b[0m');
});

test('drops sequences whole, and lets no line overwrite another', () => {
  expect(printable('a\x1b[2Jb\x1b]52;c;ZXZpbA==\x07c\x1b]0;title\x1b\\d\be')).toBe('abcde');
  expect(printable('failed\rpassed\r\n')).toBe('failed\npassed\n');
});

test('leaves no control character outside a colour', () => {
  const property = fc.property(hostileText, (text) => {
    expect(printable(text).replace(/\x1b\[[\d;:]*m/g, '')).not.toMatch(/[^\P{Cc}\n\t]/u);
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});

test('escaping keeps JSON equal', () => {
  const property = fc.property(hostileText, (text) => {
    const json = escapeControls(JSON.stringify(text));
    expect(json).not.toMatch(/\p{Cc}/u);
    expect(JSON.parse(json)).toBe(text);
  });
  fc.assert(property, { seed: 1 });
});
