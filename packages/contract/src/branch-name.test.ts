import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { branchName, slugOf } from './branch-name.ts';
import { defaultSettings, repositorySettingsSchema } from './settings.ts';

const isAllowed = (branch) => repositorySettingsSchema.safeParse({ branch }).success;
const pieces = fc.array(
  fc.constantFrom('{key}', '{slug}', '{slug}', '/', '.', '..', '-', '_', '.lock', 'lock', 'a', '1'),
);
const template = fc
  .tuple(pieces, pieces)
  .map(([start, end]) => [...start, '{key}', ...end].join(''))
  .filter(isAllowed);
const title = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 1000 }),
  fc.string({ unit: 'grapheme', maxLength: 100, size: 'max' }),
  fc.constantFrom('', 'lock', '..', '@{', '-', '$&', '{key}', '2', 'x'.repeat(1000)),
);
const key = fc.tuple(fc.constantFrom('SHOP', 'A1'), fc.integer({ min: 1, max: 30 })).map((parts) => parts.join('-'));

test('git takes the name for any title and template, and can store it', () => {
  const names = [];
  fc.assert(
    fc.property(template, key, title, (template, key, title) => {
      const name = branchName(template, { key, title });
      names.push(name);
      // A ref is a file, whose name must leave room for ".lock".
      expect(name.length).toBeLessThanOrEqual(250);
      expect(name).toContain(key);
    }),
    {
      seed: 1,
      numRuns: 300,
      examples: [
        [`{key}${'{slug}'.repeat(15)}`, 'SHOP-1', 'x'.repeat(99)],
        [`${'{slug}'.repeat(15)}{key}`, 'SHOP-1', 'x'.repeat(99)],
      ].filter(([template]) => isAllowed(template)),
    },
  );
  // From a shell, which starts git far more cheaply than this process does.
  const printRefused = 'for name; do git check-ref-format --branch "$name" >/dev/null || echo "$name"; done';
  const control = 'a..b';
  expect(execFileSync('sh', ['-c', printRefused, 'sh', ...names, control], { stdio: 'pipe' }).toString()).toBe(
    `${control}\n`,
  );
});

test("no ticket's branch is another's, or a folder of another's", () => {
  fc.assert(
    fc.property(template, key, key, title, title, (template, key, otherKey, title, otherTitle) => {
      fc.pre(key !== otherKey);
      const name = branchName(template, { key, title });
      const other = branchName(template, { key: otherKey, title: otherTitle });
      expect(`${other}/`.startsWith(`${name}/`), `${name} and ${other}`).toBe(false);
    }),
    { seed: 1, numRuns: 1000, examples: [['{key}{slug}', 'SHOP-1', 'SHOP-12', '2fa', 'fa']] },
  );
});

test.each([
  ["Don't crash on ../empty carts!", 'slipway/SHOP-1-dont-crash-on-empty-carts'],
  ['Größe ändern', 'slipway/SHOP-1-grosse-andern'],
  ['Cafe\u0301', 'slipway/SHOP-1-cafe'],
  ['Исправить вход', 'slipway/SHOP-1-ispravit-vkhod'],
  ['修复登录', 'slipway/SHOP-1-xiufudenglu'],
  ['🐛 login', 'slipway/SHOP-1-bug-login'],
  ['???', 'slipway/SHOP-1'],
])('%s is readable as %s', (title, name) => {
  expect(branchName(defaultSettings.branch, { key: 'SHOP-1', title })).toBe(name);
});

test('a long title is cut between words', () => {
  expect(slugOf('Translate everything '.repeat(9))).toBe('translate-everything-translate-everything');
});

test.each([
  ['ENG-7', 'ENG-7-SHOP-1'],
  ['acme/shop#7', '7-SHOP-1'],
  ['row:../x', 'SHOP-1-SHOP-1'],
  [null, 'SHOP-1-SHOP-1'],
])("{issue} of %s is the tracker's name for the ticket, if it has one", (externalKey, name) => {
  expect(branchName('{issue}{key}', { key: 'SHOP-1', title: '', externalKey })).toBe(name);
});
