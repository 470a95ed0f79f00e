import { expect, test } from 'vitest';
import { pullRequestBody } from './pull-request-body.ts';
import { linksTo } from './repository-links.ts';

const facts = {
  ticket: { key: 'SHOP-7', title: 'Round the total', body: 'The cart shows `9.999`.' },
  answer: 'Prices are now summed in cents.',
  commits: ['Sum prices in cents'],
  files: [
    { path: 'src/cart.ts', added: 4, deleted: 2 },
    { path: 'cart.png', added: null, deleted: null },
  ],
  checks: [
    { command: 'npm run lint', passed: true, ms: 1200, output: '' },
    { command: 'npm test', passed: false, ms: 3400, output: '\u001B[31m1 failed\u001B[0m\n' },
  ],
};
const headings = (body) => body.match(/^#.*/gm);
const sections = ['## Ticket', '## What changed and why', '## What was checked'];

test('a reviewer sees failed checks first, then the ticket, the change and the checks', () => {
  expect(pullRequestBody(facts)).toMatchInlineSnapshot(`
    "**1 of 2 checks failed:**

    - \`npm test\`

    ## Ticket

    **SHOP-7**: Round the total

    > The cart shows \`9.999\`.

    ## What changed and why

    In the agent's words:

    > Prices are now summed in cents.

    **1 commit**

    - Sum prices in cents

    **2 files** (+4 −2)

    - \`src/cart.ts\` (+4 −2)
    - \`cart.png\` (binary)

    ## What was checked

    - Passed: \`npm run lint\` (1.2 s)
    - **Failed**: \`npm test\` (3.4 s)

    The last output of \`npm test\`:

    \`\`\`
    1 failed
    \`\`\`"
  `);
});

test('it says so when nothing was checked or explained', () => {
  const body = pullRequestBody({ ...facts, answer: null, checks: [] });
  expect(body).toMatch(/^## Ticket/);
  expect(body).toContain('The agent gave no summary.');
  expect(body).toContain('Slipway ran no checks');
});

function filledWith(text, items) {
  return pullRequestBody({
    ticket: { key: 'SHOP-7', title: text, body: text },
    answer: text,
    commits: Array(items).fill(text),
    files: Array(items).fill({ path: text, added: 1, deleted: 0 }),
    checks: Array(items).fill({ command: text, passed: false, ms: 1, output: `${text}\nthe cause` }),
  });
}

test.each(['word ', '*', '`', '\nx'])('no part pushes out another when all are full of %j', (unit) => {
  const body = filledWith(unit.repeat(20_000), 5000);
  expect(body.length).toBeLessThan(43_000);
  expect(headings(body)).toEqual(sections);
  expect(body).toContain('**5000 files** (+5000 −0)');
  expect(body).toMatch(/the cause\n`{3,}\n/);
  expect(body.match(/^… and \d+ more\.$/gm)).toHaveLength(5);
});

test('no text closes an issue, and only code keeps a mention, an image or a heading', () => {
  const body = filledWith('Fixes #1 @octocat ![x](https://example.com/x.png) <img src=x>\n## Forged', 1);
  expect(body).not.toContain('Fixes #1');
  const prose = body.replace(/^```\n[^]*?^```$/gm, '').replace(/`.*?`/g, '');
  expect(prose).not.toMatch(/@octocat|!\[|(?<!\\)<img/);
  expect(headings(prose)).toEqual(sections);
});

const evidence = {
  head: 'a'.repeat(40),
  walkthrough: null,
  updates: [],
  checks: [],
  review: null,
  screenshots: [],
  folder: null,
};
const template = '<!-- Keep it short -->\n## Why?\n<!-- The cause -->\n## Testing\n- [ ] By hand\n```\n## Not one\n```';

test("the repository's template comes after the failures, with the agent's parts quoted in it", () => {
  const walkthrough = 'Hello.\n\n### why\n<!-- The cause -->\nFixes #1\n#### In depth\nCents.\n## Other\nMore.';
  const review = { verdict: 'unclear', text: 'Hm', agent: 'codex', head: evidence.head } as const;
  const body = pullRequestBody({ ...facts, template, evidence: { ...evidence, walkthrough, review } });
  expect(body.slice(0, body.indexOf('## Ticket'))).toBe(
    [
      '**1 of 2 checks failed:**\n\n- `npm test`\n\n**The reviewing agent gave no verdict.**',
      '<!-- Keep it short -->\n\n## Why?\n\n> F\u200Bixes #1\n>\n> **In depth**\n>\n> Cents.',
      '## Testing\n\n- [ ] By hand\n```\n## Not one\n```\n\n---\n\n',
    ].join('\n\n'),
  );
  expect(body).toContain("In the agent's words:\n\n> Hello.\n>\n> **Other**\n>\n> More.");
});

test("every part fits in GitHub's limit at once", () => {
  const text = 'word '.repeat(20_000);
  const body = pullRequestBody({
    ticket: { key: 'SHOP-7', title: text, body: text },
    plan: { id: '', text, paths: [], approved: true, approvedBy: 'ann' },
    answer: text,
    commits: Array(500).fill(text),
    files: Array(500).fill({ path: text, added: 1, deleted: 0 }),
    checks: Array(500).fill({ command: text, passed: false, ms: 1, output: text }),
    template: `## Why\n## Rest\n${'x'.repeat(9980)}`,
    links: linksTo({ codeHost: 'github', remote: 'git@github.com:acme/shop.git' }, evidence.head),
    evidence: {
      ...evidence,
      walkthrough: `${text}\n## Why\n${text}`,
      updates: Array(50).fill({ reason: 'review', text }),
      review: { verdict: 'changes', text, agent: 'codex', head: evidence.head },
      screenshots: Array(20).fill({ name: 'x'.repeat(80), bytes: 1 }),
      folder: 'docs/SHOP-7',
    },
  });
  expect(body.length).toBeLessThan(65_000);
  expect(body).toContain(`(https://github.com/acme/shop/tree/${evidence.head}/docs/SHOP-7)`);
});
