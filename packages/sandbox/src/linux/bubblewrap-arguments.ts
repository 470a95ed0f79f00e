import path from 'node:path';
import { SlipwayError } from '@slipway/contract/errors';
import { isWithin } from '@slipway/system/folders';
import { isLink, statOf } from '../machine/paths.ts';
import type { Toolchains } from '../machine/toolchains.ts';
import type { Mount, Policy } from '../sandbox.ts';
import { SANDBOX_USER_ID, type SystemMounts } from './system-mounts.ts';

const bind = ({ source, target, writable }: Mount): string[] => [writable ? '--bind' : '--ro-bind', source, target];

function cover(file: string): string[] {
  const entry = statOf(file);
  if (!entry) return [];
  return entry.isDirectory() ? ['--tmpfs', file] : ['--dev-bind', '/dev/null', file];
}

/** Bubblewrap follows a link at a mount's source, and before 0.12 one on the way to its mount point too. */
function refuseLinks(mounts: readonly Mount[], targets: readonly string[]): void {
  for (const { source, target } of mounts.filter(({ writable }) => writable)) {
    const ways = targets.filter((inner) => isWithin(inner, target)).map((inner) => path.relative(target, inner));
    const steps = ways.flatMap((way) => way.split('/').map((_, index, parts) => parts.slice(0, index + 1)));
    const link = [...new Set(steps.map((parts) => path.join(source, ...parts)))].find(isLink);
    if (!link) continue;
    throw new SlipwayError({
      code: 'sandbox-unavailable',
      message: `The sandbox could not start: ${link} is a symbolic link, and a mount would follow it.`,
      nextStep: 'Remove that link, then retry.',
    });
  }
}

/** Only flags that bubblewrap 0.8 knows. */
export function bubblewrapArguments(system: SystemMounts, toolchains: Toolchains, policy: Policy): string[] {
  const { shown, masked, links } = toolchains;
  refuseLinks(policy.mounts, [...policy.mounts.map(({ target }) => target), ...shown, ...masked]);
  // A toolchain or a clone may live under the machine's /tmp, so the sandbox's own goes beneath them.
  const temporary = policy.mounts.find(({ target }) => target === '/tmp');
  const outermostFirst = [
    ...shown.map((file) => ({ file, flags: ['--ro-bind-try', file, file] })),
    ...[...new Set([...masked, ...system.masked])].map((file) => ({ file, flags: cover(file) })),
  ].sort((a, b) => a.file.length - b.file.length);
  return [
    ...['--unshare-user', '--unshare-pid', '--unshare-ipc', '--unshare-uts', '--unshare-cgroup-try'],
    ...(policy.network === 'none' ? ['--unshare-net'] : []),
    ...['--disable-userns', '--cap-drop', 'ALL', '--die-with-parent', '--new-session', '--hostname', 'slipway'],
    ...['--uid', `${SANDBOX_USER_ID}`, '--gid', `${SANDBOX_USER_ID}`],
    ...system.arguments,
    // The kernel lets the real root write /proc/sys with no capability, and a runner may be root.
    ...['--proc', '/proc', '--remount-ro', '/proc', '--dev', '/dev'],
    ...(temporary ? bind(temporary) : ['--tmpfs', '/tmp']),
    ...outermostFirst.flatMap(({ flags }) => flags),
    // A ticket's /tmp outlives one sandbox, and a link cannot be made twice.
    ...[...links].flatMap(([link, target]) => (temporary && isWithin(link, '/tmp') ? [] : ['--symlink', target, link])),
    ...policy.mounts.filter((mount) => mount !== temporary).flatMap(bind),
    ...['--remount-ro', '/', '--chdir', policy.cwd, '--clearenv'],
  ];
}
