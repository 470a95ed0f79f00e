import { setTimeout as sleep } from 'node:timers/promises';
import { diffOf } from '../busy-team/sample-work.ts';
import { launchChromium } from '../dashboard/chromium.ts';
import * as probes from '../dashboard/probes.ts';
import { openSite, type Site } from '../dashboard/site.ts';
import { median, millisecondsOf, percentile, repeat } from '../measure/time.ts';
import type { Report } from '../report.ts';
import type { SimulatedRun } from '../simulated/runner.ts';

const ROUNDS = 9;
const LINES_A_SECOND = 5000;
const FOLLOWED_SECONDS = 10;
const BATCHES_A_SECOND = 20;
const SCROLLED_FRAMES = 400;
const PIXELS_A_FRAME = 60;

/** The medians of two measurements that take turns, after one turn that warms the caches. */
async function inTurns(small: () => Promise<number>, large: () => Promise<number>): Promise<[number, number]> {
  const rounds = (await repeat(ROUNDS + 1, async () => ({ small: await small(), large: await large() }))).slice(1);
  return [median(rounds.map((round) => round.small)), median(rounds.map((round) => round.large))];
}

/** Five are working, and the rest are spread evenly over the other columns. */
async function fillBoard({ rig, file, startRun }: Site, total: number): Promise<void> {
  await repeat(5, async () => (await startRun()).work());
  await (await startRun()).finish();
  const pushed = { kind: 'pushed', costUsd: 1, answer: 'Done.', head: 'a'.repeat(40) } as const;
  await (await startRun()).finish({ ...pushed, checks: [], commits: [], files: [] });
  await file({ backlog: true });
  await file({ runnerLabels: ['missing'] });
  await rig.server.api('POST /tickets/:key/decline', { params: { key: await file({ backlog: true }) } });
  for (const state of ['declined', 'in_review', 'needs_input', 'queued', 'backlog']) {
    await rig.copyTickets(`state = '${state}'`, (total - 10) / 5);
  }
  if ((await rig.count('true')) !== total) throw new Error(`The board does not have ${total} tickets.`);
}

async function board(report: Report, small: Site, large: Site): Promise<void> {
  await Promise.all([fillBoard(small, 100), fillBoard(large, 10_000)]);
  const open = (site: Site) => () => probes.timeToShow(site.page, '/', probes.BOARD_IS_USABLE);
  const [few, many] = await inTurns(open(small), open(large));
  const baseline = { name: '100 tickets', value: few };
  report.figure({ name: 'The board is usable with 10,000 tickets', unit: 'ms', value: many, baseline, atMost: 1.5 });
  report.figure({
    name: 'Gzipped script of the first page',
    unit: 'MB',
    value: (await probes.scriptBytes(large.page)) / 1e6,
    baseline: { name: 'the budget', value: 0.2 },
    atMost: 1,
  });
}

const lineOf = (number: number): string => `line ${number}:`;

function print({ call, lease }: SimulatedRun, from: number, count: number): Promise<unknown> {
  const events = Array.from({ length: count }, (_, index) => {
    const text = `${lineOf(from + index)} \u001b[32m✓\u001b[0m src/cart/total.test.ts \u001b[2m(14 tests) 31 ms\u001b[0m`;
    return { at: Date.now(), event: { type: 'output', source: 'agent', text } as const };
  });
  return call('appendEvents', { ...lease, from, events });
}

async function transcript(report: Report, { page, rig, startRun }: Site): Promise<void> {
  const [short, long] = [await startRun(), await startRun()];
  await print(short, 0, 1000);
  await repeat(100, (round) => print(long, round * 1000, 1000));
  const stored = await rig.server.transcript(long.key);
  const isWhole = stored.every(({ event }, index) => 'text' in event && event.text.startsWith(lineOf(index)));
  if (stored.length !== 100_000 || !isWhole) throw new Error('The transcript has gaps.');

  const open = (key: string, lines: number) => () =>
    probes.timeToShow(page, `/tickets/${key}`, probes.lineIsInView(lineOf(lines - 1)));
  const [few, many] = await inTurns(open(short.key, 1000), open(long.key, 100_000));
  const baseline = { name: '1,000 lines', value: few };
  report.figure({ name: '100,000 lines open at their end', unit: 'ms', value: many, baseline, atMost: 1.5 });

  const readLongTasks = await probes.watchLongTasks(page);
  const [batch, began] = [LINES_A_SECOND / BATCHES_A_SECOND, performance.now()];
  const lines = LINES_A_SECOND * FOLLOWED_SECONDS;
  await repeat(lines / batch, async (round) => {
    await sleep(Math.max(0, began + (round * 1000) / BATCHES_A_SECOND - performance.now()));
    await print(long, 100_000 + round * batch, batch);
  });
  const rate = (1000 * lines) / (performance.now() - began);
  const lag = await millisecondsOf(() => probes.until(page, probes.lineIsInView(lineOf(100_000 + lines - 1))));
  const tasks = await readLongTasks();
  report.figure({
    name: `The longest task while following ${Math.round(rate)} lines a second (0 is none over 50 ms)`,
    unit: 'ms',
    value: Math.max(0, ...tasks),
    baseline: { name: 'the budget', value: 100 },
    atMost: 1,
  });
  report.detail('The last line shows after', `${Math.round(lag)} ms`);
}

async function diff(report: Report, { page, diffs, startRun }: Site): Promise<void> {
  const code = Array.from(
    { length: 60 },
    (_, line) => `+export const total${line} = sum(lines, { rate: ${line}, unit: 'cent' });`,
  );
  const hunk = `@@ -0,0 +1,60 @@\n${code.join('\n')}`;
  const run = await startRun();
  await run.finish();
  const paths = Array.from({ length: 500 }, (_, file) => `src/part-${Math.floor(file / 20)}/file-${file}.ts`);
  diffs.set(run.key, diffOf(Object.fromEntries(paths.map((path) => [path, hunk]))));

  const opened = await probes.timeToShow(
    page,
    `/tickets/${run.key}?tab=changes`,
    `document.querySelector('[aria-label=Diff] code')`,
  );
  await sleep(500);
  const still = await probes.scrollDiff(page, 60, 0);
  const readLongTasks = await probes.watchLongTasks(page);
  const frames = await probes.scrollDiff(page, SCROLLED_FRAMES, PIXELS_A_FRAME);
  const baseline = { name: 'standing still', value: median(still) };
  const name = `a frame while scrolling a diff of 500 files, ${PIXELS_A_FRAME} pixels a frame`;
  report.figure({ name: `Median of ${name}`, unit: 'ms', value: median(frames), baseline, atMost: 1.1 });
  report.figure({ name: `p95 of ${name}`, unit: 'ms', value: percentile(frames, 0.95), baseline, atMost: 2.1 });
  report.detail('Tasks over 50 ms while scrolling', String((await readLongTasks()).length));
  report.detail('The diff opens in', `${Math.round(opened)} ms`);
}

/** The built dashboard in Chromium, on the built server. The runner is simulated. */
export async function run(report: Report): Promise<void> {
  const browser = await launchChromium();
  const [small, large] = await Promise.all([openSite(browser), openSite(browser)]);
  try {
    await board(report, small, large);
    await Promise.all([small.page.goto('about:blank'), large.page.goto('about:blank')]);
    await transcript(report, small);
    await diff(report, small);
  } finally {
    await Promise.all([small.close(), large.close()]);
    await browser.close();
  }
}
