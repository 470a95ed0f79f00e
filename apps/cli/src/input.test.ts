import { expect, test } from 'vitest';
import { decodeText } from './input.ts';

const text = 'Größe: 5 €\n';

test('a file reads the same with a byte-order mark, and as UTF-16', async () => {
  const marked = (encoding) => Buffer.from(`\uFEFF${text}`, encoding);
  for (const bytes of [Buffer.from(text), marked('utf8'), marked('utf16le'), marked('utf16le').swap16()])
    expect(await decodeText('body.md', bytes)).toBe(text);
});

test('a file in another encoding is refused by name', async () => {
  await expect(decodeText('body.md', Buffer.from('Größe', 'latin1'))).rejects.toThrow('body.md is not UTF-8 text.');
});
