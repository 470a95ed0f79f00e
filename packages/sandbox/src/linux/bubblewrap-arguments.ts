import { statSync } from 'node:fs';
import type { Toolchains } from '../machine/toolchains.ts';
import type { Mount, Policy } from '../sandbox.ts';
import { SANDBOX_USER_ID, type SystemMounts } from './system-mounts.ts';

const bind = ({ source, target, writable }: Mount): string[] => [writable ? '--bind' : '--ro-bind', source, target];

function cover(path: string): string[] {
  const entry = statSync(path, { throwIfNoEntry: false });
  if (!entry) return [];
  return entry.isDirectory() ? ['--tmpfs', path] : ['--dev-bind', '/dev/null', path];
}

export function bubblewrapArguments(system: SystemMounts, toolchains: Toolchains, policy: Policy): string[] {
  // A toolchain or a clone may live under the machine's /tmp, so the sandbox's own goes beneath them.
  const temporary = policy.mounts.find(({ target }) => target === '/tmp');
  return [
    ...['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...(policy.network === 'none' ? ['--unshare-net'] : []),
    ...['--disable-userns', '--cap-drop', 'ALL', '--die-with-parent', '--new-session', '--hostname', 'slipway'],
    ...['--uid', `${SANDBOX_USER_ID}`, '--gid', `${SANDBOX_USER_ID}`],
    ...system.arguments,
    // The kernel lets the real root write /proc/sys with no capability, and a runner may be root.
    ...['--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev'],
    ...(temporary ? bind(temporary) : ['--tmpfs', '/tmp']),
    ...toolchains.folders.flatMap((folder) => ['--ro-bind-try', folder, folder]),
    ...toolchains.masked.flatMap(cover),
    ...policy.mounts.filter((mount) => mount !== temporary).flatMap(bind),
    ...['--chdir', policy.cwd, '--clearenv'],
  ];
}
