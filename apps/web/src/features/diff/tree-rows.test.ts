import { expect, test } from 'vitest';
import { toTreeRows } from './tree-rows.ts';

const paths = ['README.md', 'docs', 'docs/a.md', 'src/cart/lines/tax.ts', 'src/cart/total.ts'];
const draw = (...folded) =>
  toTreeRows(paths, new Set(folded)).map(
    (row) => `${' '.repeat(row.depth)}${row.name}${row.kind === 'file' ? `:${row.index}` : '/'}`,
  );

test('lone folders share a row, a folder may replace a file, and folding hides all below', () => {
  expect(draw()).toEqual([
    'README.md:0',
    'docs:1',
    'docs/',
    ' a.md:2',
    'src/cart/',
    ' lines/',
    '  tax.ts:3',
    ' total.ts:4',
  ]);
  expect(draw('src/cart/', 'docs/')).toEqual(['README.md:0', 'docs:1', 'docs/', 'src/cart/']);
});
