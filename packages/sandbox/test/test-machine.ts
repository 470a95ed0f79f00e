import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { capture, outputOf, startProcess } from '@slipway/system/processes';
import { temporaryFolder } from '@slipway/testkit/repositories';
import { onTestFinished } from 'vitest';
import { writeFiles } from '../src/machine/write-files.ts';
import { openSandboxes } from '../src/open-sandboxes.ts';
import type { Keeper, Overlay, Policy } from '../src/sandbox.ts';

export const SYSTEM_PATH = `${path.dirname(process.execPath)}:/usr/bin:/bin`;

/** A new folder. Content that starts with `#!` is a program, and with `-> ` a link. `~` in it is the folder. */
export async function folderWith(files: Record<string, string> = {}): Promise<string> {
  const folder = await temporaryFolder();
  addFiles(folder, files);
  return folder;
}

export function addFiles(folder: string, files: Record<string, string>): void {
  for (const [name, given] of Object.entries(files)) {
    const [file, content] = [path.join(folder, name), given.replaceAll('~/', `${folder}/`)];
    mkdirSync(path.dirname(file), { recursive: true });
    if (content.startsWith('-> ')) symlinkSync(content.slice(3), file);
    else writeFiles(folder, { [name]: content });
    if (content.startsWith('#!')) chmodSync(file, 0o755);
  }
}

export const bash = (script: string): string[] => ['bash', '--norc', '-ec', script];

/** The control: the same script with no sandbox. */
export const outside = async (script: string, env?: NodeJS.ProcessEnv): Promise<string> =>
  outputOf(await capture(startProcess(bash(script), { env, cwd: '/' })), script);

/** A script that prints those of the paths that hold something. */
export const listReadable = (paths: string[]): string =>
  `for file in ${paths.join(' ')}; do if [ -r $file ] && { [ -s $file ] || [ -S $file ]; }; then echo $file; fi; done`;

export async function openTestMachine({ env = {}, mounts = [] as string[], hidden = [] as string[] } = {}) {
  const sandboxes = await openSandboxes({
    folder: await temporaryFolder(),
    env: { PATH: SYSTEM_PATH, HOME: await temporaryFolder(), ...env },
    mounts,
    privateHosts: [],
  });

  /** A keeper with a tree, a home and a /tmp, as a ticket has. It is closed when the test ends. */
  async function startTicket(overlay?: Overlay) {
    const folder = await folderWith({ 'tree/file': 'text', 'home/.profile': '', 'tmp/.keep': '' });
    const keeper: Keeper = await sandboxes.startKeeper(overlay && [overlay]);
    onTestFinished(() => keeper.close());
    const policy: Policy = {
      cwd: '/slipway/tree',
      network: 'keeper',
      hidden,
      mounts: [
        { source: overlay?.merged ?? path.join(folder, 'tree'), target: '/slipway/tree', writable: true },
        { source: path.join(folder, 'home'), target: '/slipway/home', writable: true },
        { source: path.join(folder, 'tmp'), target: '/tmp', writable: true },
      ],
    };
    const start = (script: string, changes: Partial<Policy> = {}) =>
      keeper.sandbox({ ...policy, ...changes }).run(bash(script), { HOME: '/slipway/home' });
    const run = async (script: string, changes?: Partial<Policy>) =>
      outputOf(await capture(start(script, changes)), script);
    return { folder, keeper, policy, start, run };
  }
  return { sandboxes, startTicket };
}
