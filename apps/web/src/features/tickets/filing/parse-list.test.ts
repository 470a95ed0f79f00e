import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseList } from './parse-list.ts';

const read = (text) => parseList(text).map(({ title, body }) => (body ? [title, body] : title));

test.each([
  ['plain lines', 'One\n\nTwo\n', ['One', 'Two']],
  ['a task list under a heading', '## Sprint\n- [ ] One\n* [x] Two\n---\n-\n', ['One', 'Two']],
  ['a word processor', '\uFEFF•\tOne\r\n2.\tTwo\r3)\u00A0Three', ['One', 'Two', 'Three']],
  ['a spreadsheet', 'One\tIts text\t\nTwo\t\t', [['One', 'Its text'], 'Two']],
  ['nested points', '  - One\n    - a\n\n      b\n  - Two', [['One', '- a\n\n  b'], 'Two']],
  [
    'what only looks like a marker',
    '-1 is shown\n2.5 times slower\n#12 again',
    ['-1 is shown', '2.5 times slower', '#12 again'],
  ],
])('%s', (_, text, expected) => expect(read(text)).toEqual(expected));

test('the lines that are left after a failure give the tickets that are left', () => {
  const text = fc.string({
    unit: fc.constantFrom('a', 'b', ' ', '\t', '\n', '\r\n', '- ', '1. ', '# ', '[ ] '),
    size: 'medium',
  });
  const property = fc.property(text, fc.nat(4), (given, filed) => {
    const rest = parseList(given).slice(filed);
    expect(parseList(rest.map(({ source }) => source).join('\n'))).toEqual(rest);
    for (const { title } of rest) expect(title).not.toBe('');
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
