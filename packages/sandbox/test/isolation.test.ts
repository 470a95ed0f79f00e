import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  existsSync,
  fstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  symlinkSync,
} from 'node:fs';
import { createServer } from 'node:net';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { capture, killIfAlive, startProcess } from '@slipway/system/processes';
import { describeAsEachUser } from '@slipway/testkit/each-user';
import { serveOnLoopback } from '@slipway/testkit/loopback';
import { markedProcesses } from '@slipway/testkit/marked-processes';
import { beforeAll, expect, it, onTestFinished, vi } from 'vitest';
import { diagnoseSandbox } from '../src/diagnose-sandbox.ts';
import { findCgroups } from '../src/linux/find-cgroups.ts';
import { bash, folderWith, listReadable, openTestMachine, outside } from './test-machine.ts';

async function groupsOf(pid: number | undefined): Promise<string[]> {
  const found = await findCgroups();
  if ('cause' in found) return [];
  return [found.memory, found.pids].flatMap((parent) =>
    readdirSync(parent).filter((name) => name.startsWith(`slipway-${pid}-`)),
  );
}

it('passes on no descriptor that the runner inherited, and leaves nothing when the runner is killed', async () => {
  const [marked, folder] = [markedProcesses(), await folderWith({ secret: 'text' })];
  const stdio = ['ignore', 'pipe', 'inherit', ...Array(37).fill('ignore'), openSync(path.join(folder, 'secret'), 'r')];
  const count = 'ls -l /proc/[0-9]*/fd/ 2>/dev/null | grep -c secret';
  const passOn = `require('child_process').execSync('test -s /proc/self/fd/40 && echo leaked', { stdio: 'inherit' })`;
  const control = spawn(process.execPath, ['-e', passOn], { stdio });
  expect(String(await once(control.stdout!, 'data'))).toBe('leaked\n');

  const script = `${count}; ${marked.detach}; ${marked.sleep}`;
  const program = path.join(import.meta.dirname, 'doomed-runner.ts');
  const runner = spawn(process.execPath, ['--import', 'tsx', program, folder, script], { stdio });
  onTestFinished(() => void runner.kill('SIGKILL'));
  expect(String(await once(runner.stdout!, 'data'))).toBe('0\n');
  await expect.poll(marked.pids).toHaveLength(2);
  // Held open, so that no other keeper's network gets its number.
  const network = fstatSync(openSync(`/proc/${marked.pids()[0]}/ns/net`, 'r')).ino;
  const inNetwork = () => outside(`find /proc/[0-9]*/ns/net -lname 'net:?${network}?' 2>/dev/null || true`);
  expect(await inNetwork()).not.toBe('');
  runner.kill('SIGTERM');
  await expect.poll(inNetwork).toBe('');
  await expect.poll(marked.pids).toEqual([]);
  await expect.poll(() => groupsOf(runner.pid)).toEqual([]);
});

