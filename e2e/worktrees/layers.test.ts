import { mkdir, readFile, symlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { commitFiles, createRemote, git, type TestRemote } from '@slipway/testkit/repositories';
import { homeWith, startSlipway, type Slipway } from '@slipway/testkit/slipway';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { addProject, again, inTwoRuns, logOf, succeeded } from './projects.ts';

let slipway: Slipway;
let owned: TestRemote;

const withSettings = (settings: object, files = {}) =>
  createRemote({ '.slipway.yml': JSON.stringify(settings), '.gitignore': 'out/\n', ...files });
const GENERATE = 'mkdir -p out && cat schema/* > out/generated && cat /proc/sys/kernel/random/uuid > out/build';

beforeAll(async () => {
  owned = await createRemote({ '.gitignore': '.env\n', '.worktreeinclude': '.env\n' });
  slipway = await startSlipway({
    slots: 10,
    home: await homeWith({ spares: 1, checkouts: { owned: owned.checkout } }),
  });
});
afterAll(() => slipway.stop());

describe('layers', () => {
  it('builds once for ten tickets, and again in the background when what setup read changes', async () => {
    const { remote, push } = await createRemote();
    const project = await addProject(slipway, remote);
    await push({ '.slipway.yml': `setup: ${GENERATE}`, '.gitignore': 'out/\n', 'schema/a': 'one\n' });
    const tickets = await Promise.all(Array.from({ length: 10 }, () => project.succeed('cat out/build')));
    expect(new Set(tickets.map(({ answer }) => answer)).size).toBe(1);
    expect(await project.list('layers')).toHaveLength(1);

    await push({ 'README.md': 'Another text\n', 'src/new.js': '' });
    expect((await project.succeed('cat out/build')).answer).toBe(tickets[0]?.answer);

    await push({ 'schema/b': 'two\n' });
    // A change of settings makes the runner look at once, instead of within a minute.
    await project.configure({ retention: '1d' });
    await expect.poll(() => project.list('layers')).toHaveLength(2);
    const later = await project.succeed('cat out/generated');
    expect(later).toMatchObject({ answer: 'one\ntwo', run: { start: { layer: 'hit' } } });
  });

  it('starts from a spare, at the target as it was when the ticket was filed', async () => {
    const { remote, push } = await withSettings({ setup: GENERATE }, { 'schema/a': '' });
    const project = await addProject(slipway, remote);
    // The first tickets may come before the spare. A poll would also try again after a wrong answer.
    for (let worktree; worktree !== 'spare';) {
      const commit = await push({ 'README.md': `${Math.random()}` });
      const ticket = await project.succeed('test -e out/build; git status --porcelain; git rev-parse HEAD');
      expect(ticket.answer).toBe(commit);
      worktree = ticket.run?.start?.worktree;
      // Spares are made between starts.
      if (worktree !== 'spare') await sleep(500);
    }
  });

  it('runs setup again inside a worktree whose inputs differ, for it alone, and prepares every worktree', async () => {
    const settings = { setup: GENERATE, prepare: 'cp version out/prepared', branch: 'work/{key}' };
    const { remote, checkout } = await withSettings(settings, { 'schema/a': 'target\n', version: '1\n' });
    const project = await addProject(slipway, checkout);
    const show = 'cat out/generated out/prepared';
    const ticket = await project.succeed(inTwoRuns('echo own > schema/a; echo 2 > version', show));
    expect((await again(slipway, ticket)).answer).toBe('own\n2');
    expect((await project.succeed(show)).answer).toBe('target\n1');

    await commitFiles(checkout, { 'schema/a': 'local\n' }, 'Not pushed');
    expect((await project.succeed(show, 'local')).answer).toBe('local\n1');

    const { key } = await slipway.api('POST /tickets', {
      body: { project: project.name, title: 'Go on', command: show, backlog: true },
    });
    await commitFiles(checkout, { 'schema/a': 'branch\n' }, 'Begin the work');
    await git(checkout, 'push', '--quiet', remote, `HEAD:refs/heads/work/${key}`);
    await slipway.api('POST /tickets/:key/start', { params: { key } });
    expect((await slipway.waitFor(key)).answer).toBe('branch\n1');
    expect(await project.list('layers')).toHaveLength(1);
  });

  it('tells the agent when its own change broke setup, and runs setup again once that is undone', async () => {
    const setup = 'rm -rf out; grep -q good input && mkdir out';
    const project = await addProject(slipway, (await withSettings({ setup }, { input: 'good\n' })).remote);
    const mend = "if grep -q 'Setup failed'; then echo good > input; else ls -d out; fi";
    const ticket = await project.succeed(inTwoRuns('echo bad > input; touch work', mend));
    await succeeded(slipway, await again(slipway, ticket));
    expect((await again(slipway, ticket)).answer).toBe('out');
  });

  it('fails the ticket with the log of a failed setup, and keeps nothing of it', async () => {
    const { remote, push } = await withSettings(
      { setup: 'sh setup.sh' },
      { 'setup.sh': 'mkdir out; echo no $((6*7)); exit 3' },
    );
    const project = await addProject(slipway, remote);
    const ticket = await project.run('echo the agent ran');
    expect(ticket.error).toMatchObject({
      code: 'setup-failed',
      message: expect.stringContaining('no 42\nExit code 3'),
    });
    expect(await logOf(slipway, ticket)).not.toContain('the agent ran');
    expect([...(await project.list('layers')), ...(await project.list('tickets'))]).toEqual([]);

    await push({ 'setup.sh': 'mkdir out' });
    expect((await again(slipway, ticket)).answer).toBe('the agent ran');
  });

  it('goes on building for one ticket when another is cancelled, and stops with the last', async () => {
    const { remote } = await withSettings({ setup: 'echo begun$((1+1)); sleep 600' });
    const project = await addProject(slipway, remote);
    const tickets = [await project.start('true'), await project.start('true')];
    for (const ticket of tickets) await expect.poll(() => logOf(slipway, ticket)).toContain('begun2');
    const [building] = await project.list('staging');
    for (const { key } of tickets) {
      expect(await project.list('staging')).toContain(building);
      await slipway.api('POST /tickets/:key/cancel', { params: { key } });
      await slipway.waitFor(key, ({ run }) => run?.state === 'ended');
    }
    expect(await project.list('staging')).not.toContain(building);
    expect(await project.list('layers')).toEqual([]);
  });
});

describe('variables and secrets', () => {
  it('gives each secret to its scope alone, masked, and refuses a layer that holds one', async () => {
    const { remote, push } = await createRemote({ '.gitignore': 'out/\n' });
    const project = await addProject(slipway, remote, { settings: { env: { COLOUR: 'red', SIZE: 1 } } });
    await project.setSecret('FOR_SETUP', 'setup', 'setup-secret-value');
    await project.setSecret('FOR_RUNS', 'run', 'run-secret-value');
    const show = 'echo "$COLOUR $SIZE [$FOR_SETUP] [$FOR_RUNS]"';
    await push({ '.slipway.yml': JSON.stringify({ env: { SIZE: 2 }, setup: show }) });
    const ticket = await project.succeed(show);
    expect(ticket.answer).toBe('red 2 [] [[masked]]');
    expect(await logOf(slipway, ticket)).toContain('red 2 [[masked]] []');

    await push({ '.slipway.yml': 'setup: printf "me:$FOR_SETUP" | base64 > ~/.login' });
    const refused = await project.run('true');
    expect(refused.error).toMatchObject({ code: 'secret-in-layer', message: expect.stringContaining('~/.login') });
    expect(await project.list('layers')).toHaveLength(1);
  });
});

describe('.worktreeinclude', () => {
  it('copies only what matches and is ignored, never over a file or through a link', async () => {
    const { checkout } = await createRemote({
      '.gitignore': '.env*\nnode_modules/\nlocal/\n*.log\n',
      '.worktreeinclude': '\uFEFF.env*\r\n!.env.prod\r\nlocal/ \r\nnotes.txt\r\n# not node_modules/\r\n',
      'app/index.js': '',
    });
    const own = ['.env', '.env.prod', '.env.taken', 'app/.env', 'only/.env', 'linked/.env', 'local/a b/c'];
    for (const name of [...own, 'node_modules/x/.env', 'notes.txt', 'debug.log']) {
      await mkdir(path.dirname(path.join(checkout, name)), { recursive: true });
      await writeFile(path.join(checkout, name), 'mine\n');
    }
    await symlink('debug.log', path.join(checkout, '.env.link'));
    const other = path.join(checkout, '../other');
    await git(checkout, 'clone', '--quiet', '../example.git', other);
    await symlink('.', path.join(other, 'linked'));
    await git(other, 'add', 'linked');
    await commitFiles(other, { '.env.taken': 'tracked\n' }, 'Take those places');
    await git(other, 'push', '--quiet');

    const project = await addProject(slipway, checkout);
    const ticket = await project.succeed('grep -rl mine . | LC_ALL=C sort; cat .env.taken; git status --porcelain');
    expect(ticket.answer?.split('\n')).toEqual(['./.env', './app/.env', './local/a b/c', './only/.env', 'tracked']);
  });

  it("reads the checkout that the runner's owner names, and masks its secrets", async () => {
    await writeFile(path.join(owned.checkout, '.env'), 'MODE=development\nAPI_TOKEN=very-private-1\n');
    const project = await addProject(slipway, owned.remote, { name: 'owned' });
    expect((await project.succeed('cat .env')).answer).toBe('MODE=development\nAPI_TOKEN=[masked]');
  });
});

describe('services', () => {
  it('gives two tickets PostgreSQL on 5432 and a web server on 3000, at once', async () => {
    const services = {
      db: {
        run: 'PATH=$PATH:$(ls -d /usr/lib/postgresql/*/bin | tail -1); initdb -N /tmp/db >/dev/null && pg_ctl -D /tmp/db -o "-k /tmp" start',
        ready: 'pg_isready -h localhost',
      },
      web: {
        run: `node -e "http.createServer((_, r) => r.end(fs.readFileSync('../git/HEAD'))).listen(3000)"`,
        ready: 'curl -sf localhost:3000',
      },
    };
    const project = await addProject(slipway, (await withSettings({ services })).remote);
    const script = `set -e; psql -qh localhost postgres -c 'create table only_once ()'
      curl -s localhost:3000; until [ -e ../given/go ]; do sleep 0.1; done`;
    const tickets = [await project.start(script), await project.start(script)];
    for (const ticket of tickets)
      await expect.poll(() => logOf(slipway, ticket)).toContain(`ref: refs/heads/${ticket.branch}`);
    for (const { key } of tickets) {
      const { run } = await slipway.api('GET /tickets/:key', { params: { key } });
      await writeFile(path.join(await project.folder('tickets'), `slot-${run?.slot}`, key, 'given/go'), '');
      await succeeded(slipway, await slipway.waitFor(key));
    }
  });

  it('starts no agent when a service ends before it is ready', async () => {
    const services = { db: { run: 'echo no such port; exit 2', ready: 'false' } };
    const ticket = await (await addProject(slipway, (await withSettings({ services })).remote)).run('echo ran');
    expect(ticket).toMatchObject({
      answer: null,
      error: { message: 'The service db exited with code 2: no such port' },
    });
  });
});

describe('the shared worktree', () => {
  it('passes on ignored files alone, and only when it is clean and free', async () => {
    const { remote } = await withSettings({ setup: GENERATE }, { 'schema/a': '' });
    const project = await addProject(slipway, remote, { settings: { sharedWorktree: true } });
    const end = ({ key }: { key: string }) => slipway.api('POST /tickets/:key/decline', { params: { key } });
    const first = await project.succeed(
      'echo warm > out/cache; rm out/generated; touch ~/note work stray; echo stray >> .gitignore; git branch spike',
    );
    const whileOpen = await project.succeed('ls out');
    expect(whileOpen.answer).toBe('build\ngenerated');
    expect(await logOf(slipway, whileOpen)).toContain(`${first.key} is still open`);

    await end(first);
    await slipway.json('worktree', 'hold', first.key, '--reason', 'My cache');
    expect((await project.succeed('ls out')).answer).toBe('build\ngenerated');
    await slipway.json('worktree', 'release', first.key);
    const look = 'ls . out; ls ~; git branch --list spike; git status --porcelain';
    const second = await project.run(`${look}; echo unsaved > schema/a; exit 1`);
    expect(second.run?.start?.worktree).toBe('shared');
    expect(await logOf(slipway, second)).toContain('.:\nout\nschema\n\nout:\nbuild\ncache');
    expect(await logOf(slipway, second)).not.toMatch(/^(generated|note|\s*spike)$/m);

    await slipway.api('POST /tickets/:key/cancel', { params: { key: second.key } });
    const whileDirty = await project.succeed('ls out');
    expect(await logOf(slipway, whileDirty)).toContain('left uncommitted changes');
    expect(whileDirty.answer).toBe('build\ngenerated');
    const tree = path.join(await project.folder('tickets'), `slot-${second.run?.slot}`, second.key, 'tree');
    expect(await readFile(path.join(tree, 'out/cache'), 'utf8')).toBe('warm\n');
  });
});
