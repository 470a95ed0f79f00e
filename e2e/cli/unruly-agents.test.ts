import { createHash } from 'node:crypto';
import type { TranscriptEntry } from '@slipway/contract/api/tickets';
import { git } from '@slipway/testkit/repositories';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  addProject,
  agentOutput,
  branchesOf,
  changedFiles,
  expectProblem,
  expectRefusal,
  lines,
  runCommand,
} from './support.ts';

let slipway: Slipway;
let project: Awaited<ReturnType<typeof addProject>>;

beforeAll(async () => {
  slipway = await startSlipway();
  project = await addProject(slipway);
});
afterAll(() => slipway?.stop());

test('on a lone runner, an agent that is not installed fails its ticket and says how to get it', async () => {
  const { state, error } = await slipway.json('ticket', 'add', 'Use Claude Code', '--project', project.name, '--wait');
  expect(state).toBe('failed');
  expectProblem(error, /Claude Code is not installed/);
});

describe('text', () => {
  test('any title gives a readable branch of its own that the remote takes', async () => {
    const titles = [
      ['Исправить вход', /ispravit-vkhod$/],
      ['修复登录', /xiufudenglu$/],
      ['إصلاح الدخول', /-[a-z]{3,}/],
      ['🚀', /rocket$/],
      ['../..@{-1}~^:?*[\\ x.lock', /x-lock$/],
      ['--force $(touch pwned)', /force-touch-pwned$/],
      ['...', /\d$/],
      ['...', /\d$/],
      ['word '.repeat(190), /^.{30,80}$/],
    ] as const;
    const options = ['--project', project.name, '--command', 'touch made', '--wait', '--'];
    const tickets = await Promise.all(titles.map(([title]) => slipway.json('ticket', 'add', ...options, title)));
    expect(tickets.map(({ branch }) => branch)).toEqual(titles.map(([, name]) => expect.stringMatching(name)));
    expect(new Set(tickets.map(({ branch }) => branch)).size).toBe(titles.length);
    for (const { branch } of tickets) expect(await changedFiles(project.remote, branch)).toEqual(['made']);
  });

  test('a 5 MB prompt reaches the agent whole, and troubles none that ignores it', async () => {
    const body = Array.from({ length: 250_000 }, (_, number) => `row ${number} ünï 日本\n`).join('');
    expect(Buffer.byteLength(body)).toBeGreaterThan(5_000_000);
    const run = async (command: string) => {
      const options = ['--project', project.name, '--body-file', '-', '--command', command, '--wait', '--json'];
      return JSON.parse((await slipway.cliWith({ input: body }, 'ticket', 'add', 'Read it all', ...options)).stdout);
    };
    const { branch } = await run(`grep -a '^row ' | sha256sum > sum.txt`);
    expect(await git(project.remote, 'show', `${branch}:sum.txt`)).toContain(
      createHash('sha256').update(body).digest('hex'),
    );
    expect((await run('touch unread')).state).toBe('in_review');
  });

  test('a prompt past the limit is refused', async () => {
    const args = ['ticket', 'add', 'Too much', '--project', project.name, '--body-file', '-', '--json'];
    expectRefusal(await slipway.cliWith({ input: 'x'.repeat(33 * 2 ** 20) }, ...args), /32 MiB/);
  });

  test('any bytes are survived, and only colours reach the terminal', async () => {
    const everyByte = 'process.stdout.write(Buffer.from(Array.from({ length: 4096 }, (_, i) => (i * 7) % 256)))';
    const command = String.raw`node -e '${everyByte}'; echo
      printf '\033]0;title\007\033[2J\302\233plain \033[31mred\n'
      head -c 300000 /dev/zero | tr '\0' Q; touch made; printf '\nno line ending \342\202'`;
    const { key, state } = await runCommand(slipway, project.name, command);
    expect(state).toBe('in_review');
    const output = await agentOutput(slipway, key);
    expect(output.filter((line) => /^Q+$/.test(line)).join('')).toHaveLength(300_000);
    expect(output.at(-1)).toMatch(/^no line ending/);

    const { stdout } = await slipway.cli('ticket', 'logs', key);
    expect(stdout).toContain('\nplain \x1b[31mred\x1b[0m\n');
    // oxlint-disable-next-line no-control-regex -- colours start with one
    expect(stdout.replace(/\x1b\[[\d;]*m/g, '')).not.toMatch(/[^\P{Cc}\n\t]/u);
  });

  test('of 100,000 lines none is dropped, live or later, and a closed pipe is no error', async () => {
    const expected = Array.from({ length: 100_000 }, (_, index) => `line ${index + 1}`).join();
    const command = `seq -f 'line %.0f' 100000; touch made`;
    const { key } = await slipway.json('ticket', 'add', 'Talk', '--project', project.name, '--command', command);
    const followed = await slipway.cli('ticket', 'logs', key, '--follow');
    expect(
      lines(followed.stdout)
        .filter((line) => line.startsWith('line '))
        .join() === expected,
    ).toBe(true);

    const stored = await slipway.json<TranscriptEntry[]>('ticket', 'logs', key);
    expect(stored.flatMap(({ event }) => (event.type === 'output' ? [event.text] : [])).join() === expected).toBe(true);

    const piped = await slipway.exec('bash', [
      '-o',
      'pipefail',
      '-c',
      `node "$0" ticket logs ${key} | head -1`,
      slipway.bin,
    ]);
    expect(piped).toMatchObject({ exitCode: 0, stderr: '' });
  });
});

describe('an agent that does not end', () => {
  test('is ended when it hangs, and its files are kept', async () => {
    const { name, remote, push } = await addProject(slipway, { '.slipway.yml': 'limits: { idleMinutes: 0.03 }\n' });
    const hung = await runCommand(slipway, name, `[ -e begun ] && exit; touch begun; trap '' TERM INT; sleep 600`);
    expect(hung.state).toBe('failed');
    expectProblem(hung.error, /without output/);
    await push({ '.slipway.yml': null });
    const { branch } = await slipway.json('ticket', 'retry', hung.key, '--wait');
    expect(await changedFiles(remote, branch)).toEqual(['begun']);
  });

  test('is ended at the time limit, however much it talks', async () => {
    const { name } = await addProject(slipway, { '.slipway.yml': 'limits: { minutes: 0.05 }\n' });
    const { error } = await runCommand(slipway, name, 'while :; do echo busy; sleep 0.1; done');
    expectProblem(error, /limit|minutes/i);
  });

  test('does not hold the run up with a process that it left behind', async () => {
    const ticket = await runCommand(slipway, project.name, 'touch made; setsid sleep 600 & echo done');
    expect(ticket.state).toBe('in_review');
  });

  test('is named when it is missing', async () => {
    expectProblem((await runCommand(slipway, project.name, 'no-such-agent --go')).error, /no-such-agent|not found/);
  });
});

describe('whatever the agent does to its branches', () => {
  const COMMIT = 'echo work > work.txt && git add . && git commit -qm Work';

  test.each([
    ['switches to another', `git switch -qc other && ${COMMIT}`],
    ['works on the target', `git switch -qC main && ${COMMIT}`],
    ['works on another and switches back', `git switch -qc other && ${COMMIT} && git switch -q -`],
    ['renames its own', `git branch -m renamed; git show-ref -q renamed && ${COMMIT}`],
    ['deletes its own', `own=$(git branch --show-current) && ${COMMIT} && git switch -qc other && git branch -D $own`],
    ['detaches HEAD', `git switch -q --detach && ${COMMIT}`],
    ['leaves changes on a detached HEAD', 'git switch -q --detach && echo work > work.txt'],
    [
      'sets the upstream to the target and pushes',
      `${COMMIT}; git branch -u origin/main; git push origin HEAD:main; true`,
    ],
  ])("its work reaches the ticket's branch and no other: it %s", async (_, command) => {
    const before = await branchesOf(project.remote);
    const main = await git(project.remote, 'rev-parse', 'main');
    const { state, error, branch } = await runCommand(slipway, project.name, command);
    expect({ state, error }).toEqual({ state: 'in_review', error: null });
    expect(await changedFiles(project.remote, branch)).toEqual(['work.txt']);
    expect(await branchesOf(project.remote)).toEqual([...before, branch].sort());
    expect(await git(project.remote, 'rev-parse', 'main')).toBe(main);
  });

  test.each([
    ['shares no history', `git switch -q --orphan alone && ${COMMIT}`, /history|merge/],
    [
      'is spread over branches',
      `for b in a b; do git switch -qc $b; touch $b; git add .; git commit -qm $b; git switch -q -; done`,
      /a b/,
    ],
  ])('or the ticket says why not: its work %s', async (_, command, cause) => {
    const before = await branchesOf(project.remote);
    expectProblem((await runCommand(slipway, project.name, command)).error, cause);
    expect(await branchesOf(project.remote)).toEqual(before);
  });
});
