import { randomUUID } from 'node:crypto';
import { mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { stepToAllowSandboxes } from '../src/diagnose-sandbox.ts';
import { Cgroup, removeAbandonedCgroups } from '../src/linux/cgroup.ts';
import { locateCgroups, takeDelegatedGroup } from '../src/linux/find-cgroups.ts';
import { addFiles, folderWith } from './test-machine.ts';

// Plain folders stand in for cgroup v2 here. The isolation tests use the machine's real cgroups, of either version.

const UNIFIED = '30 24 0:26 / /sys/fs/cgroup rw,nosuid shared:4 - cgroup2 cgroup2 rw,nsdelegate\n';
const read = (...parts: string[]) => readFileSync(path.join(...parts), 'utf8');
const groupOf = (members: string) =>
  folderWith({ 'cgroup.procs': members, 'cgroup.controllers': 'cpu memory pids\n', 'cgroup.subtree_control': '' });

it("finds the runner's own groups", () => {
  const service = { version: 2, memory: '/sys/fs/cgroup/a.service', pids: '/sys/fs/cgroup/a.service' };
  expect(locateCgroups('0::/a.service\n', UNIFIED)).toEqual(service);
  expect(locateCgroups('0::/a.service/slipway-runner\n', UNIFIED)).toEqual(service);
  const separate =
    '1 2 0:3 /box /c/memory rw - cgroup cgroup rw,memory\n2 2 0:4 / /c/pids rw - cgroup cgroup rw,pids\n';
  expect(locateCgroups('8:pids:/\n4:memory:/box/job\n0::/\n', separate + UNIFIED)).toEqual({
    version: 1,
    memory: '/c/memory/job',
    pids: '/c/pids',
  });
  expect(locateCgroups('0::/\n', '')).toBeUndefined();
});

it('divides a delegated group, but never one that it shares', async () => {
  const own = await groupOf(`${process.pid}\n`);
  await takeDelegatedGroup(own);
  expect([read(own, 'slipway-runner/cgroup.procs'), read(own, 'cgroup.subtree_control')]).toEqual([
    `${process.pid}`,
    '+memory +pids',
  ]);
  const shared = await groupOf(`1\n${process.pid}\n`);
  await expect(takeDelegatedGroup(shared)).rejects.toThrow('shares its group');
  expect(readdirSync(shared)).not.toContain('slipway-runner');
});

it('sets and reads the files of version 2', async () => {
  const parent = await folderWith();
  const group = new Cgroup({ version: 2, memory: parent, pids: parent });
  const [folder = ''] = group.folders;
  addFiles(folder, { 'memory.swap.max': 'max', 'memory.events': 'oom 1\noom_kill 1\n', 'pids.events': 'max 0\n' });
  group.limit({ memoryMb: 64, processes: 30 });
  expect(['memory.max', 'memory.swap.max', 'pids.max'].map((name) => read(folder, name))).toEqual([
    '67108864',
    '0',
    '30',
  ]);
  expect(group.limitHit()).toBeUndefined();
  addFiles(folder, { 'memory.events': 'oom 2\noom_kill 2\n' });
  expect(group.limitHit()).toBe('memoryMb');
});

it('removes only the groups of runners that it can see are gone', async () => {
  const parent = await folderWith();
  const here = statSync('/proc/self/ns/pid').ino;
  const groupOf = (pid, namespace) => `slipway-${pid}-${namespace}-${randomUUID()}`;
  const kept = ['other', groupOf(process.pid, here), groupOf(99999999, here + 1), 'slipway-runner'].sort();
  for (const name of [...kept, groupOf(99999999, here)]) mkdirSync(path.join(parent, name));
  await removeAbandonedCgroups({ version: 2, memory: parent, pids: parent });
  expect(readdirSync(parent).sort()).toEqual(kept);
});

it.each([
  [
    { 'kernel.apparmor_restrict_unprivileged_userns': '1' },
    'profile slipway-bwrap /usr/bin/bwrap flags=(unconfined) { userns, }',
  ],
  [{ 'kernel.unprivileged_userns_clone': '0' }, 'sysctl -w kernel.unprivileged_userns_clone=1'],
  [{}, 'bubblewrap 0.8 or later'],
])('says how to allow sandboxes under %o', async (settings: Record<string, string>, step) => {
  expect(await stepToAllowSandboxes('/usr/bin/bwrap', async (name) => settings[name])).toContain(step);
});
