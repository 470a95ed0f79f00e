import { mkdir, realpath, rm } from 'node:fs/promises';
import { homedir, userInfo } from 'node:os';
import path from 'node:path';
import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { isMachineVariable } from '@slipway/project/machine-variables';
import { requireCredential } from '@slipway/runner/connection/credential';
import { writePrivateFile } from '@slipway/system/files';
import { slipwayHome } from '@slipway/system/home';
import { runProgram } from '@slipway/system/processes';
import { logFile } from '../host/log-file.ts';
import { AGENT_LABEL, launchdAgent, systemdUnit, UNIT_NAME } from './service-files.ts';

/** A service starts with almost no environment. These must be there before Node starts. */
const isNeededAtStart = (name: string): boolean => /^(PATH|LANG|NODE_EXTRA_CA_CERTS)$/.test(name);

const variables = (isWanted: (name: string) => boolean): Record<string, string> =>
  Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) => (value && isWanted(name) ? [[name, value]] : [])),
  );

const environmentFile = (): string => path.join(slipwayHome(), 'runner', 'environment.json');

function serviceManager() {
  if (process.platform === 'darwin') {
    const file = path.join(homedir(), 'Library', 'LaunchAgents', `${AGENT_LABEL}.plist`);
    const domain = `gui/${userInfo().uid}`;
    const stop = ['launchctl', 'bootout', `${domain}/${AGENT_LABEL}`];
    return { file, render: launchdAgent, stop, start: [['launchctl', 'bootstrap', domain, file]] };
  }
  const file = path.join(process.env.XDG_CONFIG_HOME || path.join(homedir(), '.config'), 'systemd', 'user', UNIT_NAME);
  const systemctl = (...args: string[]): string[] => ['systemctl', '--user', ...args];
  const start = [systemctl('daemon-reload'), systemctl('enable', '--now', UNIT_NAME)];
  return { file, render: systemdUnit, stop: systemctl('disable', '--now', UNIT_NAME), start };
}

export async function installService({ slots, start }: { slots?: number; start: boolean }) {
  const home = slipwayHome();
  await requireCredential(home);
  const manager = serviceManager();
  const { file } = manager;
  const command = [process.execPath, await realpath(process.argv[1] ?? ''), 'runner', 'start'];
  command.push('--environment', environmentFile(), ...(slots === undefined ? [] : ['--slots', String(slots)]));
  const env = { ...variables(isNeededAtStart), SLIPWAY_HOME: home };

  // The others may hold secrets, so they go in a private file.
  const others = variables((name) => isMachineVariable(name) && !isNeededAtStart(name));
  await writePrivateFile(environmentFile(), JSON.stringify(others));
  await mkdir(path.dirname(file), { recursive: true });
  await writePrivateFile(file, manager.render({ command, env, logFile: logFile(home, 'runner') }));
  if (!start) return { file, started: false };

  // It fails if there is no earlier one.
  await runProgram(manager.stop).catch(() => {});
  try {
    for (const step of manager.start) await runProgram(step);
  } catch (cause) {
    const message = `Wrote ${file}, but could not start it: ${messageOf(cause)}`;
    const nextStep = 'Run this from a login session of your own, or keep `slipway runner start` running another way.';
    throw new SlipwayError({ code: 'service-failed', message, nextStep }, { cause });
  }
  return { file, started: true };
}

export async function uninstallService(): Promise<{ file: string }> {
  const { file, stop } = serviceManager();
  await runProgram(stop).catch(() => {});
  await Promise.all([file, environmentFile()].map((one) => rm(one, { force: true })));
  return { file };
}
