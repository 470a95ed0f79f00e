import { access, constants, mkdir, readFile, readlink, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '@slipway/contract/errors';
import { isWithin } from '@slipway/system/folders';
import { runProgram } from '@slipway/system/processes';

/** The runner's own groups, beneath which it makes one for each keeper. With version 2 they are one folder. */
export interface CgroupParents {
  version: 1 | 2;
  memory: string;
  pids: string;
}

const RUNNER_GROUP = 'slipway-runner';
const SCOPE_WAIT_MS = 2000;

/** From the texts of /proc/self/cgroup and /proc/self/mountinfo. */
export function locateCgroups(membership: string, mountTable: string): CgroupParents | undefined {
  const groups = [...membership.matchAll(/^\d+:([^:]*):(.*)$/gm)];
  const mounts = [...mountTable.matchAll(/^\S+ \S+ \S+ (\S+) (\S+) .* - (cgroup2?) \S+ (\S+)$/gm)];
  const locate = (type: string, controller: string): string | undefined => {
    const lists = (list = ''): boolean => list.split(',').includes(controller);
    const [, , group = ''] = groups.find(([, controllers]) => lists(controllers)) ?? [];
    const [, root = '', mountPoint] =
      mounts.find(
        ([, top = '', , kind, options]) => kind === type && (!controller || lists(options)) && isWithin(group, top),
      ) ?? [];
    return mountPoint && path.join(mountPoint, path.relative(root, group));
  };
  const [memory, pids, unified] = [locate('cgroup', 'memory'), locate('cgroup', 'pids'), locate('cgroup2', '')];
  if (memory && pids) return { version: 1, memory, pids };
  if (!unified) return undefined;
  const own = path.basename(unified) === RUNNER_GROUP ? path.dirname(unified) : unified;
  return { version: 2, memory: own, pids: own };
}

const locateOwn = async (): Promise<CgroupParents | undefined> =>
  locateCgroups(await readFile('/proc/self/cgroup', 'utf8'), await readFile('/proc/self/mountinfo', 'utf8'));

/** A version 2 group hands on controllers only while no process is in it, so the runner first steps into a child. */
export async function takeDelegatedGroup(group: string): Promise<void> {
  const words = async (name: string): Promise<string[]> =>
    (await readFile(path.join(group, name), 'utf8')).split(/\s+/).filter(Boolean);
  const hasBoth = (controllers: string[]): boolean => controllers.includes('memory') && controllers.includes('pids');
  await access(path.join(group, 'cgroup.procs'), constants.W_OK);
  if (hasBoth(await words('cgroup.subtree_control'))) return;
  if (!hasBoth(await words('cgroup.controllers'))) throw new Error('its group has no memory or no pids controller');

  const members = await words('cgroup.procs');
  const programs = await Promise.all(members.map((pid) => readlink(`/proc/${pid}/exe`).catch(() => '')));
  // The runner and the Slipway that supervises it. A person's shell is not ours to move.
  const isOwn = (pid: string, index: number): boolean =>
    [process.pid, process.ppid].includes(Number(pid)) && programs[index] === process.execPath;
  if (!members.every(isOwn)) throw new Error('it shares its group with other programs');
  await mkdir(path.join(group, RUNNER_GROUP), { recursive: true });
  for (const pid of members) await writeFile(path.join(group, RUNNER_GROUP, 'cgroup.procs'), pid);
  await writeFile(path.join(group, 'cgroup.subtree_control'), '+memory +pids');
}

/** Has the user's systemd give this process a delegated group, which goes when the process does. */
async function enterUserScope(): Promise<CgroupParents> {
  const unit = `slipway-${process.pid}.scope`;
  await runProgram(
    [
      ...['busctl', '--user', 'call', 'org.freedesktop.systemd1', '/org/freedesktop/systemd1'],
      ...['org.freedesktop.systemd1.Manager', 'StartTransientUnit', 'ssa(sv)a(sa(sv))', unit, 'fail'],
      ...['2', 'PIDs', 'au', '1', `${process.pid}`, 'Delegate', 'b', 'true', '0'],
    ],
    { timeoutMs: SCOPE_WAIT_MS },
  );
  for (const deadline = Date.now() + SCOPE_WAIT_MS; Date.now() < deadline; await sleep(10)) {
    const parents = await locateOwn();
    if (parents && path.basename(parents.memory) === unit) return parents;
  }
  throw new Error('systemd gave it no scope');
}

/** The groups that this process may divide, or why there are none. */
export async function findCgroups(): Promise<CgroupParents | { cause: string }> {
  try {
    const parents = await locateOwn();
    if (!parents) return { cause: 'no cgroups are mounted' };
    if (parents.version === 1) {
      await Promise.all([parents.memory, parents.pids].map((folder) => access(folder, constants.W_OK)));
      return parents;
    }
    return await takeDelegatedGroup(parents.memory).then(
      () => parents,
      async (error: unknown) => {
        // Leaving a service's group would escape the limits that its owner gave it.
        if (!parents.memory.endsWith('.scope')) throw error;
        const scope = await enterUserScope();
        await takeDelegatedGroup(scope.memory);
        return scope;
      },
    );
  } catch (error) {
    return { cause: messageOf(error) };
  }
}
