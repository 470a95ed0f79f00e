import { existsSync } from 'node:fs';
import { readFile, stat, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { commitFiles, createRemote, git, temporaryFolder } from '@slipway/testkit/repositories';
import { createCli, startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  addProject,
  agentOutput,
  branchesOf,
  changedFiles,
  createHolds,
  expectProblem,
  expectRefusal,
  runCommand,
  watch,
} from './support.ts';

let slipway: Slipway;
let holds: Awaited<ReturnType<typeof createHolds>>;
let project: Awaited<ReturnType<typeof addProject>>;

beforeAll(async () => {
  holds = await createHolds();
  slipway = await startSlipway({ env: holds.env });
  project = await addProject(slipway);
});
afterAll(() => slipway?.stop());

const file = (command: string, ...options: string[]) =>
  slipway.json('ticket', 'add', 'Change things', '--project', project.name, '--command', command, ...options);

describe('up', () => {
  test('says that it is ready, and keeps its token private', async () => {
    expect(slipway.output()).toContain(`Slipway is ready at ${slipway.url}\n`);
    expect(slipway.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
    expect(slipway.output()).not.toContain(slipway.token);
    expect((await stat(path.join(slipway.home, 'client.json'))).mode & 0o777).toBe(0o600);
    expect(await (await fetch(slipway.url)).text()).toContain('<html');
    expect(await slipway.json('runner', 'list')).toMatchObject([{ online: true, slots: [{}, {}, {}, {}] }]);
  });

  test('a second one on the same home says where the first is', async () => {
    expectRefusal(await slipway.cli('up', '--port', '0', '--json'), new RegExp(slipway.url));
    expect((await slipway.cli('project', 'list')).stdout).toContain(project.name);
  });

  test('a port in use is named, and no client file is left', async () => {
    const other = await createCli();
    const { port } = new URL(slipway.url);
    expectRefusal(await other.cli('up', '--port', port, '--json'), new RegExp(`Port ${port}.*in use`));
    expect(existsSync(path.join(other.home, 'client.json'))).toBe(false);
  });

  test('sign-in prints a new link that signs in', async () => {
    const { stdout: link } = await slipway.cli('sign-in');
    expect(link).not.toBe(slipway.signInLink);
    expect(await slipway.api('POST /session', { body: { code: new URL(link).hash.slice(1) } })).toHaveProperty('user');
  });
});

describe('any command', () => {
  test('says how to start Slipway when it is not up, and can use another by its address', async () => {
    const other = await createCli();
    expect(await other.cli('ticket', 'list')).toMatchObject({
      exitCode: 1,
      stdout: '',
      stderr: expect.stringContaining('`slipway up`'),
    });
    const list = (token: string) =>
      other.cliWith({ env: { SLIPWAY_URL: slipway.url, SLIPWAY_TOKEN: token } }, 'project', 'list', '--json');
    expect(JSON.parse((await list(slipway.token)).stdout)).toContainEqual(
      expect.objectContaining({ name: project.name }),
    );
    expectRefusal(await list('wrong'), /token|sign/i);
  });

  test('takes --json anywhere, for usage errors too', async () => {
    for (const args of ['--json project list', 'project --json list', 'project list --json']) {
      expect(JSON.parse((await slipway.cli(...args.split(' '))).stdout)).toBeInstanceOf(Array);
    }
    expectRefusal(await slipway.cli('ticket', 'add', 'No project', '--json'), /--project/);
    expectRefusal(await slipway.cli('ticket', '--json'), /command/);
    expectRefusal(await slipway.cli('ticket', 'wait', 'NONE-1', '--json'), /NONE-1/);
    expectRefusal(await slipway.cli('project', 'add', '.', '--code-host', 'svn', '--json'), /gitlab, gitea/);
  });
});

describe('projects', () => {
  test('a relative path stands for its origin, and settings say where they come from', async () => {
    const { remote, checkout } = await createRemote({ '.slipway.yml': 'checks: make test\n' });
    const added = await slipway.cliWith({ cwd: checkout }, 'project', 'add', '.', '--name', 'shop', '--json');
    expect(JSON.parse(added.stdout)).toMatchObject({ name: 'shop', remote, target: 'main' });

    const set = (input: string) => slipway.cliWith({ input }, 'project', 'set', 'shop', '--settings', '-', '--json');
    expectRefusal(await set('retention: 1d\nlimits:\n  minutes: soon\n'), /line 3/);
    await set('limits: { minutes: 5 }\n');
    const { stdout } = await slipway.cli('project', 'settings', 'shop');
    expect(stdout).toMatch(/^checks +repository +\["make test"\]$/m);
    expect(stdout).toMatch(/^limits\.minutes +project +5$/m);
    expect(stdout).toMatch(/^retention +default/m);
  });

  test('a secret reaches the run, and not its transcript', async () => {
    const { name } = await addProject(slipway);
    await slipway.cliWith({ input: 'open-sesame\n' }, 'project', 'secret', 'set', name, 'DOOR', '--for', 'run');
    const { key } = await runCommand(slipway, name, 'echo "length ${#DOOR}: $DOOR"');
    const { stdout } = await slipway.cli('ticket', 'logs', key);
    expect(stdout).toContain('length 11');
    expect(stdout).not.toContain('open-sesame');
    expect(await slipway.json('project', 'secret', 'remove', name, 'DOOR')).toMatchObject({ secrets: [] });
  });
});

describe('tickets', () => {
  test('the list goes past the last page', async () => {
    const { name } = await addProject(slipway);
    const ideas = Array.from({ length: 1005 }, (_, number) => `Idea ${number}`);
    await slipway.api('POST /imports', { body: { project: name, text: ['Title', ...ideas].join('\n') } });
    const tickets = await slipway.json<{ key: string }[]>('ticket', 'list', '--project', name, '--state', 'backlog');
    expect(new Set(tickets.map(({ key }) => key)).size).toBe(1005);
    expect(await slipway.json('ticket', 'list', '--limit', '3')).toHaveLength(3);
  });

  test('one from the backlog runs when started, and its diff applies', async () => {
    const { key, state } = await file(`printf 'one\\r\\ntwo\\r\\n' > dos.txt`, '--backlog');
    expect(state).toBe('backlog');
    const { stdout, exitCode } = await slipway.cli('ticket', 'start', key, '--wait');
    expect({ stdout, exitCode }).toEqual({
      stdout: expect.stringContaining(`slipway/${key}-change-things`),
      exitCode: 0,
    });

    const folder = await temporaryFolder();
    await slipway.exec('sh', ['-c', `node "$0" ticket diff ${key} | git apply`, slipway.bin], { cwd: folder });
    expect(await readFile(path.join(folder, 'dos.txt'), 'utf8')).toBe('one\r\ntwo\r\n');
  });

  test('a run that changes nothing gives its answer, and a reply starts another in the same worktree', async () => {
    const command = `if grep -q 'Use blue'; then cp ~/asked colour.txt; else echo blue > ~/asked; echo 'Which colour?'; fi`;
    const asked = await runCommand(slipway, project.name, command);
    expect(asked).toMatchObject({ state: 'needs_input', head: null, answer: expect.stringContaining('Which colour?') });
    expect(await branchesOf(project.remote)).not.toContain(asked.branch);
    expect((await slipway.cli('ticket', 'show', asked.key)).stdout).toContain('Which colour?');

    const { state, branch } = await slipway.json('ticket', 'reply', asked.key, 'Use blue', '--wait');
    expect(state).toBe('in_review');
    expect(await git(project.remote, 'show', `${branch}:colour.txt`)).toBe('blue');
  });

  test('cancel ends the agent and keeps its files, and retry goes on with them', async () => {
    const { key } = await file('echo go >> runs.txt; hold cancel');
    const following = slipway.cli('ticket', 'logs', key.toLowerCase(), '--follow');
    await expect.poll(watch(following)).toContain('holding cancel');
    expect(await slipway.json('ticket', 'cancel', key)).toMatchObject({ state: 'cancelled' });
    expect(await following).toMatchObject({ exitCode: 0 });
    await slipway.waitFor(key, ({ run }) => run?.state === 'ended');

    await holds.release('cancel');
    const several = await slipway.cli('ticket', 'retry', 'NONE-1', key, '--wait', '--json');
    const [refused, { branch }] = JSON.parse(several.stdout);
    expect([several.exitCode, refused]).toMatchObject([1, { key: 'NONE-1', error: { code: 'unknown-ticket' } }]);
    expect(await git(project.remote, 'show', `${branch}:runs.txt`)).toBe('go\ngo');
  });

  test('waiting for one that fails exits with 1', async () => {
    const { key } = await file('echo "no luck" >&2; exit 7');
    const { stdout, exitCode } = await slipway.cli('ticket', 'wait', key, '--json');
    expect(exitCode).toBe(1);
    expectProblem(JSON.parse(stdout).error, /7/);
    expect(await agentOutput(slipway, key)).toEqual(['no luck']);
  });

  test('work that needs approval can be checked out before it is pushed', async () => {
    const { key, branch, state } = await runCommand(slipway, project.name, 'echo pipeline > Jenkinsfile');
    expect(state).toBe('needs_input');
    expect(await branchesOf(project.remote)).not.toContain(branch);
    await slipway.cli('ticket', 'checkout', key, 'held');
    expect(await readFile(path.join(slipway.userHome, 'held/Jenkinsfile'), 'utf8')).toBe('pipeline\n');
    expectRefusal(await slipway.cli('ticket', 'checkout', key, 'held', '--json'), /not empty/);

    expect((await slipway.cli('ticket', 'approve', key, '--wait')).stderr).toContain('Jenkinsfile');
    expect(await changedFiles(project.remote, branch)).toEqual(['Jenkinsfile']);
  });

  test("changes in a checkout return by pushing, and are in the ticket's next run", async () => {
    const { key, branch } = await runCommand(slipway, project.name, 'cat by-hand.txt >> seen.txt; touch seen.txt');
    const checkout = await slipway.json<{ path: string }>('ticket', 'checkout', key);
    await commitFiles(checkout.path, { 'by-hand.txt': 'from a person\n' }, 'Help out');
    await git(checkout.path, 'push');
    await slipway.json('ticket', 'reply', key, 'Look again', '--wait');
    expect(await git(project.remote, 'show', `${branch}:seen.txt`)).toBe('from a person');
  });

  test("--base local starts from the checkout's commits, and leaves its files alone", async () => {
    const { name, checkout, remote } = await addProject(slipway);
    await commitFiles(checkout, { 'unpushed.txt': 'mine\n' }, 'Start something');
    await writeFile(path.join(checkout, 'scratch.txt'), 'notes\n');
    const { branch } = await runCommand(slipway, name, 'cp unpushed.txt copy.txt', '--base', 'local');
    expect(await changedFiles(remote, branch)).toEqual(['copy.txt', 'unpushed.txt']);
    expect(await git(checkout, 'status', '--porcelain')).toBe('?? scratch.txt');
  });

  test("worktree shell runs a command in the ticket's sandbox", async () => {
    const { key } = await runCommand(slipway, project.name, 'echo inside > "a note.txt"');
    expect(await slipway.cli('worktree', 'shell', key, '--', 'cat', 'a note.txt')).toMatchObject({
      exitCode: 0,
      stdout: 'inside',
    });
    expect(await slipway.cli('worktree', 'shell', key, '--json', '--', 'pwd; exit 5')).toMatchObject({
      exitCode: 5,
      stdout: '{"exitCode":5}',
      stderr: '/slipway/tree',
    });
  });

  test('on a plain remote, a merge is detected and a ticket can be declined', async () => {
    const { name, checkout } = await addProject(slipway);
    const wanted = await runCommand(slipway, name, 'touch wanted');
    const unwanted = await runCommand(slipway, name, 'touch unwanted');
    await git(checkout, 'pull', '--squash', 'origin', wanted.branch);
    await git(checkout, 'commit', '--message', 'Take it');
    await git(checkout, 'push');
    await slipway.waitFor(wanted.key, ({ state }) => state === 'merged');
    expect(await slipway.json('ticket', 'show', unwanted.key)).toMatchObject({ state: 'in_review' });
    expect(await slipway.json('ticket', 'decline', unwanted.key)).toMatchObject({ state: 'declined' });
  });
});
