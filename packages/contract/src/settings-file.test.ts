import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SlipwayError } from './errors.ts';
import { limits } from './limits.ts';
import { parseSettingsFile } from './settings-file.ts';
import { repositorySettingsSchema } from './settings.ts';

const parse = (text) => parseSettingsFile('.slipway.yml', text, repositorySettingsSchema);
const usual = 'setup: npm ci\nchecks:\n  - npm test\n';
const settings = { setup: 'npm ci', checks: ['npm test'] };

test.each([
  ['as usual', usual, settings],
  ['with a byte order mark', `\uFEFF${usual}`, settings],
  ['with CRLF', usual.replaceAll('\n', '\r\n'), settings],
  ['with document marks', `---\n${usual}...\n`, settings],
  ['between two rules', `---\n${usual}---\n`, settings],
  ['with tabs between words', 'setup:\tnpm ci\t# first\n\t\nchecks: [\tnpm test]', settings],
  ['with a list of one as a value', 'setup: npm ci\nchecks: npm test', settings],
  ['with a script in CRLF', 'setup: |\r\n  one\r\n  two\r\n', { setup: 'one\ntwo' }],
  ['with an anchor', 'setup: &all make\nchecks: [*all]', { setup: 'make', checks: ['make'] }],
  ['with a value commented out', 'checks:\n  # - npm test\n', {}],
  ['with a nested value commented out', 'network:\n  allow:\n  # - example.com\n', {}],
  ['with numbers as variables', 'env: { A: 3.10, B: 0123, C: True }', { env: { A: '3.10', B: '0123', C: 'True' } }],
  ['with CR', `# Ours\n${usual}`.replaceAll('\n', '\r'), settings],
  ['with no-break spaces', usual.replaceAll(' ', '\u00A0'), settings],
  ['with the fence of a chat', `\`\`\`yaml\n${usual}\`\`\`\n`, settings],
  ['with numbers in quotes', `limits: { minutes: "60", usd: '2.5' }`, { limits: { minutes: 60, usd: 2.5 } }],
  ['empty', '', {}],
  ['with only comments', '\uFEFF# Nothing yet\r\n', {}],
  ['with only a rule', '---\n', {}],
])('a file saved %s is read', (_, text, expected) => {
  expect(parse(text)).toEqual(expected);
});

test.each([
  ['setup: make\n\nChecks: [a]', 3, 'Checks: This file has no such setting'],
  ['setup: make\nlimits:\n  usd: 1\n  minuets: 5', 4, 'limits.minuets'],
  ['# Limits\nlimits:\n  usd: 1\n  minutes: soon', 4, 'limits.minutes'],
  ['checks:\n  - make\n  - 5', 3, 'checks.1'],
  ['env:\n  A: b\n  not valid: c', 3, 'variable name'],
  ['env:\n  A: b\n  5: c', 3, 'env.5'],
  ['services:\n  db:\n    ready: ping', 2, 'services.db.run'],
  ['setup: make\nbranch: fixed', 2, '{key}'],
  ['setup: make\ngitHosts: [example.com]', 2, 'no such setting'],
  ['setup: make\nsetup: again', 2, 'unique'],
  ['setup: make\nchecks:\n\t- make', 3, 'Tabs'],
  ['setup: make\nprepare: echo a: b\nchecks: []', 2, 'mappings'],
  ['setup: make\nprepare: "open\nchecks: []\n\n', 2, 'quote'],
  ['setup: make\n\nprotect:\n  - *.pem', 4, 'alias'],
  ['setup: make\nprepare: ! grep -r TODO .', 2, 'quotes'],
  ['setup: make\nprotect: !secrets', 2, 'quotes'],
  ['setup: make\n---\nprepare: make', 2, 'one document'],
  ['- make', 1, 'expected object'],
])('%j is refused at line %i', (text, line, cause) => {
  for (const saved of [text, `\uFEFF${text.replaceAll('\n', '\r\n')}`]) {
    expect(() => parse(saved)).toThrow(`.slipway.yml, line ${line}: `);
    expect(() => parse(saved)).toThrow(cause);
  }
});

test('files that are too large, too deep or that multiply themselves are refused', () => {
  expect(() => parse('#'.repeat(limits.settingsFileBytes + 1))).toThrow('larger than 256 KiB');
  for (const deep of [`checks: ${'['.repeat(200_000)}`, '- '.repeat(100_000), '? '.repeat(100_000)]) {
    expect(() => parse(deep)).toThrow('line 1: the file is nested more than 20 levels deep');
  }
  const variables = (count, value) => Array.from({ length: count }, (_, n) => `\n  V${n}: ${value}`).join('');
  expect(() => parse(`env:${variables(6000, 1)}`)).toThrow('line 5001: the file has more than 5,000 items');
  expect(parse(`env:\n  A: &a x${variables(100, '*a')}`).env.V99).toBe('x');
  expect(() => parse(`env:\n  A: &a x${variables(101, '*a')}`)).toThrow('line 103: the file has more than 100 aliases');
  const merges = Array.from({ length: 45 }, (_, n) => `a${n + 1}: &a${n + 1} { <<: [*a${n}, *a${n}] }`);
  for (const endless of [['a0: &a0 { x: 1 }', ...merges].join('\n'), 'env: &a { <<: *a }']) {
    expect(() => parse(endless)).toThrow('with each alias written out, the file is larger than 256 KiB');
  }
  const levels = Array.from({ length: 9 }, (_, n) => `a${n + 1}: &a${n + 1} [${`*a${n},`.repeat(9)}]`);
  expect(() => parse(['a0: &a0 [x]', ...levels].join('\n'))).toThrow('alias');
});

test('any text gives settings, or an error with a line of that text', () => {
  const piece = fc.constantFrom(
    'checks',
    'env',
    'limits',
    'a',
    ': ',
    '\n',
    '  ',
    '- ',
    '[',
    ']',
    '{',
    '"',
    '&a ',
    '*a',
    '<<',
    '? ',
    '---',
    '\t',
    '!',
    '|',
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 15 }), (pieces) => {
      const text = pieces.join('');
      try {
        parse(text);
      } catch (error) {
        expect(error).toBeInstanceOf(SlipwayError);
        expect(Number(/line (\d+)/.exec(error.message)[1])).toBeLessThanOrEqual(text.split('\n').length);
      }
    }),
    { seed: 1, numRuns: 1000 },
  );
});
