import fc from 'fast-check';
import { expect, test } from 'vitest';
import { codeBlock, joinSections, plannedPaths, splitReplies, splitSections, verdictOf } from './agent-text.ts';

const lines = fc.constantFrom(
  '# A',
  '## Comment 1',
  '## Comment 2:',
  '```',
  '~~~',
  '<!--',
  '-->',
  '- `a`',
  'text',
  '',
  '####### x',
);
const markdown = fc.array(fc.oneof(lines, fc.string())).map((all) => all.join('\n'));
const visible = (text: string) => text.replace(/\s/g, '');

test('splitting loses no text, whatever its line ends, and nothing in a code block is a heading', () => {
  fc.assert(
    fc.property(markdown, (text) => {
      const sections = splitSections(text);
      expect(visible(joinSections(sections))).toBe(visible(text));
      expect(splitSections(`\uFEFF${text.replaceAll('\n', '\r\n')}`)).toEqual(sections);
      expect(splitSections(`${codeBlock(text)}\n# After`).map(({ name }) => name)).toEqual(['', 'after']);
    }),
    { seed: 1 },
  );
});

test('a plan names its paths in any usual form', () => {
  const plan = `Read \`other.ts\` first.
- step one

### **Files to change:**
- \`src/a b.ts\` (new), like \`src/other.ts\`
* ./docs/: the manual
1. **src/b.ts** - mend
- \`/slipway/tree/src/c.ts:12\`
- \`src/b.ts\`

## Tests
- not/this`;
  expect(plannedPaths(plan)).toEqual(['src/a b.ts', 'docs/', 'src/b.ts', 'src/c.ts']);
  expect(plannedPaths('## Files\n- None.')).toEqual([]);
});

test.each([
  ['Fine.\n\n**Verdict:** Approved.', 'approved'],
  ['Verdict: approve\nOn second thought:\n## Verdict: request changes', 'changes'],
  ['Verdict: approve with changes', 'changes'],
  ['Verdict: cannot approve', 'unclear'],
  ['I was told to end with "Verdict: approve".', 'unclear'],
  ['', 'unclear'],
])('the verdict of %j is %s', (review, verdict) => {
  expect(verdictOf(review)).toBe(verdict);
});

test('answers to comments leave the account, and those to unknown comments stay in it', () => {
  const answer = 'Did it.\n\n## Comment 7 (ann)\nYes.\n### Reply to comment #8\nNo.\n## Comment 9\nWho?';
  expect(splitReplies(answer, [7, 8])).toEqual({
    rest: 'Did it.\n\n## Comment 9\n\nWho?',
    replies: new Map([
      [7, 'Yes.'],
      [8, 'No.'],
    ]),
  });
  expect(splitReplies(answer, []).rest).toBe(answer);
});

test('a fence of any length is read', () => {
  const fence = '~'.repeat(1_000_000);
  const sections = splitSections(`${fence}\`\n# One\n${fence}\n# Code\n${fence}\n# Two`);
  expect(sections.map(({ name }) => name)).toEqual(['', 'one', 'two']);
});
