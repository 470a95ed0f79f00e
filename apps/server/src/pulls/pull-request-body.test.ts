import { expect, test } from 'vitest';
import { pullRequestBody } from './pull-request-body.ts';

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
