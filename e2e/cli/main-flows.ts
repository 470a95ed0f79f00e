import { chmod } from 'node:fs/promises';
import path from 'node:path';
import type { Ticket } from '@slipway/contract/api/tickets';
import { startGitHubFake } from '@slipway/testkit/github-fake';
import { git } from '@slipway/testkit/repositories';
import { createCli, startSlipway, SYSTEM_PATH, type CliOptions } from '@slipway/testkit/slipway';
import { expect } from 'vitest';
import { addGitHubProject, changedFiles, createHolds, GITHUB_TOKEN, lines } from './support.ts';

/** `slipway run` formats a clone of this repository, with no Slipway up. `source` is a checkout with oxfmt installed. */
export async function expectFormatterRun(source: string, options: CliOptions): Promise<void> {
  await chmod(source, 0o755);
  const cli = await createCli({ ...options, env: { PATH: `${source}/node_modules/.bin:${SYSTEM_PATH}` } });
  const cwd = path.join(cli.userHome, 'clone');
  const inClone = async (script: string): Promise<string> => {
    const { stdout, stderr, exitCode } = await cli.exec('sh', ['-ec', script], { cwd });
    expect(exitCode, stderr).toBe(0);
    return stdout;
  };
  // A bundle, because git refuses to clone from another user's folder.
  await git(source, 'bundle', 'create', '.git/all.bundle', 'HEAD', 'main');
  await cli.exec('git', ['clone', '--bare', path.join(source, '.git/all.bundle'), 'remote.git']);
  await cli.exec('git', ['clone', 'remote.git', cwd]);
  await inClone(`echo 'setup: false' > .slipway.yml; git add .slipway.yml
    git -c user.name=Test -c user.email=test@example.com commit -m 'Install nothing'; git push`);

  const command = `echo '{ "printWidth": 80 }' > /tmp/narrow.json && oxfmt -c /tmp/narrow.json packages/contract/src`;
  const { stdout, stderr, exitCode } = await cli.cliWith({ cwd }, 'run', 'Wrap at 80 columns', '--command', command);
  expect(exitCode, stdout + stderr).toBe(0);
  expect(stderr).toMatch(/== agent\n.*Finished in/s);
  const branch = /Pushed the branch (\S+-wrap-at-80-columns)$/.exec(stdout)?.[1];
  const changed = lines(await inClone(`git fetch -q; git diff --name-only main origin/${branch}`));
  expect(changed).toContain('packages/contract/src/errors.ts');
  expect(changed.filter((file) => !file.startsWith('packages/contract/src/'))).toEqual([]);
  expect(await inClone('git status --porcelain')).toBe('');
}

/** Ten tickets at once on four slots give ten pull requests, each with only its own change. */
export async function expectTenTickets(options: CliOptions): Promise<void> {
  const holds = await createHolds();
  const github = await startGitHubFake({ token: GITHUB_TOKEN });
  const slipway = await startSlipway({ ...options, slots: 4, env: holds.env });
  try {
    const { name, bare } = await addGitHubProject(slipway, github, 'busy');
    const filing = Array.from({ length: 10 }, (_, number) => {
      const command = `echo ${number} >> README.md; touch file-${number}; hold all`;
      return slipway.json('ticket', 'add', 'Same title', '--project', name, '--command', command);
    });
    const filed = await Promise.all(filing);
    const inState = (state: string) => slipway.json<Ticket[]>('ticket', 'list', '--state', state);
    await expect
      .poll(async () => (await inState('running')).map(({ run }) => run?.phase))
      .toEqual(Array(4).fill('agent'));
    expect((await inState('queued')).map(({ waiting }) => waiting?.message)).toEqual(
      Array(6).fill(expect.stringMatching(/slot/i)),
    );

    await holds.release('all');
    for (const [number, { key }] of filed.entries()) {
      const { branch, state, error } = await slipway.json('ticket', 'wait', key);
      expect({ state, error }).toEqual({ state: 'in_review', error: null });
      expect(await changedFiles(bare, branch)).toEqual(['README.md', `file-${number}`]);
      expect(await git(bare, 'show', `${branch}:README.md`)).toBe(`# Example\n${number}`);
    }
    expect(github.pullRequests.map(({ draft }) => draft)).toEqual(Array(10).fill(true));
  } finally {
    await slipway.stop();
    await github.close();
  }
}
