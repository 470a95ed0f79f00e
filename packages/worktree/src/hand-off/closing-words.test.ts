import fc from 'fast-check';
import { expect, test } from 'vitest';
import { closeOnlyOwnIssue } from './closing-words.ts';

const onHost = { externalKey: 'acme/shop#7', remote: 'git@example.com:acme/shop.git' };
const inTracker = { ...onHost, externalKey: 'ENG-7' };

test.for([
  ['Fixes #12', 'Fixes ref #12'],
  ['fix: #12 and more', 'fix: ref #12 and more'],
  ['(CLOSES:acme/other#7)', '(CLOSES: ref acme/other#7)'],
  ['Resolved issue GH-7', 'Resolved issue ref GH-7'],
  ['Implements #7, #8 and #9', 'Implements ref #7, #8 and #9'],
  ['reopens\n!3', 'reopens\nref !3'],
  ['Closes https://example.com/acme/shop/-/issues/70', 'Closes ref https://example.com/acme/shop/-/issues/70'],
])('%j closes nothing', ([given = '', wanted]) => expect(closeOnlyOwnIssue(given, onHost)).toBe(wanted));

test.for([
  'Fixes #7.',
  'Closes Acme/Shop#7',
  'Fixes https://example.com/acme/shop/issues/7',
  'fix: UTF-8 in names',
  'fix(#12): a crash',
  'Fix https://example.com/docs',
  'Prefixes #12, see #13',
])('%j stays', (given) => expect(closeOnlyOwnIssue(given, onHost)).toBe(given));

test("only the ticket's own tracker and repository count", () => {
  expect(closeOnlyOwnIssue('Fixes ENG-7, fixes ENG-8, fixes #7', inTracker)).toBe(
    'Fixes ENG-7, fixes ref ENG-8, fixes ref #7',
  );
  expect(closeOnlyOwnIssue('Fixes #7', { ...onHost, externalKey: 'acme/plans#7' })).toBe('Fixes ref #7');
});

test("GitHub's rule finds no other issue afterwards, and a second pass changes nothing", () => {
  const word = fc.constantFrom('Fixes', 'close', 'resolved', 'and', 'issue', '#7', '#12', 'a/b#3', 'x');
  const text = fc.array(fc.tuple(word, fc.constantFrom(' ', ': ', ', ', '\n'))).map((parts) => parts.flat().join(''));
  const property = fc.property(text, (given) => {
    const result = closeOnlyOwnIssue(given, onHost);
    expect(result).not.toMatch(/\b(close[sd]?|fix(e[sd])?|resolve[sd]?):?\s+(#12|a\/b#3)/i);
    expect(closeOnlyOwnIssue(result, onHost)).toBe(result);
  });
  fc.assert(property, { seed: 7, numRuns: 300 });
});
