import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stripHiddenText } from '../hidden-text.ts';
import { adfToMarkdown } from './adf.ts';
import { priorityOf } from './shapes.ts';
import { statusProjectOf, toAdf, toMarkdown, toWiki } from './status-comment.ts';
import { wikiToMarkdown } from './wiki.ts';

test.each([
  ['h2. Steps\r\n# Open\r\n#* _twice_\r\n# Pay', '## Steps\n1. Open\n   - *twice*\n1. Pay'],
  [
    '*Bold* and -gone-, but not a_b_c, 2*3*4, well-known-fact or --force',
    '**Bold** and ~~gone~~, but not a_b_c, 2*3*4, well-known-fact or --force',
  ],
  [
    'Call {{a_*b*_c}} as [~ann] says in [the docs|https://a.example/_b_]',
    'Call `a_*b*_c` as @ann says in [the docs](https://a.example/_b_)',
  ],
  ['{code:java|title=A}\n# *a*\n```\n{code}\nAfter', '````java\n# *a*\n```\n````\n\nAfter'],
  ['{noformat}never closed *a*', '```\nnever closed *a*\n```'],
  ['||Name||Link||\n|a|[b|https://b.example]|', '| Name | Link |\n| --- | --- |\n| a | [b](https://b.example) |'],
  ['{quote}One\n* two{quote}\nbq. three', '> One\n> - two\n\n> three'],
  ['{color:red}Seen{color}{color:#FFFFFF} unseen{color} !a.png|width=1! list[0]', 'Seen (attachment) list[0]'],
])('wiki markup %j', (wiki, markdown) => expect(wikiToMarkdown(wiki)).toBe(markdown));

const node = (type, content = [], attrs = {}) => ({ type, content, attrs });
const text = (value, ...marks) => ({ type: 'text', text: value, marks });
const paragraph = (...content) => node('paragraph', content);
const item = (value, ...more) => node('listItem', [paragraph(text(value)), ...more]);

test('a document keeps its structure and its visible text', () => {
  const row = (type, ...cells) =>
    node(
      'tableRow',
      cells.map((cell) => node(type, [paragraph(text(cell))])),
    );
  const document = node('doc', [
    node('heading', [text('Steps')], { level: 2 }),
    paragraph(
      text('Bold ', { type: 'strong' }),
      text('a_b', { type: 'code' }),
      text(' docs', { type: 'link', attrs: { href: 'https://a.example' } }),
      text(' unseen', { type: 'textColor', attrs: { color: '#ffffff' } }),
      node('hardBreak'),
      node('mention', [], { text: '@Ann' }),
      text(' typed <!-- this -->'),
    ),
    node('orderedList', [item('One', node('bulletList', [item('Inner')])), item('Two')], { order: 3 }),
    node('taskList', [node('taskItem', [text('Done')], { state: 'DONE' })]),
    node('codeBlock', [text('a\n*b*')], { language: 'ts' }),
    node('table', [row('tableHeader', 'A', 'B'), row('tableCell', 'a|b', 'c')]),
    node('panel', [node('somethingNew', [paragraph(text('Kept'))])]),
  ]);
  expect(stripHiddenText(adfToMarkdown(document)).split('\n\n')).toEqual([
    '## Steps',
    '**Bold** `a_b` [docs](https://a.example)\n@Ann typed \\<!-- this -->',
    '3. One\n   - Inner\n4. Two',
    '- [x] Done',
    '```ts\na\n*b*\n```',
    '| A | B |\n| --- | --- |\n| a\\|b | c |',
    '> Kept',
  ]);
});

const marks = [
  '*',
  '_',
  '-',
  '{{',
  '}}',
  '{code}',
  '{quote}',
  '{noformat}',
  '|',
  '||',
  '[',
  ']',
  '[~a]',
  '\n',
  '# ',
  ' ',
  '\\',
  '\0',
  '/close',
  '@a',
];

test('no markup makes a word get lost', () => {
  const piece = fc.oneof(
    fc.constantFrom(...marks.filter((mark) => mark !== '[' && mark !== '[~a]')),
    fc.constant(' word '),
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 20 }), (pieces) => {
      const markdown = wikiToMarkdown(pieces.join(''));
      expect(markdown.split('word').length).toBe(pieces.join('').split('word').length);
      expect(markdown).not.toContain('\0');
    }),
    { seed: 7, numRuns: 500 },
  );
});

test('any tree of nodes, however wrong, gives text', () => {
  const types = ['text', 'heading', 'table', 'orderedList', 'taskList', 'codeBlock', 'date', 'mention', 'paragraph', 7];
  const { tree } = fc.letrec((tie) => ({
    tree: fc.record(
      {
        ...{
          type: fc.constantFrom(...types),
          text: fc.jsonValue({ maxDepth: 1 }),
          marks: fc.jsonValue({ maxDepth: 1 }),
        },
        attrs: fc.option(
          fc.dictionary(fc.constantFrom('level', 'order', 'timestamp', 'text'), fc.jsonValue({ maxDepth: 1 })),
        ),
        content: fc.oneof({ maxDepth: 3 }, fc.jsonValue({ maxDepth: 1 }), fc.array(tie('tree'), { maxLength: 3 })),
      },
      { requiredKeys: [] },
    ),
  }));
  fc.assert(
    fc.property(tree, (document) => !/undefined|NaN|\[object/.test(adfToMarkdown(document))),
    { seed: 7, numRuns: 200 },
  );
});

test('a status is known again in each markup, and an agent cannot mention or command through it', () => {
  const said = fc.array(fc.constantFrom(...marks), { maxLength: 12 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(said, (words) => {
      const comment = { project: 'my_shop.v-2', headline: words, paragraphs: [{ text: words }, { quoted: words }] };
      const [markdown, wiki] = [toMarkdown(comment), toWiki(comment)];
      for (const read of [markdown, wikiToMarkdown(wiki), adfToMarkdown(toAdf(comment))])
        expect(statusProjectOf(read)).toBe('my_shop.v-2');
      expect(markdown).not.toMatch(/^\/|@a/m);
      const [outside, , end, ...more] = wiki.split(/(?<!\\)\{noformat\}/);
      expect([end, more]).toEqual(['', []]);
      expect(outside).not.toContain('[~');
    }),
    { seed: 7, numRuns: 100 },
  );
  expect(statusProjectOf('> **Slipway (shop):** SHOP-1 needs an answer.\n\nUp')).toBeUndefined();
});

test('a link in wiki markup keeps its own escapes, and cannot be ended early', () => {
  const paragraphs = [{ text: 'Open', url: 'https://git.example/my%20shop/a]b|c' }];
  expect(toWiki({ project: 'shop', headline: 'Ready', paragraphs })).toContain(
    '[Open|https://git.example/my%20shop/a%5Db%7Cc]',
  );
});

test.each([
  [['bug', 'Priority/High'], 'high'],
  [['priority::low', 'P0'], 'urgent'],
  [['low priority'], 'low'],
  [['Highest'], 'urgent'],
  [['1', 'highlight', 'Medium'], 'normal'],
])('the priority of %j', (names, priority) => expect(priorityOf(names)).toBe(priority));

// At this size, time that grows with the square of it is minutes.
test.each([' ', '{{', '{color:', '[', '!a', ' *a'])('a flood of %j in wiki markup keeps what follows', (unit) => {
  expect(wikiToMarkdown(`bq.${unit.repeat(500_000 / unit.length)}\u2028x\nThe end`).slice(-7)).toBe('The end');
});
