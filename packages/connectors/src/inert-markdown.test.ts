import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmFromMarkdown } from 'mdast-util-gfm';
import { gfm } from 'micromark-extension-gfm';
import { expect, test } from 'vitest';
import { outputBlock, codeSpan, inertTitle, plainLine, quote } from './inert-markdown.ts';

const parse = (text) => fromMarkdown(text, { extensions: [gfm()], mdastExtensions: [gfmFromMarkdown()] });
const flatten = (node) => [node, ...(node.children ?? []).flatMap(flatten)];
const shownProse = (node) =>
  node.type === 'text'
    ? node.value
    : (node.children?.map(shownProse).join(node.type === 'paragraph' ? '' : ' ') ?? ' ');

function hazardsOf(markdown) {
  const root = parse(`${markdown}\n\n## Next`);
  const last = root.children.pop();
  const prose = shownProse(root);
  return [
    last.type !== 'heading' && 'swallows what follows',
    root.children.length > 1 && 'leaves its block',
    ...flatten(root).map(({ type }) => /html|image|definition|footnote|heading/.test(type) && type),
    /@\w/.test(prose) && 'mention',
    [prose, markdown].some((text) =>
      /\b(close[sd]?|fix(e[sd])?|resolve[sd]?):? +(#\d|GH-\d|a\/b#\d|https:)/i.test(text),
    ) && 'closes',
  ].filter(Boolean);
}

const attacks = [
  '@octocat',
  '&#64;octocat',
  'Fixes #1',
  'closes a/b#2',
  '**Resolved** GH-3',
  'fix: https://example.com/a/b/issues/4',
  'fixe&#115; &#35;5',
  '![x](https://example.com/x.png)',
  '![r]\n\n[r]: https://example.com/r.png',
  '<img src="https://example.com/x.png">',
  '<!--',
  '</blockquote>',
  '```',
  '# Checks',
  '[^1]: note',
];
const glue = [
  ' ',
  '\n',
  '\n\n',
  '\r',
  '`',
  '``',
  '~~~',
  '\\',
  '*',
  '_',
  '|',
  '\n|-|-|\n',
  '> ',
  '- ',
  '    ',
  '[',
  ']',
  '](',
  ')',
  '!',
  '@',
  '<',
  'a',
  '===',
  'fixes',
  '#1',
  '\0',
];
const hostile = fc
  .array(fc.constantFrom(...attacks, ...glue, ...glue), { maxLength: 20, size: 'max' })
  .map((parts) => parts.join(''));

test.each(attacks)('%j is live as written, and inert once quoted', (attack) => {
  expect(hazardsOf(attack)).not.toEqual([]);
  expect(hazardsOf(quote(attack, 1000))).toEqual([]);
});

test.each([
  ['quote', quote],
  ['outputBlock', outputBlock],
  ['codeSpan', (text, limit) => `- ${codeSpan(text, limit)} (+1)`],
  ['plainLine', (text, limit) => `- ${plainLine(text, limit)}`],
])('%s is inert, wherever it is cut', (_, render) => {
  fc.assert(
    fc.property(hostile, fc.integer({ min: 30, max: 400 }), (text, limit) => {
      expect(hazardsOf(render(text, limit))).toEqual([]);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test.each(['Implements #1', 'closing issues #1, #2', 'Reopens !3', 'fixing acme/web/shop#4', 'Resolves ENG-5'])(
  '%j, which acts on GitLab or Gitea, is broken in a body and in a title',
  (text) => {
    for (const inert of [plainLine(text, 100), inertTitle(text)]) expect(inert).toMatch(/^\w{1,2}\u200B/);
  },
);

test('a title mentions nobody, and is otherwise left as it is', () => {
  expect(inertTitle('Ask @ann')).toBe('Ask @\u200Bann');
  for (const title of ['Fix the cart (#12)', 'A quick fix', 'Mail ann@example.com'])
    expect(inertTitle(title)).toBe(title);
});

test('ordinary Markdown keeps its form, and code can still be copied', () => {
  const text =
    'Fix the **cart**, see #12 and [the docs](https://example.com/a).\n\n- [ ] `@acme/cart`\n\n```sh\nnpm i @acme/cart <in\n```';
  expect(quote(text, 1000).replace(/^> ?/gm, '')).toBe(text);
  expect(quote('![A graph](https://example.com/g.png)', 1000)).toBe('> [Image: A graph](https://example.com/g.png)');
  expect(quote('```mermaid\ngraph\n```', 1000)).toBe('> ```\n> graph\n> ```');
});

test.each(['>', '- ', '*a ', '[', ']', '`a``', '\n', '![[', '**_', '|a', '<a ', 'fix '])(
  'a flood of %j fits its limit',
  (unit) => {
    const quoted = quote(`${unit.repeat(100_000)}x`, 10_000);
    expect(quoted.length).toBeLessThanOrEqual(10_000);
    expect(quoted).toMatch(/^>[^]*Cut short/);
  },
);
