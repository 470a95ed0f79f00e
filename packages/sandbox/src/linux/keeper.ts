import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once as onceEvent } from 'node:events';
import { statSync } from 'node:fs';
import path from 'node:path';
import { isWithin } from '@slipway/system/folders';
import { exitCodeOf, tailOf } from '@slipway/system/processes';
import { once } from '@slipway/system/tasks';
import { sandboxFailed } from '../gate.ts';
import type { Door, Keeper, Overlay, Policy } from '../sandbox.ts';
import { launch, LAUNCH_ENV, requireProgram, type Launch, type LaunchedSandbox } from './bubblewrap.ts';
import { Cgroup } from './cgroup.ts';
import { openDoor } from './door.ts';
import type { CgroupParents } from './find-cgroups.ts';

interface KeeperOptions {
  overlays: readonly Overlay[];
  cgroups: CgroupParents | undefined;
  relayPorts: readonly number[];
  confinementFor: (policy: Policy) => Pick<Launch, 'bubblewrapArguments' | 'env' | 'isUpToDate'>;
}

/** Mount options cannot quote a path, so they are relative to the folder in which Slipway chose every name. */
function mountOverlays(overlays: readonly Overlay[]): { cwd: string; commands: string[] } {
  const folders = overlays.flatMap(({ lower, upper, work, merged }) => [lower, upper, work, merged]);
  let cwd = folders[0] ?? '/';
  while (!folders.every((folder) => isWithin(folder, cwd))) cwd = path.dirname(cwd);
  const name = (folder: string): string => {
    const relative = path.relative(cwd, folder);
    if (!/^[\w./-]+$/.test(relative)) throw sandboxFailed(`${folder} cannot be part of an overlay.`);
    return relative;
  };
  // Without `volatile`, every unmount would flush the whole disk. Commits lie outside the overlay, and stay as durable
  // as any. The kernel leaves a marker behind that would refuse the next mount.
  const markers = overlays.map(({ work }) => `${name(work)}/work/incompat`);
  const commands = overlays.map(
    ({ lower, upper, work, merged }) =>
      `mount -n -t overlay overlay -o userxattr,volatile,lowerdir=${name(lower)},upperdir=${name(upper)},workdir=${name(work)} ${name(merged)}`,
  );
  if (markers.length > 0) commands.unshift(`rm -rf ${markers.join(' ')}`);
  return { cwd, commands };
}

// Its input closes however the runner ends, and with no line only if the runner died. Then it kills its sandboxes:
// a bubblewrap that loses the runner as it starts leaves a child that waits for ever. One may fork during a pass.
// The kernel may take a moment more to empty the cgroups.
const WAIT_THEN_TIDY = `echo $$
read -r _ || for pass in 1 2 3; do
  kill -KILL $(echo "$MARK" | grep -lzxFf - /proc/[0-9]*/cmdline | cut -d/ -f3)
done 2>/dev/null
for group; do
  tries=0
  while [ -d "$group" ] && ! rmdir "$group" && [ $((tries += 1)) -lt 200 ]; do sleep 0.05; done
done 2>/dev/null`;

/** Keepers that are ending, by the inode of an upper folder. Only the next keeper of that folder waits for one. */
const unmounting = new Map<string, Promise<unknown>>();

const inodeOf = ({ upper }: Overlay): string => {
  const { dev, ino } = statSync(upper);
  return `${dev}:${ino}`;
};

/** The keeper is a shell in user, mount and network namespaces of its own. It ends when its input closes. */
export async function startKeeper({ overlays, cgroups, relayPorts, confinementFor }: KeeperOptions): Promise<Keeper> {
  const [bubblewrap, nsenter] = [requireProgram('bwrap'), requireProgram('nsenter')];
  const { cwd, commands } = mountOverlays(overlays);
  const uppers = overlays.map(inodeOf);
  await Promise.all(uppers.flatMap((upper) => unmounting.get(upper) ?? []));
  const cgroup = cgroups && new Cgroup(cgroups);
  // Root owns the machine's device files, so a root runner's sandbox could otherwise chmod /dev/null.
  if (process.getuid?.() === 0) commands.push('mount -n -o remount,bind,ro /dev');
  const mark = `sandbox-${randomUUID()}`;
  const child = spawn(
    bubblewrap,
    [
      ...['--unshare-user', '--unshare-net', '--uid', '0', '--gid', '0', '--cap-add', 'ALL'],
      ...['--dev-bind', '/', '/', '--chdir', cwd],
      ...['/bin/sh', '-c', `${[...commands, 'cd /'].join(' && ')} || exit; ${WAIT_THEN_TIDY}`, 'keeper'],
      ...(cgroup?.folders ?? []),
    ],
    { env: { ...LAUNCH_ENV, MARK: mark }, cwd: '/', detached: true },
  );
  const complaint = tailOf(child.stderr);
  let alive = true;
  const exited = exitCodeOf(child).finally(() => {
    alive = false;
    return cgroup?.remove();
  });
  const pid = Number(await Promise.race([onceEvent(child.stdout, 'data').then(String), exited]));
  if (!alive) throw sandboxFailed(complaint());

  const enter = (): string[] => {
    if (!alive) throw sandboxFailed('its keeper has ended.');
    return [nsenter, '--target', `${pid}`, '--user', '--mount', '--net', '--preserve-credentials'];
  };
  const sandboxes = new Set<LaunchedSandbox>();
  let openedDoor: Promise<Door> | undefined;

  return {
    sandbox(policy) {
      const sandbox = launch({
        ...confinementFor(policy),
        enter: [...(cgroup?.join ?? []), ...enter()],
        mark,
        mergedPipes: policy.mergedPipes ?? false,
      });
      sandboxes.add(sandbox);
      void sandbox.gone.then(() => sandboxes.delete(sandbox));
      return sandbox;
    },
    door: once(() => (openedDoor = openDoor(enter(), relayPorts))),
    limit: (limits) => cgroup?.limit(limits),
    limitHit: () => cgroup?.limitHit(),
    async close() {
      alive = false;
      for (const sandbox of sandboxes) sandbox.discard();
      await Promise.all([...sandboxes].map((sandbox) => sandbox.gone));
      const door = await openedDoor?.catch(() => undefined);
      for (const server of door ? [door.main, ...door.relays.values()] : []) server.close();
      child.stdin.on('error', () => {}).end('\n');
      if (uppers.length === 0) await exited;
      for (const upper of uppers) {
        const gone = exited.finally(() => unmounting.get(upper) === gone && unmounting.delete(upper));
        unmounting.set(upper, gone);
      }
    },
  };
}
