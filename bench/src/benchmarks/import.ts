import { createRemote } from '@slipway/testkit/repositories';
import { startSlipway } from '@slipway/testkit/slipway';
import { median, millisecondsOf, repeat, settleDisk } from '../measure/time.ts';
import type { Report } from '../report.ts';

const LARGE = Number(process.env.BENCH_ROWS ?? 50_000);
const SMALL = LARGE / 10;
const WARM_UP_ROWS = 1000;
const LINK = ' See [the report|https://example.com/report].';
const ROUNDS = Number(process.env.BENCH_ROUNDS ?? 3);

/** As Jira saves it, with repeated columns and cells of many lines in wiki markup, a fifth with a link. Every row is open. */
function jiraExport(prefix: string, count: number): string {
  const rows = Array.from({ length: count }, (_, index) =>
    [
      `"Round the tax of order ${index}, not each line"`,
      `${prefix}-${index + 1},${10_000 + index},Task,To Do,Medium,cart,tax`,
      `"h2. Steps\n* Add ${index} items\n* Open the ""Totals"" tab\n\nThe sum is off by a cent in {{total()}}.${index % 5 === 0 ? LINK : ''}"`,
      '"05/Sep/25 7:24 AM;5a00;Seen again,\ntoday",,To Do',
    ].join(),
  );
  const header =
    'Summary,Issue key,Issue id,Issue Type,Status,Priority,Labels,Labels,Description,Comment,Comment,Status Category';
  return [header, ...rows].join('\r\n');
}

/** Each import gets a new server, which has imported a small file before, so that neither size pays for a cold start. */
async function timeImport(source: string, rows: number) {
  const slipway = await startSlipway({ slots: 1 });
  try {
    await slipway.api('POST /projects', { body: { source, name: 'shop' } });
    const send = async (text: string, expected: number): Promise<void> => {
      const { tickets } = await slipway.api('POST /imports', { body: { project: 'shop', text } });
      if (tickets.length !== expected) throw new Error(`Filed ${tickets.length} tickets instead of ${expected}.`);
    };
    await send(jiraExport('WARM', WARM_UP_ROWS), WARM_UP_ROWS);
    const text = jiraExport('OLD', rows);
    await settleDisk();
    return { first: await millisecondsOf(() => send(text, rows)), again: await millisecondsOf(() => send(text, 0)) };
  } finally {
    await slipway.stop();
  }
}

export async function run(report: Report): Promise<void> {
  const { remote } = await createRemote();
  const rounds = await repeat(ROUNDS, async () => ({
    small: await timeImport(remote, SMALL),
    large: await timeImport(remote, LARGE),
  }));
  const [large, small] = [LARGE, SMALL].map((rows) => `${rows.toLocaleString('en')} rows`) as [string, string];
  const compare = (pass: 'first' | 'again') => ({
    unit: 'ms' as const,
    value: median(rounds.map((round) => round.large[pass])),
    baseline: { name: small, value: median(rounds.map((round) => round.small[pass])) },
  });
  report.figure({ name: `Importing ${large}`, ...compare('first'), atMost: 12 });
  report.figure({ name: 'The same file again, which adds nothing', ...compare('again') });
}
