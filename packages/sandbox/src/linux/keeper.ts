import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once as onceEvent } from 'node:events';
import path from 'node:path';
import { isWithin } from '@slipway/system/folders';
import { exitCodeOf, tailOf } from '@slipway/system/processes';
import { once } from '@slipway/system/tasks';
import type { Door, Keeper, Overlay, Policy } from '../sandbox.ts';
import {
  childPidOf,
  launch,
  LAUNCH_ENV,
  requireProgram,
  sandboxFailed,
  type Launch,
  type LaunchedSandbox,
} from './bubblewrap.ts';
import { openDoor } from './door.ts';

interface KeeperOptions {
  overlays: readonly Overlay[];
  relayPorts: readonly number[];
  confinementFor: (policy: Policy) => Pick<Launch, 'bubblewrapArguments' | 'env'>;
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
  const commands = overlays.map(
    ({ lower, upper, work, merged }) =>
      `mount -n -t overlay overlay -o userxattr,lowerdir=${name(lower)},upperdir=${name(upper)},workdir=${name(work)} ${name(merged)}`,
  );
  return { cwd, commands };
}

/** The keeper is a `cat` in user, mount and network namespaces of its own. It ends when its input closes. */
export async function startKeeper({ overlays, relayPorts, confinementFor }: KeeperOptions): Promise<Keeper> {
  const { cwd, commands } = mountOverlays(overlays);
  // Root owns the machine's device files, so a root runner's sandbox could otherwise chmod /dev/null.
  if (process.getuid?.() === 0) commands.push('mount -n -o remount,bind,ro /dev');
  const child = spawn(
    requireProgram('bwrap'),
    [
      ...['--unshare-user', '--unshare-net', '--uid', '0', '--gid', '0', '--cap-add', 'ALL'],
      ...['--dev-bind', '/', '/', '--chdir', cwd, '--info-fd', '3'],
      ...['/bin/sh', '-c', [...commands, 'cd /', 'echo', 'exec cat'].join(' && ')],
    ],
    { env: LAUNCH_ENV, cwd: '/', detached: true, stdio: ['pipe', 'pipe', 'pipe', 'pipe'] },
  ) as ChildProcessWithoutNullStreams;
  const complaint = tailOf(child.stderr);
  let alive = true;
  const exited = exitCodeOf(child).finally(() => (alive = false));
  const [pid] = await Promise.all([childPidOf(child), Promise.race([onceEvent(child.stdout, 'data'), exited])]);
  if (!alive) throw sandboxFailed(complaint());

  const enter = (): string[] => {
    if (!alive) throw sandboxFailed('its keeper has ended.');
    return [requireProgram('nsenter'), '--target', `${pid}`, '--user', '--mount', '--net', '--preserve-credentials'];
  };
  const sandboxes = new Set<LaunchedSandbox>();
  let openedDoor: Promise<Door> | undefined;

  return {
    sandbox(policy) {
      const sandbox = launch({ ...confinementFor(policy), enter: enter(), mergedPipes: policy.mergedPipes ?? false });
      sandboxes.add(sandbox);
      void sandbox.gone.then(() => sandboxes.delete(sandbox));
      return sandbox;
    },
    door: once(() => (openedDoor = openDoor(enter(), relayPorts))),
    limit() {},
    limitHit: () => undefined,
    async close() {
      alive = false;
      for (const sandbox of sandboxes) sandbox.discard();
      await Promise.all([...sandboxes].map((sandbox) => sandbox.gone));
      const door = await openedDoor?.catch(() => undefined);
      for (const server of door ? [door.main, ...door.relays.values()] : []) server.close();
      child.stdin.on('error', () => {}).end();
      await exited;
    },
  };
}
