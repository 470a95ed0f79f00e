import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mergeText } from './pull-request-text.ts';

const limits = { title: 20, body: 400 };
const piece = fc.constantFrom(
  'word',
  ' ',
  '\n',
  '\r\n',
  '😀',
  '$&',
  '<!-- slipway:end -->',
  '<!-- slipway:begin ab -->',
);
const text = fc.array(piece, { maxLength: 60, size: 'max' }).map((pieces) => pieces.join(''));
const wanted = fc.record({ title: text, body: text });

test("an update fits, keeps a person's notes, and changes nothing when repeated", () => {
  fc.assert(
    fc.property(wanted, wanted, (first, second) => {
      const opened = mergeText(first, limits);
      fc.pre(opened.body.length < limits.body - 12);
      const updated = mergeText(second, limits, { ...opened, body: `Above\n${opened.body}\nBelow` });
      expect(updated.title).toBe(mergeText(second, limits).title);
      expect(updated.body).toMatch(/^Above\n<!--[^]*-->\nBelow$/);
      expect(updated.body.match(/<!-- slipway:/g)).toHaveLength(2);
      expect(updated.title.length).toBeLessThanOrEqual(limits.title);
      expect(updated.body.length).toBeLessThanOrEqual(limits.body);
      expect(mergeText(second, limits, updated)).toEqual(updated);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(['Rewritten', '<!-- slipway:begin ab -->\nHalf deleted', 'x'.repeat(limits.body)])(
  'a body without both marks belongs to the person (%#)',
  (body) => {
    const once = mergeText({ title: 'Ours', body: 'One' }, limits, { title: 'Theirs', body });
    const twice = mergeText({ title: 'Ours', body: 'Two' }, limits, once);
    expect([twice.title, twice.body.slice(0, body.length)]).toEqual(['Theirs', body]);
    expect(twice.body).not.toContain('One');
  },
);
