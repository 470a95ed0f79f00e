import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { markedProcesses } from '@slipway/testkit/marked-processes';
import { createRemote, git, temporaryFolder } from '@slipway/testkit/repositories';
import { startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { toolCommand } from '../cli/support.ts';

let slipway: Slipway;
let projects = 0;
const bystander = markedProcesses();
/** A ticket whose agent waits for the file /tmp/go, all through these tests. */
let waiting: string;

async function addTicket(command: string, settings: object = {}): Promise<string> {
  const { checkout } = await createRemote({ '.slipway.yml': JSON.stringify(settings) });
  await git(checkout, 'config', 'user.name', 'Checkout Owner');
  await git(checkout, 'config', 'user.email', 'owner@example.com');
  const project = `project${++projects}`;
  await slipway.json('project', 'add', checkout, '--name', project);
  return (await slipway.api('POST /tickets', { body: { project, title: 'Try it', command } })).key;
}

beforeAll(async () => {
  slipway = await startSlipway({ slots: 6 });
  const data = path.join(await temporaryFolder(), 'data.csv');
  await writeFile(data, 'text');
  waiting = await addTicket(
    `cat ${data}; echo agent > /tmp/note; ${bystander.detach}; until [ -e /tmp/go ]; do sleep 0.2; done; git add -A; git commit -qm Work`,
  );
  await vi.waitUntil(() => bystander.pids().length > 0, { timeout: 60_000, interval: 100 });
});
afterAll(() => slipway.stop());

it.concurrent.for(['setup', 'prepare', 'services', 'agent', 'checks'] as const)(
  'ends the whole tree on a cancel during %s, and nothing else',
  async (phase, { expect }) => {
    const marked = markedProcesses();
    const hang = `${marked.detach}; ${marked.sleep}`;
    const settings = { setup: hang, prepare: hang, services: { db: { run: hang, ready: 'false' } }, checks: [hang] };
    const key = await (phase === 'agent' ? addTicket(hang) : addTicket('touch new', { [phase]: settings[phase] }));
    await expect.poll(marked.pids).toHaveLength(2);
    // A layer that is built ahead belongs to no run until one waits for it.
    await slipway.waitFor(key, ({ state }) => state === 'running');
    await slipway.json('ticket', 'cancel', key);
    await expect.poll(marked.pids).toEqual([]);
    expect((await slipway.waitFor(key)).state).toBe('cancelled');
    expect(bystander.pids()).toHaveLength(1);
  },
);

it("keeps git's configuration read-only after every tool call", async () => {
  const calls = ['open_worktree', 'sync_worktree', 'push_branch', 'remove_worktree'].map(
    (tool) => `${toolCommand(tool)} > /tmp/reply
      grep -q content /tmp/reply
      if grep -q 'isError":true' /tmp/reply; then cat /tmp/reply; exit 1; fi
      for part in .git ../git/config ../git/hooks ../git/commondir; do test ! -w $part; done
      test -w ../git/HEAD`,
  );
  const key = await addTicket(['set -e; touch new; git add new; git commit -qm Work', ...calls].join('\n'));
  expect(await slipway.waitFor(key)).toMatchObject({ state: 'in_review', error: null });
});

it('shows a denied path with the setting that allows it', async () => {
  await expect
    .poll(async () => JSON.stringify(await slipway.transcript(waiting)))
    .toMatch(/does not show \S+data\.csv.*`mounts` in runner\.yml/);
});

it("runs a command in the ticket's sandbox during its run", async () => {
  const shell = (input: string, command: string) =>
    slipway.cliWith({ input }, 'worktree', 'shell', waiting, '--', command);
  expect(await shell('typed', 'cat /tmp/note -; exit 7')).toMatchObject({ stdout: 'agent\ntyped', exitCode: 7 });
  expect(await shell('x'.repeat(4_000_000), 'sleep 0.2; wc -c')).toMatchObject({ stdout: '4000000', exitCode: 0 });
  const unknown = await slipway.cli('worktree', 'shell', 'NONE-9');
  expect(unknown).toMatchObject({ exitCode: 1, stderr: expect.stringContaining('has no worktree') });
});

it('gives a real terminal, with Ctrl-C, resizing and an exit code', async () => {
  const socket = path.join(await temporaryFolder(), 'tmux');
  const tmux = async (...args: string[]) => (await slipway.exec('tmux', ['-S', socket, ...args])).stdout;
  const type = (line: string) => tmux('send-keys', line, 'Enter');
  const screen = () => tmux('capture-pane', '-p');
  const command = `${process.execPath} ${slipway.bin} worktree shell ${waiting}; echo "ended with $?"; sleep 60`;
  await tmux('new-session', '-d', '-x', '100', '-y', '30', command);
  onTestFinished(async () => {
    await tmux('kill-session');
  });
  await expect.poll(screen).toContain(`${waiting} /slipway/tree $`);

  const marked = markedProcesses();
  await type(`stty size; ${marked.sleep}`);
  await expect.poll(marked.pids).toHaveLength(1);
  await expect.poll(screen).toContain('30 100');
  await tmux('send-keys', 'C-c');
  await expect.poll(marked.pids).toEqual([]);

  await tmux('resize-window', '-x', '120', '-y', '40');
  await type('until [ "$(stty size)" = "40 120" ]; do sleep 0.1; done; exit 3');
  await expect.poll(screen).toContain('ended with 3');
});

it("checks out the handed-off work, committed in its owner's name", async () => {
  await slipway.cli('worktree', 'shell', waiting, '--', 'echo by hand > edited; touch /tmp/go');
  const { state, head } = await slipway.waitFor(waiting);
  expect([state, bystander.pids()]).toEqual(['in_review', []]);
  const folder = path.join(await temporaryFolder(), 'work');
  await slipway.json('ticket', 'checkout', waiting, folder);
  expect(await git(folder, 'log', '-1', '--format=%H %an <%ae>')).toBe(`${head} Checkout Owner <owner@example.com>`);
  expect(await readFile(path.join(folder, 'edited'), 'utf8')).toBe('by hand\n');
  expect((await slipway.cli('worktree', 'shell', waiting, '--', 'cat edited; ls -A /tmp/go')).stdout).toMatch(
    /^by hand\n.*No such file/,
  );
});

it("has doctor name this machine's limits, its layer method and what to use for Docker", async () => {
  const { stdout } = await slipway.cli('doctor');
  for (const line of [
    /limits .*(cgroup v|Only time)/,
    /layers .*(reflink|overlay|copy)/,
    /Docker is not available[^]*`services`/,
  ]) {
    expect(stdout).toMatch(line);
  }
});

it('has doctor show what is stopped, beside a git worktree', async () => {
  const { stdout, exitCode } = await slipway.cli('doctor', '--isolation');
  expect([exitCode, stdout.match(/harm done +stopped/g)?.length]).toEqual([0, 10]);
});
