import { spawnSync } from 'node:child_process';
import { SlipwayError } from '@slipway/contract/errors';
import { findProgram } from '@slipway/system/programs';
import { note } from './output.ts';

const INSTALL_COMMANDS = [
  ['apt-get', 'install', '--yes', '--no-install-recommends', '-o', 'DPkg::Lock::Timeout=300'],
  ['dnf', 'install', '--assumeyes'],
  ['zypper', '--non-interactive', 'install'],
  ['pacman', '--sync', '--needed', '--noconfirm'],
  ['apk', 'add'],
] as const;

/** Installs with the system's package manager, through sudo unless this is root. All output goes to standard error. */
export async function installSystemPackages(packages: string[]): Promise<void> {
  const names = packages.join(' ');
  const command = INSTALL_COMMANDS.find(([program]) => findProgram(program));
  const refuse = (cause: string): SlipwayError =>
    new SlipwayError({
      code: 'install-failed',
      message: `Could not install ${names}: ${cause}.`,
      nextStep: command ? `As root, run \`${command.join(' ')} ${names}\`.` : `Install ${names} by hand.`,
    });
  if (!command) throw refuse('this system has no package manager that Slipway knows');
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && !findProgram('sudo')) throw refuse('that needs root, and there is no sudo');

  const [manager] = command;
  const asRoot = (...args: string[]): boolean => {
    const withEnv = ['DEBIAN_FRONTEND=noninteractive', ...args];
    const stdio = ['ignore' as const, 2, 2];
    return spawnSync(isRoot ? 'env' : 'sudo', isRoot ? withEnv : ['env', ...withEnv], { stdio }).status === 0;
  };
  await note(`Installing ${names} with ${manager}${isRoot ? '' : ', through sudo'}.`);
  // A fresh machine has no package lists. One broken source fails the update, and need not stop the install.
  if (manager === 'apt-get') asRoot(manager, 'update', '--quiet');
  if (!asRoot(...command, ...packages)) throw refuse(`${manager} failed, as shown above`);
}
