import { existsSync } from 'node:fs';
import path from 'node:path';
import { createRemote, git } from '@slipway/testkit/repositories';
import { createCli, startSlipway, type Cli } from '@slipway/testkit/slipway';
import { beforeAll, expect, test } from 'vitest';
import { changedFiles, createHolds, expectRefusal, watch } from './support.ts';

let cli: Cli;
let holds: Awaited<ReturnType<typeof createHolds>>;
let repository: Awaited<ReturnType<typeof createRemote>>;

beforeAll(async () => {
  [holds, repository] = await Promise.all([createHolds(), createRemote()]);
  cli = await createCli({ env: holds.env });
});

const run = (command: string, ...options: string[]) =>
  cli.cliWith({ cwd: repository.checkout, detached: true }, 'run', 'Change things', '--command', command, ...options);

async function runUntilHeld(name: string) {
  const running = run(`echo go >> ${name}.txt; hold ${name}`, '--json');
  const output = watch(running);
  await expect.poll(output).toContain(`holding ${name}`);
  return { running, output };
}

test('of two runs that share a home, the second takes over when the first ends', async () => {
  const first = await runUntilHeld('first');
  const second = await runUntilHeld('second');
  expect(first.output()).toContain('Starting it');
  expect(second.output()).not.toContain('Starting it');

  await holds.release('first');
  const firstTicket = JSON.parse((await first.running).stdout);
  await holds.release('second');
  const secondTicket = JSON.parse((await second.running).stdout);
  expect(second.output()).toContain('Starting it');
  expect(secondTicket.project).toBe(firstTicket.project);
  expect(await changedFiles(repository.remote, firstTicket.branch)).toEqual(['first.txt']);
  expect(await changedFiles(repository.remote, secondTicket.branch)).toEqual(['second.txt']);
  expect(existsSync(path.join(cli.home, 'client.json'))).toBe(false);
});

test('Ctrl-C says how the ticket goes on, and it does', async () => {
  const { running } = await runUntilHeld('interrupted');
  process.kill(-Number(running.pid), 'SIGINT');
  const { stdout, exitCode } = await running;
  const { error } = JSON.parse(stdout);
  expect({ exitCode, nextStep: error.nextStep }).toEqual({
    exitCode: 130,
    nextStep: expect.stringContaining('slipway up'),
  });

  await holds.release('interrupted');
  const slipway = await startSlipway({ home: cli.home, env: holds.env });
  try {
    const { branch } = await slipway.json('ticket', 'wait', String(/\w+-\d+/.exec(error.message)));
    expect(await git(repository.remote, 'show', `${branch}:interrupted.txt`)).toBe('go\ngo');

    // With Slipway up, run uses it and leaves it up.
    expect(await run('echo "It is in README.md"')).toMatchObject({
      exitCode: 0,
      stdout: expect.stringContaining('It is in README.md'),
    });
    expect(await run('exit 3')).toMatchObject({ exitCode: 1, stdout: expect.stringMatching(/failed.*3.*\n.+/s) });
    expectRefusal(await run('true', '--repo', cli.userHome, '--json'), /not a git repository/);
    expect(await slipway.json('ticket', 'list')).toHaveLength(5);
  } finally {
    await slipway.stop();
  }
});

test('serve starts a server with no runner, and prints one JSON value', async () => {
  const serving = cli.cli('serve', '--port', '0', '--json');
  await expect.poll(watch(serving)).toContain('"signInLink"');
  expect(await cli.json('runner', 'list')).toMatchObject([{ online: false }]);
  serving.kill('SIGTERM');
  const { stdout, exitCode } = await serving;
  expect({ exitCode, ...JSON.parse(stdout) }).toMatchObject({ exitCode: 0, url: expect.stringContaining('127.0.0.1') });
});
