// Each input at its limit and past it. It writes about 15 GB. BENCH_ONLY picks trials by a pattern of their names.
import { writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { limits, MEBIBYTE } from '@slipway/contract/limits';
import { startGitServer, type ServedRepository } from '@slipway/testkit/git-server';
import { git } from '@slipway/testkit/repositories';
import { createCli, startSlipway, type Cli, type Slipway } from '@slipway/testkit/slipway';
import { signatureOf } from '@slipway/testkit/webhooks';
import { MEMORY_CAP, post, runTrials, type Trial } from '../real/limit-rig.ts';
import type { Report } from '../report.ts';

export const isOptional = true;

const project = 'shop';
const SECRET = 'made-up-secret-of-the-webhook';
/** Lower than the default, which a slow machine cannot reach. */
const REQUESTS_PER_MINUTE = 3000;
const LONG_CAP_SECONDS = 900;

const prose = (length: number): string => 'The sum is off by a cent. '.repeat(length / 26 + 1).slice(0, length);
const list = (item: string, count: number): string => `[${`${item},`.repeat(count - 1)}${item}]`;
const numbered = (count: number, line: (number: number) => string): string =>
  Array.from({ length: count }, (_, number) => `${line(number)}\n`).join('');
/** A JSON object of exactly this size, whose `body` fills it. */
const filled = (fields: object, bytes: number): string =>
  JSON.stringify({ ...fields, body: prose(bytes - JSON.stringify({ ...fields, body: '' }).length) });

const withBaseline = (taken: Trial, ...refused: Trial[]): Trial[] => [
  taken,
  ...refused.map((trial) => ({ ...trial, baseline: taken.name })),
];

function requestTrials({ url, token, api }: Slipway): Trial[] {
  const trial = (name: string, route: string, make: () => string, expected: RegExp): Trial => ({
    name,
    expected,
    prepare() {
      const body = make();
      return () => post(`${url}/api/v1${route}`, body, { authorization: `Bearer ${token}` });
    },
  });
  const ticket = { project, title: 'Fix it', backlog: true };
  const file = (name: string, make: () => string, expected: RegExp) => trial(name, '/tickets', make, expected);
  const load = (name: string, make: () => string, expected: RegExp) => ({
    ...trial(`Import ${name}`, '/imports', () => JSON.stringify({ project, text: make() }), expected),
    capSeconds: 180,
  });
  const rows = (count: number, bytes: number) =>
    `Title,Description\n${numbered(count, (row) => `Row ${row},${prose(bytes / count - 12)}`)}`;
  const { requestBytes, titleCharacters, jsonValues, importRows, importBytes } = limits;
  return [
    file('Ticket text at the limit', () => filled(ticket, requestBytes), /^201/),
    file('Ticket text past it', () => filled(ticket, requestBytes + 1), /^413 .*32 MiB/),
    file('Title at the limit', () => JSON.stringify({ ...ticket, title: 'x'.repeat(titleCharacters) }), /^201/),
    file('Title of 30 MiB', () => JSON.stringify({ ...ticket, title: prose(30 * MEBIBYTE) }), /^400 title/),
    file('JSON of 32 MiB of brackets', () => '['.repeat(requestBytes), /^413 .*nested/),
    file('JSON with wrong values at the limit', () => `{"runnerLabels":${list('{}', jsonValues / 2 - 1)}}`, /^400/),
    file('JSON of ten million values', () => `{"runnerLabels":${list('{}', 10_000_000)}}`, /^413 .*values/),
    ...withBaseline(
      load('at the limits of rows and size', () => rows(importRows, importBytes), /^200/),
      load('of a row too many', () => rows(importRows + 1, importBytes), /^4.. .*100,?000/),
      load('of 28 MiB of commas', () => `Title,Body\nA${','.repeat(importBytes - 12)}`, /^4.. .*5,?000/),
    ),
    load('of 14 MiB of empty lines', () => `Title\n${'\n'.repeat(importBytes / 2)}A`, /^422 .*1,048,576/),
    load('past the size', () => rows(10, importBytes + 1000), /^4.. .*28 MiB/),
    {
      name: `Requests past a rate of ${REQUESTS_PER_MINUTE} a minute`,
      expected: /^429 Retry-After: \d+$/,
      async prepare() {
        const runaway = await api('POST /tokens', { body: { name: 'runaway' } });
        const send = async (): Promise<string> => {
          const response = await fetch(`${url}/api/v1/session`, {
            headers: { authorization: `Bearer ${runaway.token}` },
          });
          await response.text();
          return `${response.status} Retry-After: ${response.headers.get('retry-after')}`;
        };
        for (let count = 0; count < REQUESTS_PER_MINUTE; count++) await send();
        return send;
      },
    },
  ];
}

async function webhookTrials({ api }: Slipway): Promise<Trial[]> {
  const params = { name: project, kind: 'generic' } as const;
  const { webhookUrl } = await api('PUT /projects/:name/trackers/:kind', { params, body: { secret: SECRET } });
  const trial = (name: string, make: () => string, expected: RegExp): Trial => ({
    name: `Webhook ${name}`,
    expected,
    prepare() {
      const body = make();
      const signature = signatureOf(SECRET, body);
      return async () => {
        const answer = await post(webhookUrl, body, { 'x-slipway-signature': signature });
        // Until it has been handled too.
        for (; answer.startsWith('200'); await sleep(50)) {
          const { items } = await api('GET /projects/:name/trackers/:kind/deliveries', { params, query: { limit: 1 } });
          if (items[0]?.outcome === 'failed') return `Failed: ${items[0].detail}`;
          if (items[0]?.outcome !== 'waiting') break;
        }
        return answer;
      };
    },
  });
  const issue = (key: string) => ({ key, title: 'Fix it', updatedAt: new Date().toISOString() });
  const labels = Array.from({ length: limits.jsonValues - 10 }, (_, number) => `label ${number}`);
  const comments = Array.from({ length: limits.commentsPerDelivery }, (_, id) => ({ id, body: 'Seen again' }));
  return [
    trial('at the limit', () => filled(issue('A-1'), limits.issueCharacters).padEnd(limits.webhookBytes), /^200/),
    trial('past it', () => filled(issue('A-2'), limits.webhookBytes + 1), /^413 .*8 MiB/),
    trial(
      'with an issue of brackets',
      () => JSON.stringify({ ...issue('A-3'), body: `<${']'.repeat(limits.issueCharacters - 1)}` }),
      /^200/,
    ),
    trial('with 200,000 labels', () => JSON.stringify({ ...issue('A-4'), labels }), /^400 labels/),
    trial('with comments at the limit', () => JSON.stringify({ ...issue('A-5'), comments }), /^200/),
    trial('of 8 MiB of brackets', () => '['.repeat(limits.webhookBytes), /^400 .*nested/),
  ];
}

function settingsTrials({ api }: Slipway, { push }: ServedRepository): Trial[] {
  const { settingsFileBytes, settingsItems } = limits;
  const files: [name: string, make: () => string, expected: RegExp][] = [
    ['of 200 MiB', () => '#'.repeat(200 * MEBIBYTE), /larger than 256 KiB/],
    ['of brackets', () => '['.repeat(settingsFileBytes), /nested more than/],
    ['of 25,000 keys', () => numbered(25_000, (key) => `k${key}: 1`), /more than 5,000 items/],
    [
      'of merged aliases',
      () => `a0: &a0 {x: 1}\n${numbered(45, (n) => `a${n + 1}: &a${n + 1} {<<: [*a${n}, *a${n}]}`)}`,
      /alias/,
    ],
  ];
  const atLimits = (): string =>
    `env:\n${numbered(settingsItems - 1, (key) => `  V${key}: 1`)}#`.padEnd(settingsFileBytes, '#');
  const inRepository = (name: string, make: () => string, expected: RegExp): Trial => ({
    name: `.slipway.yml ${name}`,
    expected,
    async prepare() {
      await push({ '.slipway.yml': make() });
      return () => api('GET /projects/:name/settings', { params: { name: project } }).then(() => 'read');
    },
  });
  const inHome = (name: string, make: () => string, expected: RegExp): Trial => ({
    name: `runner.yml ${name}`,
    expected,
    async prepare() {
      const { userHome } = await createCli();
      await writeFile(path.join(userHome, 'runner.yml'), make());
      const cli = await createCli({ home: userHome });
      return () => runCapped(cli, ['up', '--port', '0']);
    },
  });
  return [
    ...files.flatMap((file) => [inRepository(...file), inHome(...file)]),
    inRepository('at the limits', atLimits, /^read$/),
  ];
}

async function runCapped({ exec, bin }: Cli, args: string[], input = ''): Promise<string> {
  const { exitCode, stderr } = await exec('prlimit', [MEMORY_CAP, process.execPath, bin, ...args], { input });
  return `exit ${exitCode} ${stderr}`;
}

function hookTrials(cli: Cli): Trial[] {
  const call = { hook_event_name: 'PreToolUse', tool_name: 'Write', tool_input: { file_path: 'notes.txt' } };
  const trial = (name: string, bytes: number, expected: RegExp): Trial => ({
    name: `The guard's hook ${name}`,
    expected,
    prepare() {
      const input = filled(call, bytes);
      return () => runCapped(cli, ['guard', 'hook'], input);
    },
  });
  return [
    trial('at the limit', limits.hookInputBytes, /^exit 0/),
    trial('past it', limits.hookInputBytes + 1, /64 MiB/),
  ];
}

function agentTrials(slipway: Slipway): Trial[] {
  let key = '';
  /** The agent's last output: the line that says its files are made, or the one that passed the limit. */
  async function madeAt(): Promise<number> {
    const read = (from: number) =>
      slipway.api('GET /tickets/:key/transcript', { params: { key }, query: { from, limit: 100 } });
    const { items } = await read(Math.max((await read(0)).total - 100, 0));
    return items.findLast(({ event }) => event.type === 'output')?.at ?? Number.NaN;
  }
  const trial = (name: string, command: string, expected: RegExp, tell?: () => Promise<string>): Trial => ({
    name,
    expected,
    capSeconds: LONG_CAP_SECONDS,
    madeAt,
    prepare: () => async () => {
      ({ key } = await slipway.api('POST /tickets', { body: { project: 'runs', title: name, command } }));
      const { state, error } = await slipway.waitFor(key, undefined, LONG_CAP_SECONDS * 1000);
      return `${state} ${error?.message ?? ''} ${(await tell?.()) ?? ''}`;
    },
  });
  const diff = async (): Promise<string> => {
    const { patch, truncated } = await slipway.api('GET /tickets/:key/diff', { params: { key } });
    return `${Math.round(patch.length / MEBIBYTE)} MiB shown, ${truncated ? 'cut' : 'whole'}`;
  };
  const checkpoint = async (): Promise<string> =>
    (await slipway.transcript(key))
      .flatMap(({ event }) => (event.type === 'notice' && /checkpoint/i.test(event.text) ? event.text : []))
      .join(' ');
  const mebibytes = (bytes: number): number => bytes / MEBIBYTE;
  const lines = (size: number): string => `yes "$(printf '%0999d' 0)" | head -c ${Math.floor(size * MEBIBYTE)}`;
  const files = (count: number, content: string): string =>
    `for n in $(seq ${count}); do ${content} >file$n; done; echo Made`;
  const noise = (size: number): string => files(Math.ceil(size / 32), 'head -c 32M /dev/urandom');
  const commit = 'git -c core.compression=0 add . && git commit -qm Add && echo Committed';
  const [transcript, pack, kept] = [limits.transcriptBytesPerRun, limits.packBytes, limits.checkpointBytes].map(
    mebibytes,
  ) as [number, number, number];
  return [
    trial('Diff at the limit', files(8, lines(0.99)), /^in_review +8 MiB shown, whole/, diff),
    trial('Diff of 40 MiB', files(40, lines(0.99)), /^in_review +8 MiB shown, cut/, diff),
    ...withBaseline(
      trial('Checkpoint near the limit', `${noise(kept - 32)}; ${commit}; exit 1`, /Sent a checkpoint/, checkpoint),
      trial('Checkpoint past it', `${noise(kept + 32)}; ${commit}; exit 1`, /more than 256 MiB/, checkpoint),
    ),
    // The command is held back, so the time until its last output is how long Slipway takes to store it.
    trial('Transcript near the limit', lines(transcript * 0.9), /^needs_input/),
    trial('Transcript with no end', lines(transcript * 10), /^failed .*1024 MiB/),
    ...withBaseline(
      trial('Pack near the limit', `${noise(pack - 32)}; ${commit}`, /^in_review/),
      trial('Pack past it', `${noise(pack + 32)}; ${commit}`, /^failed .*(2 GiB|2048 MiB)/),
      trial('Pack past it, not committed', noise(pack + 32), /^failed .*(2 GiB|2048 MiB)/),
    ),
  ];
}

export async function run(report: Report): Promise<void> {
  const gitServer = await startGitServer();
  const slipway = await startSlipway({ slots: 1, env: { SLIPWAY_REQUESTS_PER_MINUTE: String(REQUESTS_PER_MINUTE) } });
  const addProject = async (name: string): Promise<ServedRepository> => {
    const repository = await gitServer.createRepository(name);
    // Unpacking 2 GiB would add minutes that are not Slipway's.
    await git(repository.bare, 'config', 'receive.unpackLimit', '1');
    await slipway.api('POST /projects', { body: { source: repository.cloneUrl, name, codeHost: 'git' } });
    return repository;
  };
  try {
    const [repository] = [await addProject(project), await addProject('runs')];
    const trials = [
      ...requestTrials(slipway),
      ...(await webhookTrials(slipway)),
      ...settingsTrials(slipway, repository),
      ...hookTrials(slipway),
      ...agentTrials(slipway),
    ];
    const wanted = new RegExp(process.env.BENCH_ONLY ?? '', 'i');
    await runTrials(
      report,
      slipway,
      trials.filter(({ name }) => wanted.test(name)),
    );
  } finally {
    await slipway.stop();
    await gitServer.close();
  }
}
