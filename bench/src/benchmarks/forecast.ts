import { createRemote, gitEnv, temporaryFolder } from '@slipway/testkit/repositories';
import { Clone } from '@slipway/worktree/clone/clone';
import { Forecaster } from '@slipway/worktree/forecast/forecast';
import { projectFolders } from '@slipway/worktree/layout';
import { execa } from 'execa';
import { median, millisecondsOf, repeat } from '../measure/time.ts';
import type { Report } from '../report.ts';

const [FEW, MANY] = [20, 200];
const [FILES, FILES_PER_TICKET, LINES, ROUNDS] = [2000, 5, 100, 9];
const CHANGELOG = 'CHANGELOG.md';

const pathOf = (index: number): string => `src/part-${index % 40}/file-${index}.ts`;
const textOf = (path: string, changed = -1, mark = ''): string =>
  Array.from({ length: LINES }, (_, line) => `${path}, line ${line}${line === changed ? mark : ''}\n`).join('');

const LAYOUTS = [
  { name: 'one ticket in ten adds to the changelog', changelogEvery: 10 },
  { name: 'every ticket conflicts with every other', changelogEvery: 1 },
];

/** The runner's part of a forecast, with its fetch, in a real clone. Every timed hand-off is one that touches the changelog. */
export async function run(report: Report): Promise<void> {
  // Or the first baseline would pay for this process's warming up.
  await measure(FEW, 1);
  for (const { name, changelogEvery } of LAYOUTS) {
    const [few, many] = [await measure(FEW, changelogEvery), await measure(MANY, changelogEvery)];
    for (const [when, key] of [
      ['after a hand-off', 'handOff'],
      ['after the target has moved', 'moved'],
      ['the first after a restart of the runner', 'first'],
    ] as const) {
      report.figure({
        name: `Forecast with ${MANY} open tickets, ${when}; ${name}`,
        unit: 'ms',
        value: many[key],
        baseline: { name: `${FEW} open tickets`, value: few[key] },
        atMost: 10,
      });
    }
    report.detail('Tickets with a conflict', `${many.conflicting} of ${MANY}, and ${few.conflicting} of ${FEW}`);
  }
}

async function measure(count: number, changelogEvery: number) {
  const { remote } = await createRemote();
  let seed = 8;
  const random = (below: number): number => (seed = (seed * 48_271) % 2_147_483_647) % below;
  const commit = (branch: string, from: string, files: [path: string, text: string][]): string =>
    `commit refs/heads/${branch}\ncommitter Test <test@example.com> now\ndata 0\nfrom refs/heads/${from}^0\n` +
    files.map(([path, text]) => `M 100644 inline ${path}\ndata ${text.length}\n${text}\n`).join('');
  const push = (input: string) =>
    execa('git', ['fast-import', '--quiet', '--date-format=now'], { cwd: remote, env: gitEnv, input });
  const work = (mark: string, withChangelog: boolean): [string, string][] => [
    ...Array.from({ length: FILES_PER_TICKET }, (): [string, string] => {
      const path = pathOf(random(FILES));
      return [path, textOf(path, random(LINES), mark)];
    }),
    ...(withChangelog ? [[CHANGELOG, textOf(CHANGELOG, 0, mark)] satisfies [string, string]] : []),
  ];

  const paths = [CHANGELOG, ...Array.from({ length: FILES }, (_, index) => pathOf(index))];
  await push(
    commit(
      'main',
      'main',
      paths.map((path) => [path, textOf(path)]),
    ),
  );
  const keys = Array.from({ length: count }, (_, index) => `T-${index}`);
  await push(keys.map((key, index) => commit(key, 'main', work(key, index % changelogEvery === 0))).join(''));

  const clone = await Clone.open(projectFolders(await temporaryFolder(), 'forecast'));
  const fetch = () => clone.fetch({ remote, credential: null });
  await fetch();
  const forecaster = new Forecaster(clone);
  let conflicting = 0;
  const forecast = (): Promise<number> =>
    millisecondsOf(async () => {
      const { branches } = await fetch();
      const target = { name: 'main', tip: branches.get('main') ?? '' };
      const results = await forecaster.forecast(keys.map((key) => ({ key, head: branches.get(key) ?? '', target })));
      conflicting = results.filter(({ conflicts }) => conflicts.length > 0).length;
    });
  const after = async (change: (round: number) => string): Promise<number> =>
    median(await repeat(ROUNDS, (round) => push(change(round)).then(forecast)));

  try {
    const first = await forecast();
    const handOff = await after((round) => commit('T-0', 'T-0', work(`round ${round}`, true)));
    const moved = await after((round) => commit('main', 'main', work(`main ${round}`, false)));
    return { first, handOff, moved, conflicting };
  } finally {
    clone.close();
  }
}