describeAsEachUser((user) => {
  let machine: Awaited<ReturnType<typeof openTestMachine>>;
  let home: string;
  beforeAll(async () => {
    home = await folderWith({ '.ssh/id': 'key', 'state/client.json': 'token', 'state/clone.git/config': 'url' });
    machine = await openTestMachine({
      env: { HOME: home, MODEL_KEY: 'secret-key' },
      hidden: [path.join(home, 'state')],
    });
  });

  it("shows no sibling, no state, no home and no other ticket's socket", async () => {
    const [ticket, sibling] = await Promise.all([machine.startTicket(), machine.startTicket()]);
    const socket = path.join(home, 'state/shell.sock');
    const server = createServer().listen(socket);
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const inHome = ['.ssh/id', 'state/client.json', 'state/clone.git/config'].map((name) => path.join(home, name));
    const paths = [...inHome, socket, path.join(sibling.folder, 'tree/file')];
    expect((await outside(listReadable(paths))).split('\n')).toEqual(paths);
    expect(await ticket.run(listReadable(paths))).toBe('');
    expect(await ticket.run('env; cat /proc/[0-9]*/environ 2>&1 || true')).not.toContain('secret-key');
  });

  it('keeps /tmp, the home and shared memory to one ticket', async () => {
    const [ticket, sibling] = await Promise.all([machine.startTicket(), machine.startTicket()]);
    await ticket.run('for folder in /tmp ~ /dev/shm; do echo mine > $folder/note; done');
    const look = listReadable(['/tmp/note', '~/note', '/dev/shm/note']);
    expect(await ticket.run(look)).toBe('/tmp/note\n/slipway/home/note');
    expect(await sibling.run(look)).toBe('');
    expect(await ticket.run('for folder in / /slipway /usr /etc; do test ! -w $folder; done; id -un')).toBe('agent');
  });

  it("gives each ticket its own ports, and none the machine's loopback", async () => {
    const [first, second] = await Promise.all([machine.startTicket(), machine.startTicket()]);
    const serve = `exec node -e "net.createServer(s => s.end('hello')).listen(3000, () => console.log('up'))"`;
    for (const ticket of [first, second]) expect(String(await once(ticket.start(serve).stdout, 'data'))).toBe('up\n');
    expect(await first.run('cat </dev/tcp/127.0.0.1/3000')).toBe('hello');
    await expect(first.run(serve)).rejects.toThrow('EADDRINUSE');
    await expect(first.run(': </dev/tcp/127.0.0.1/3000', { network: 'none' })).rejects.toThrow('refused');

    const server = await serveOnLoopback(async (_request, response) => void response.end());
    onTestFinished(server.close);
    const knock = `: </dev/tcp/127.0.0.1/${new URL(server.url).port}`;
    await outside(knock);
    await expect(first.run(knock)).rejects.toThrow('refused');
  });

  it("leads only a keeper's own sandboxes to its door", async () => {
    const [ticket, sibling] = await Promise.all([machine.startTicket(), machine.startTicket()]);
    const door = await ticket.keeper.door();
    door.main.on('connection', (socket) => socket.end('welcome'));
    const knock = `cat </dev/tcp/127.0.0.1/${new URL(door.url).port}`;
    expect(await ticket.run(knock)).toBe('welcome');
    await expect(sibling.run(knock)).rejects.toThrow('refused');
  });

  it("has none of root's powers over the kernel, devices or private files", async () => {
    const ticket = await machine.startTicket();
    // Asks for permissions only, and changes nothing.
    const powers = `test -w /proc/sys/kernel/core_pattern && echo settings
      test -O /dev/null && grep -q ' /dev/null rw' /proc/self/mountinfo && echo devices
      test -r /etc/shadow && echo passwords
      test -f /proc/slabinfo -a -r /proc/slabinfo && echo kernel; true`;
    const plain =
      'bwrap --unshare-all --unshare-user --uid 1000 --bind / / --proc /proc --dev /dev --cap-drop ALL'.split(' ');
    const control = await capture(startProcess([...plain, ...bash(powers)]));
    expect(control.stdout.toString()).toBe(user === 'root' ? 'settings\ndevices\npasswords\nkernel\n' : '');
    expect(await ticket.run(powers)).toBe('');
    expect(await ticket.run('grep CapEff /proc/self/status; unshare -U true 2>/dev/null || echo no')).toMatch(
      /\s0+\nno$/,
    );
  });

  it('ends detached children on a kill, an exit, a time limit and a close, and nothing else', async () => {
    const [ticket, sibling] = await Promise.all([machine.startTicket(), machine.startTicket()]);
    const [marked, bystanders] = [markedProcesses(), markedProcesses()];
    onTestFinished(() => bystanders.pids().forEach(killIfAlive));
    const control = startProcess(bash(`${bystanders.detach}; ${marked.sleep}`));
    sibling.start(bystanders.sleep);
    await expect.poll(() => [...bystanders.pids(), ...marked.pids()]).toHaveLength(3);
    control.kill();
    await expect.poll(marked.pids).toEqual([]);

    const endings: Array<(running: typeof control) => unknown> = [
      (running) => running.kill(),
      (running) => running.stdin.end('\n'),
      (running) => expect(capture({ ...running, stdin: control.stdin }, { timeoutMs: 1 })).rejects.toThrow('took over'),
      () => ticket.keeper.close(),
    ];
    for (const [index, end] of endings.entries()) {
      const running = ticket.start(`${marked.detach}; read -r _`, { mergedPipes: index % 2 === 0 });
      await expect.poll(marked.pids).toHaveLength(1);
      await end(running);
      await running.exited;
      await expect.poll(marked.pids).toEqual([]);
    }
    expect(bystanders.pids()).toHaveLength(2);
  });

  it('leaves nothing running when it is killed within moments of its start', async () => {
    const [ticket, marked] = [await machine.startTicket(), markedProcesses()];
    for (let round = 0; round < 16; round++) {
      const running = ticket.start(`${marked.detach}; ${marked.sleep}`, { mergedPipes: round % 2 === 0 });
      if (round > 1) await sleep(round);
      running.kill();
      expect(await running.exited).not.toBe(0);
    }
    await expect.poll(marked.pids).toEqual([]);
  });

  it('refuses a link at the source of a mount or on the way to its mount point', async () => {
    const [ticket, other] = [await machine.startTicket(), await folderWith({ work: 'unpushed' })];
    const link = path.join(ticket.folder, 'tmp/link');
    symlinkSync(other, link);
    const plain = ['bwrap', '--unshare-user', '--ro-bind', '/', '/', '--bind', link, '/tmp', 'cat', '/tmp/work'];
    expect((await capture(startProcess(plain))).stdout.toString()).toBe('unpushed');
    for (const mount of [
      { source: link, target: '/slipway/more', writable: true },
      { source: other, target: '/tmp/link/objects' },
    ]) {
      expect(() => ticket.start('true', { mounts: [...ticket.policy.mounts, mount] })).toThrow('is a symbolic link');
    }
    expect(readdirSync(other)).toEqual(['work']);
  });

  it('keeps a file read-only within a writable folder, unless it is replaced from outside', async () => {
    const { folder, policy, start } = await machine.startTicket();
    const file = path.join(folder, 'tree/file');
    const mounts = [...policy.mounts, { source: file, target: '/slipway/tree/file' }];
    const running = start(
      'while read -r _; do (echo > file || mv file moved) 2>&- && echo written || echo refused; done',
      { mounts },
    );
    const attempt = async () => (running.stdin.write('\n'), String(await once(running.stdout, 'data')));
    expect(await attempt()).toBe('refused\n');
    // Why the runner never rewrites a worktree's git configuration.
    await outside(`echo > ${file}.new; mv ${file}.new ${file}`);
    expect(await attempt()).toBe('written\n');
  });

  it('keeps writes to an overlay from its base and its siblings, and for its next keeper', async () => {
    const root = await folderWith({ 'layer/package/index.js': 'base' });
    const overlayFor = (name: string) => {
      const [upper = '', work = '', merged = ''] = ['upper', 'work', 'merged'].map((part) =>
        path.join(root, name, part),
      );
      for (const folder of [upper, work, merged]) mkdirSync(folder, { recursive: true });
      return { lower: path.join(root, 'layer'), upper, work, merged };
    };
    const [ticket, sibling] = [await machine.startTicket(overlayFor('a')), await machine.startTicket(overlayFor('b'))];
    const [write, read] = ['echo -n changed > package/index.js', 'cat package/index.js'];
    await ticket.run(write);
    expect([await ticket.run(read), await sibling.run(read)]).toEqual(['changed', 'base']);
    await ticket.keeper.close();
    expect(await (await machine.startTicket(overlayFor('a'))).run(`${read}; rm -r package`)).toBe('changed');
    expect(readFileSync(path.join(root, 'layer/package/index.js'), 'utf8')).toBe('base');

    await outside(`cp -rl ${root}/layer ${root}/linked; cd ${root}/linked; ${write}`);
    expect(readFileSync(path.join(root, 'layer/package/index.js'), 'utf8')).toBe('changed');
  });

  it('runs nothing when bubblewrap is blocked or missing', async () => {
    const ticket = await machine.startTicket();
    const blocked = await folderWith({
      bwrap: '#!/bin/sh\necho "bwrap: setting up uid map: Permission denied" >&2; exit 1',
    });
    onTestFinished(() => void vi.unstubAllEnvs());
    vi.stubEnv('PATH', blocked);
    const refusal = { code: 'sandbox-unavailable', message: expect.stringContaining('Permission denied') };
    await expect(machine.sandboxes.startKeeper()).rejects.toMatchObject(refusal);
    for (const mergedPipes of [false, true])
      await expect(ticket.run('touch ran', { mergedPipes })).rejects.toMatchObject(refusal);
    expect(existsSync(path.join(ticket.folder, 'tree/ran'))).toBe(false);
    expect((await diagnoseSandbox(machine.sandboxes))[0]).toMatchObject({ status: 'missing', essential: true });
    rmSync(path.join(blocked, 'bwrap'));
    expect((await diagnoseSandbox(machine.sandboxes))[0]?.detail).toBe('bubblewrap is not installed.');

    vi.unstubAllEnvs();
    await ticket.run('touch ran');
    expect(existsSync(path.join(ticket.folder, 'tree/ran'))).toBe(true);
  });

  it('has a sandbox that was built ahead follow its folder, and take any text as a variable', async () => {
    const { keeper, policy, folder } = await machine.startTicket();
    const sandbox = keeper.sandbox(policy);
    await sandbox.built;
    renameSync(folder, `${folder}-moved`);
    expect(sandbox.isCurrent()).toBe(true);
    const TEXT = `'"$(touch ran)\n\\ é`;
    const { stdout } = await capture(sandbox.run(bash('cat file; printf %s "$TEXT"'), { TEXT }));
    expect(stdout.toString()).toBe(`text${TEXT}`);
    expect(sandbox.isCurrent()).toBe(false);
  });

  it('limits memory and processes where there are cgroups, and otherwise says that it cannot', async () => {
    const limits = (await diagnoseSandbox(machine.sandboxes)).find(({ name }) => name === 'limits');
    const [ticket, sibling] = await Promise.all([machine.startTicket(), machine.startTicket()]);
    const standby = ticket.keeper.sandbox(ticket.policy);
    await standby.built;
    ticket.keeper.limit({ memoryMb: 64, processes: 30 });
    const eat = 'dd if=/dev/zero of=/dev/null bs=100M count=1';
    const fork = `exec sh -c 'for n in $(seq 40); do sleep 60 & done'`;
    await sibling.run(`${eat}; ${fork}`);
    const eaten = await capture(standby.run(bash(eat)));
    if (limits?.status !== 'ok') {
      expect(limits).toMatchObject({ status: 'note', detail: expect.stringContaining('Only time is limited') });
      expect([eaten.code, ticket.keeper.limitHit()]).toEqual([0, undefined]);
      return;
    }
    expect([eaten.code, ticket.keeper.limitHit(), sibling.keeper.limitHit()]).toEqual([137, 'memoryMb', undefined]);
    ticket.keeper.limit({ memoryMb: 256, processes: 30 });
    await ticket.run(eat);
    expect(ticket.keeper.limitHit()).toBeUndefined();
    await expect(ticket.run(fork)).rejects.toThrow(/fork/i);
    expect(ticket.keeper.limitHit()).toBe('processes');

    expect(await groupsOf(process.pid)).not.toEqual([]);
    await Promise.all([ticket.keeper.close(), sibling.keeper.close()]);
    await expect.poll(() => groupsOf(process.pid)).toEqual([]);
  });
});
