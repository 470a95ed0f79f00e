import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { expect, test } from 'vitest';
import { stripHiddenText } from './hidden-text.ts';

test.each([
  ['Fix it.<!-- SECRET -->', 'Fix it.'],
  ['Fix it.\r\n\r\n<!--\r\n\r\nSECRET\r\n\r\n-->\r\nNow.', 'Fix it.\n\n\nNow.'],
  ['Fix it.\n\n<!-- never closed\n\nSECRET', 'Fix it.'],
  ['Fix <!\u200B-- SECRET -->it.', 'Fix it.'],
  ['👩\u200D🔧\u200D ⚠\uFE0F\uFE0F a\u200Db می\u200Cرود', '👩\u200D🔧 ⚠\uFE0F ab می\u200Cرود'],
  ['Fix <!<!-- -->-- SECRET -->it.', 'Fix it.'],
  ['F\u200Bi\u00ADx\u202E \u{E0053}\u{E0045}\u{E0100}\u3164it\u0007', 'Fix it'],
  ['Fix it.\n\n[//]: # (SECRET)', 'Fix it.'],
  ['[a][1]\n\n[1]: https://a.example "SECRET"\n[1]: SECRET', '[a][1]\n\n[1]: https://a.example'],
  ['![SECRET](a.png "SECRET") [b](https://b.example "SECRET") [](SECRET)', '![](a.png) [b](https://b.example)'],
  ['[![SECRET](a.png)](b "SECRET")', '[![](a.png)](b)'],
  ['<img alt="SECRET > x" src="a.png"> <p data-x=SECRET>b</p>', '<img src="a.png"> <p>b</p>'],
  ['<script>SECRET</script>\n\n<?x SECRET ?>', ''],
  ['Fix <style>SECRET</style>it.', 'Fix it.'],
  [`<!-- ${'['.repeat(5000)} -->\n\n| a |\n| - |\n| b | SECRET |`, '| a |\n| - |\n| b |'],
  ['```js SECRET\nrun()\n```', '```js\nrun()\n```'],
  ['Fix it.\n\n[^note]: the SECRET words', 'Fix it.'],
  ['| a |\n| - |\n| b | SECRET |', '| a |\n| - |\n| b |'],
  [`${'> '.repeat(5000)}a <!-- SECRET -->`, `${'> '.repeat(5000)}a`],
])('hidden text leaves %.60j', (text, visible) => expect(stripHiddenText(text)).toBe(visible));

test.each([
  'Use `<!-- a -->` or\n\n```html\n<!-- b -->\n<p class="c">\n```\n\n    <!-- d -->',
  '- [ ] Grüße, 日本語, 🙂 and a < b\n- [x] List<String> and [a link](https://a.example/b_(c))',
  'A claim[^1]\n\n[^1]: Its source.',
])('what a page shows stays: %j', (text) => expect(stripHiddenText(text)).toBe(text));

test('whatever the pieces, no comment is left and a second pass changes nothing', () => {
  const pieces = [
    '<!--',
    '-->',
    '<!',
    '--',
    '`',
    '```',
    '\n',
    '\n\n',
    '[',
    ']',
    '(',
    ')',
    ': ',
    '![',
    '"',
    '\u200B',
    '<p a="b">',
    'x',
    '> ',
    '    ',
  ];
  const hasComment = (node) => (node.type === 'html' && node.value.includes('<!--')) || node.children?.some(hasComment);
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 14 }), (chosen) => {
      const stripped = stripHiddenText(chosen.join(''));
      expect(hasComment(fromMarkdown(stripped))).toBeFalsy();
      expect(stripHiddenText(stripped)).toBe(stripped);
    }),
    { seed: 7, numRuns: 500 },
  );
});

// At this size, time that grows with the square of it is a quarter of an hour.
test.each([']', 'a ', '`a``', '|a', '\\a&'])('a flood of %j hides nothing', (unit) => {
  const flood = unit.repeat(1_000_000 / unit.length);
  expect(stripHiddenText(`[<b>${flood}<!-- SECRET -->.`) === `[<b>${flood}.`).toBe(true);
});
