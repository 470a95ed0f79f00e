import fc from 'fast-check';
import { expect, test } from 'vitest';
import { editsOf } from './edits.ts';

const read = (input) =>
  editsOf(JSON.stringify(input)).map(({ path, lines }) => [path, ...lines.map(({ sign, text }) => sign + text)]);

test.each([
  [{ file_path: 'a', old_string: 'one\ntwo', new_string: 'one\n2' }, [['a', ' one', '-two', '+2']]],
  [{ filePath: 'a', content: 'new\n' }, [['a', '+new']]],
  [{ file_path: 'a', edits: [{ old_string: 'x', new_string: '' }] }, [['a', '-x']]],
  [
    {
      changes: [
        { path: 'a', kind: { type: 'update' }, diff: '@@ -1 +1 @@\n-x\n+y\n' },
        { path: 'b', kind: { type: 'add' }, diff: '- item\n' },
      ],
    },
    [
      ['a', '@@@ -1 +1 @@', '-x', '+y'],
      ['b', '+- item'],
    ],
  ],
  [{ file_path: 'a' }, []],
  [null, []],
])('%j', (input, expected) => expect(read(input)).toEqual(expected));

test('the lines of an edit give back both texts', () => {
  const lines = fc.array(fc.constantFrom('a', 'b', '+c', ' d'), { maxLength: 12 });
  const property = fc.property(lines, lines, (before, after) => {
    const [edit] = editsOf(JSON.stringify({ path: 'a', oldText: before.join('\n'), newText: after.join('\n') }));
    const without = (sign) => edit!.lines.filter((line) => line.sign !== sign).map(({ text }) => text);
    expect([without('+'), without('-')]).toEqual([before, after]);
  });
  fc.assert(property, { seed: 1 });
});
