import fc from 'fast-check';
import { expect, test } from 'vitest';
import { condensePaths, pathPatternsSchema } from '@slipway/contract/relations';
import { pathsOverlap, patternOf } from './path-overlap.ts';

const overlap = (one, other) => pathsOverlap(patternOf(one), patternOf(other));

test.each([
  ['src/cart.ts', 'src/cart.ts', true],
  ['src/cart.ts', 'src/cart.tsx', false],
  ['src', 'src/cart/index.ts', true],
  ['src/cart', 'src/cartoon.ts', false],
  ['packages/v1.2', 'packages/v1.2/index.ts', true],
  ['src/*.ts', 'src/cart.ts', true],
  ['src/*.ts', 'src/cart/index.ts', false],
  ['src/*.ts', 'src/cart*', true],
  ['src/*.ts', 'src/*.md', false],
  ['**/*.ts', 'docs', true],
  ['**/*.ts', 'README.md', false],
  ['**/*.ts', '**/*.md', false],
  ['**/*.test.ts', 'src/**/cart.*', true],
  ['**', 'README.md', true],
  ['app/[id]/page.tsx', 'app/i/page.tsx', false],
])('%s and %s: %s', (one, other, expected) => {
  expect([overlap(one, other), overlap(other, one)]).toEqual([expected, expected]);
});

test('two patterns that were made from one file always overlap', () => {
  const name = fc.stringMatching(/^[ab]{1,3}$/);
  const blur = (text) =>
    fc.oneof(
      fc.constant(text),
      fc.nat(text.length - 1).map((at) => `${text.slice(0, at)}?${text.slice(at + 1)}`),
      fc.nat(text.length).map((at) => `*${text.slice(at)}`),
    );
  const patternFor = (folders, file) =>
    fc
      .tuple(
        fc.tuple(...folders.map((one) => fc.oneof(blur(one), fc.constant('**')))),
        blur(file),
        fc.nat(folders.length + 3),
      )
      .map(([start, last, kept]) => [...start, last].slice(0, kept + 1).join('/'));
  const cases = fc
    .tuple(fc.array(name, { maxLength: 4 }), name)
    .chain(([folders, base]) => fc.tuple(patternFor(folders, `${base}.ts`), patternFor(folders, `${base}.ts`)));
  fc.assert(
    fc.property(cases, ([one, other]) => overlap(one, other)),
    { seed: 8, numRuns: 2000 },
  );
});

test('paths are taken as people type them, or refused with the cause', () => {
  const typed = [' ./src/api/ ', '/src/api', 'src\\api', 'src//api'];
  expect(new Set(pathPatternsSchema.parse(typed))).toEqual(new Set(['src/api']));
  expect(pathPatternsSchema.parse(['.', 'cafe\u0301'])).toEqual(['**', 'café']);
  expect(() => pathPatternsSchema.parse(['../other'])).toThrow(/root/);
  expect(() => pathPatternsSchema.parse(['src/*.{ts,js}'])).toThrow(/each path by itself/);
});

test('a long list of files becomes folders that still cover each', () => {
  const files = Array.from({ length: 3000 }, (_, index) => `src/part${index % 5}/file${index}.ts`);
  expect(condensePaths(files)).toEqual([0, 1, 2, 3, 4].map((part) => `src/part${part}`));
  expect(condensePaths(files.map((file) => file.replaceAll('/', '-')))).toEqual(['**']);
});
