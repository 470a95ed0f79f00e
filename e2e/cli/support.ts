import { chmod, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import type { Project } from '@slipway/contract/api/projects';
import type { Ticket } from '@slipway/contract/api/tickets';
import type { Problem } from '@slipway/contract/errors';
import { shellQuote } from '@slipway/system/shell';
import type { GitHubFake } from '@slipway/testkit/github-fake';
import { createRemote, git, temporaryFolder, type Files } from '@slipway/testkit/repositories';
import { SYSTEM_PATH, type Cli, type Slipway } from '@slipway/testkit/slipway';
import { expect } from 'vitest';

export const GITHUB_TOKEN = 'token-for-the-github-fake';

/** A project on a plain remote. */
export async function addProject(slipway: Slipway, files?: Files) {
  const repository = await createRemote(files);
  const { name } = await slipway.api('POST /projects', { body: { source: repository.checkout } });
  return { ...repository, name };
}

export async function addGitHubProject(cli: Cli, github: GitHubFake, name: string, files?: Files) {
  const repository = await github.createRepository(`acme/${name}`, files);
  const args = ['project', 'add', repository.cloneUrl, '--api-url', github.apiUrl, '--token-stdin', '--json'];
  const { stdout } = await cli.cliWith({ input: `${GITHUB_TOKEN}\n` }, ...args);
  expect(JSON.parse(stdout) as Project).toMatchObject({ name, codeHost: 'github' });
  return { ...repository, name };
}

/** Files a ticket whose agent is a shell command, and waits for it. */
export const runCommand = (cli: Cli, project: string, command: string, ...options: string[]): Promise<Ticket> =>
  cli.json('ticket', 'add', 'Change things', '--project', project, '--command', command, '--wait', ...options);

/** A shell command with which a command agent calls one of Slipway's tools, and prints the reply. */
export function toolCommand(name: string, input: object = {}): string {
  const call = JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params: { name, arguments: input } });
  const headers = '-H content-type:application/json -H accept:application/json,text/event-stream';
  return `curl -fsS "$SLIPWAY_MCP_URL" ${headers} -d ${shellQuote(call)}`;
}

export const lines = (text: string): string[] => text.split('\n').filter(Boolean);

export const branchesOf = async (remote: string): Promise<string[]> =>
  lines(await git(remote, 'for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads'));

export const changedFiles = async (remote: string, branch: string): Promise<string[]> =>
  lines(await git(remote, 'diff', '--name-only', `main...${branch}`));

export async function agentOutput(slipway: Slipway, key: string): Promise<string[]> {
  const transcript = await slipway.transcript(key);
  return transcript.flatMap(({ event }) => (event.type === 'output' && event.source === 'agent' ? [event.text] : []));
}

export function expectProblem(problem: Problem | null | undefined, cause: RegExp): void {
  expect(problem?.message).toMatch(cause);
  expect(problem?.code).not.toBe('unexpected');
  expect(problem?.nextStep).toMatch(/\w+ \w+/);
}

/** For a command that ran with `--json`. */
export function expectRefusal({ stdout, exitCode }: { stdout: string; exitCode?: number }, cause: RegExp): void {
  expectProblem((JSON.parse(stdout) as { error?: Problem }).error, cause);
  expect(exitCode).toBeGreaterThan(0);
}

/** A zombie has ended, though nothing may have collected it yet. */
export async function isRunning(pid: number): Promise<boolean> {
  return /\) [^Z]/.test(await readFile(`/proc/${pid}/stat`, 'utf8').catch(() => ''));
}

/**
 * A folder for the runner's PATH, and so for every sandbox's. Its program `hold NAME` prints `holding NAME` and waits
 * until the test has called `release(NAME)`.
 */
export async function createHolds() {
  const folder = await temporaryFolder();
  await chmod(folder, 0o755);
  const addProgram = (name: string, script: string) =>
    writeFile(path.join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  const released = path.join(folder, 'released');
  await writeFile(released, '');
  // Many hold at once, so the loop starts no process: it pauses by reading from one that says nothing.
  const hold = `#!/bin/bash
    echo "holding $1"
    coproc read -r
    until names=$(<'${released}') || exit; [[ $names == *"<$1>"* ]]; do
      read -rt 0.1 -u "$COPROC" || (($? > 128)) || exit
    done
    exit 0`;
  await writeFile(path.join(folder, 'hold'), hold, { mode: 0o755 });
  return {
    folder,
    addProgram,
    env: { PATH: `${folder}:${SYSTEM_PATH}` },
    release: (name: string) => writeFile(released, `<${name}>`, { flag: 'a' }),
  };
}

/** Collects what a running command prints. */
export function watch(subprocess: ReturnType<Cli['cli']>): () => string {
  let output = '';
  for (const stream of [subprocess.stdout, subprocess.stderr]) {
    stream.on('data', (chunk: Buffer) => (output += chunk.toString()));
  }
  return () => output;
}
