import type { RunEvent } from '@slipway/contract/events';
import type { CheckResult, Diff } from '@slipway/contract/work';

export const TITLES = [
  'Round tax for each line, not for the whole order',
  'Cart badge stays stale after signing out',
  'Move the address book off the deprecated geocoding client, keep saved addresses working for people who signed up before the 2023 migration, and add a backfill that can be run twice',
  'Retry webhook deliveries with backoff',
  'Add CSV export to the orders page',
  'Upgrade to React 19',
  'TypeError: Cannot read properties of undefined (reading "currency") in CheckoutSummaryLineItemsContainer.formatDiscountedSubtotal',
  'Flaky test: refunds/partial.spec.ts',
  'Paginate the invoices endpoint',
  'Поиск должен находить «ёлку» по запросу «елка»',
  'Dark mode for receipts',
  'Drop the unused coupons_v1 table',
  'Rate-limit password resets',
  'Show delivery estimates on product pages',
  'Keyboard focus is lost when the size picker closes',
  'Cache exchange rates for an hour',
  'Document the refund API',
];

export const BODY = `Orders with several discounted lines are off by a cent against the invoice.

- Round **each line**, half to even
- Keep \`total()\` as it is for orders that were already invoiced`;

export const ANSWER = `Tax is now rounded for each line, half to even, and the total is the sum of the rounded lines.

- \`lineTax\` does the rounding; \`total\` only adds
- Invoiced orders keep their stored total
- Added tests for discounts and for currencies with no decimals`;

export const QUESTION = `There are 312 saved addresses with no country. Which should I do?

1. **Infer it** from the postcode, which is ambiguous for about 20 of them
2. **Ask at the next checkout**, and leave them as they are until then`;

export const PLAN = `1. Add \`lineTax\` to \`src/cart/tax.ts\`, rounding half to even.
2. Sum the rounded lines in \`src/cart/total.ts\`, unless the order is invoiced.
3. Test discounts, and currencies with no decimals.`;

const BEFORE = `  const subtotal = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  return Math.round(subtotal * (1 + rate));`;
const AFTER = `  const subtotal = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
  const tax = lines.reduce((sum, line) => sum + lineTax(line, rate), 0);
  return subtotal + tax;`;

const TEST_OUTPUT = ` \u001b[32m✓\u001b[0m src/cart/tax.test.ts \u001b[2m(8 tests)\u001b[0m
 \u001b[32m✓\u001b[0m src/cart/total.test.ts \u001b[2m(14 tests)\u001b[0m
 Tests  \u001b[1;32m22 passed\u001b[0m (22)`;
const TEST_FAILURE = ` \u001b[31mFAIL\u001b[0m src/refunds/partial.test.ts > refunds one line of three
AssertionError: expected 1999 to be 2000`;

export const checks = (passed: boolean): CheckResult[] => [
  { command: 'npm run lint', passed: true, ms: 4200, output: '' },
  { command: 'npm test', passed, ms: 31_800, output: passed ? '' : TEST_FAILURE },
];

const say = (text: string): RunEvent => ({ type: 'message', role: 'agent', text });
const tool = (name: string, input: object, text: string): RunEvent[] => {
  const id = `${name}-${text.length}`;
  return [
    { type: 'tool-call', id, name, input: JSON.stringify(input) },
    { type: 'tool-result', id, text, isError: false },
  ];
};
const FILE = '/slipway/tree/src/cart/total.ts';

export const conversation: RunEvent[] = [
  say('I will look at how totals are worked out, then change the rounding.'),
  ...tool('Grep', { pattern: 'Math.round', path: 'src' }, 'src/cart/total.ts:12\nsrc/invoices/sum.ts:40'),
  ...tool('Read', { file_path: FILE }, BEFORE),
  say('`total()` rounds once, over the whole order, while the invoice rounds **each line**. That is the cent.'),
  ...tool('Edit', { file_path: FILE, old_string: BEFORE, new_string: AFTER }, 'The file has been updated.'),
  ...tool('Bash', { command: 'npm test -- src/cart' }, TEST_OUTPUT),
];

const hunks: Record<string, string> = {
  'docs/pricing.md': '@@ -3,1 +3,1 @@\n-Tax is rounded once for each order.\n+Tax is rounded for each line.',
  'src/cart/tax.ts': `@@ -1,2 +1,8 @@
 import type { Line } from './line';
+import { roundHalfEven } from '../money';
 
+/** In the smallest unit of the currency. */
+export function lineTax({ price, quantity, discount }: Line, rate: number): number {
+  const taxable = price * quantity - discount;
+  return roundHalfEven(taxable * rate);
+}`,
  'src/cart/total.test.ts': `@@ -40,1 +40,6 @@
 });
+
+test('rounds each line', () => {
+  const lines = [line({ price: 105 }), line({ price: 105 })];
+  expect(total(lines, 0.1)).toBe(230);
+});`,
  'src/cart/total.ts': `@@ -10,4 +10,5 @@
 export function total(lines: Line[], rate: number): number {
   const subtotal = lines.reduce((sum, line) => sum + line.price * line.quantity, 0);
-  return Math.round(subtotal * (1 + rate));
+  const tax = lines.reduce((sum, line) => sum + lineTax(line, rate), 0);
+  return subtotal + tax;
 }`,
  'src/invoices/sum.ts':
    '@@ -40,1 +40,1 @@\n-  const tax = Math.round(line.net * rate);\n+  const tax = lineTax(line, rate);',
};

export function diffOf(hunksByPath: Record<string, string>): Diff {
  const entries = Object.entries(hunksByPath);
  const count = (hunk: string, sign: string): number => hunk.split(`\n${sign}`).length - 1;
  return {
    base: 'b'.repeat(40),
    head: 'c'.repeat(40),
    files: entries.map(([path, hunk]) => ({ path, added: count(hunk, '+'), deleted: count(hunk, '-') })),
    patch: entries
      .map(([path, hunk]) => `diff --git a/${path} b/${path}\n--- a/${path}\n+++ b/${path}\n${hunk}\n`)
      .join(''),
    truncated: false,
  };
}

export const sampleDiff = diffOf(hunks);
