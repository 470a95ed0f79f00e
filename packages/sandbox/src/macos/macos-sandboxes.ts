import { spawn } from 'node:child_process';
import { once as onceEvent } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { homedir } from 'node:os';
import path from 'node:path';
import type { Duplex, Readable, Writable } from 'node:stream';
// The package's main export is one manager per process, with proxies of its own. This is the stateless part beneath it.
import { wrapCommandWithSandboxMacOS } from '@anthropic-ai/sandbox-runtime/dist/sandbox/macos-sandbox-utils.js';
import { isWithin } from '@slipway/system/folders';
import { exitCodeOf, type Running } from '@slipway/system/processes';
import { shellQuote } from '@slipway/system/shell';
import { once } from '@slipway/system/tasks';
import { gateCommand, sandboxFailed } from '../gate.ts';
import { readMachineSettings } from '../machine/machine-settings.ts';
import { realPath } from '../machine/paths.ts';
import { showsPath, watchToolchains } from '../machine/toolchains.ts';
import { writeFiles } from '../machine/write-files.ts';
import { limitsNote, note, settingsNotes } from '../notes.ts';
import type { Keeper, Policy, Sandboxes, SandboxOptions, Variables } from '../sandbox.ts';
import { openGuardedDoor } from './guarded-door.ts';
import { seatbeltPolicy, unreadableFolders, type SeatbeltPolicy } from './seatbelt-policy.ts';

const WEAKER = note(
  'macos',
  "The macOS sandbox is untested, and weaker than the Linux one: tickets share ports and can reach this machine's loopback services, files outside home folders can be read, and a process that detaches itself can outlive its run.",
  'For the full guarantees, run the runner on Linux, such as in a virtual machine.',
);

const INSIDE = 'command=$(cat <&3) && exec 3<&- && eval "$command"';
// Descriptor 4 closes when the command ends, is cancelled or loses its runner. Then its whole group goes.
const LIFELINE = '{ read -r _ <&4; kill -KILL 0; } </dev/null >/dev/null 2>&1 3<&- &';

/** The library keeps files such as `.gitmodules` read-only beneath the current folder, so no worktree may lie there. */
export function wrapInSeatbelt(policy: SeatbeltPolicy, emptyFolder: string): string {
  const before = process.cwd();
  process.chdir(emptyFolder);
  try {
    return wrapCommandWithSandboxMacOS({ ...policy, command: INSIDE });
  } finally {
    process.chdir(before);
  }
}

function start(wrapped: string, command: string, { mergedPipes }: Policy): Running {
  const script = `${LIFELINE}\nexec ${wrapped} 4<&- ${mergedPipes ? '2>&1' : ''}`;
  const env = { PATH: '/usr/bin:/bin' };
  const child = spawn('/bin/sh', ['-c', script], { env, cwd: '/', detached: true, stdio: Array(5).fill('pipe') });
  const [stdin, stdout, stderr, gate, lifeline] = child.stdio as [Writable, Readable, Readable, Duplex, Duplex];
  for (const pipe of [stdin, gate, lifeline]) pipe.on('error', () => {});
  gate.resume().end(command);
  const kill = (): void => void lifeline.destroy();
  child.once('exit', kill);
  return { stdin, stdout, stderr, exited: exitCodeOf(child), kill };
}

const portsGivenOut = new Set<number>();

async function takeFreePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await onceEvent(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await onceEvent(server.close(), 'close');
  if (portsGivenOut.has(port)) return takeFreePort();
  portsGivenOut.add(port);
  return port;
}

/** `confine` gives the shell command that enters a policy's sandbox, and the variables to set there. */
export async function startMacKeeper(
  confine: (policy: Policy) => { wrapped: string; env: Variables },
): Promise<Keeper> {
  const port = await takeFreePort();
  const live = new Set<Running>();
  let closed = false;
  let door: ReturnType<typeof openGuardedDoor> | undefined;
  return {
    sandbox: (policy) => ({
      built: Promise.resolve(),
      // Its rules name paths, which a spare's move would make wrong. So nothing is built ahead.
      isCurrent: () => false,
      discard() {},
      run(argv, own) {
        if (closed) throw sandboxFailed('its keeper has ended.');
        const { wrapped, env } = confine(policy);
        const command = gateCommand(argv, { ...env, PORT: `${port}`, ...own });
        const running = start(wrapped, `cd ${shellQuote(policy.cwd)} || exit; ${command}`, policy);
        live.add(running);
        running.exited.finally(() => live.delete(running)).catch(() => {});
        return running;
      },
    }),
    door: once(() => (door = openGuardedDoor())),
    limit() {},
    limitHit: () => undefined,
    async close() {
      closed = true;
      for (const running of live) running.kill();
      await Promise.allSettled([...[...live].map(({ exited }) => exited), door?.then((opened) => opened.close())]);
      portsGivenOut.delete(port);
    },
  };
}

export function openMacSandboxes(options: SandboxOptions): Sandboxes {
  const settingsFolder = path.join(options.folder, 'settings');
  const settings = readMachineSettings(options.env, settingsFolder);
  writeFiles(settingsFolder, settings.files);
  const home = realPath(options.env.HOME ?? homedir()) ?? '/nonexistent';
  const toolchains = watchToolchains(options.env, [...options.mounts, ...settings.mounts]);
  return {
    registries: settings.registries,
    notes: [WEAKER, limitsNote('macOS has no cgroups', null), ...settingsNotes(settings)],
    toolchainVersions: () => toolchains([]).versions,
    shows: (file, hidden) =>
      showsPath(toolchains(hidden), file) || !unreadableFolders(home, hidden).some((folder) => isWithin(file, folder)),
    async startKeeper(overlays = []) {
      if (overlays.length > 0) throw sandboxFailed('macOS has no overlays.');
      return startMacKeeper((policy) => {
        const tools = toolchains(policy.hidden);
        const seatbelt = seatbeltPolicy(policy, { home, settingsFolder, toolchains: tools });
        return { wrapped: wrapInSeatbelt(seatbelt, settingsFolder), env: { ...tools.env, ...settings.env } };
      });
    },
  };
}
