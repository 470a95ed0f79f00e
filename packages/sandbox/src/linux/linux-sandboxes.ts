import type { Diagnosis } from '@slipway/contract/work';
import { isWithin } from '@slipway/system/folders';
import { readMachineSettings } from '../machine/machine-settings.ts';
import { showsPath, watchToolchains } from '../machine/toolchains.ts';
import { limitsNote, settingsNotes } from '../notes.ts';
import { LOOPBACK_NAMES, type Sandboxes, type SandboxOptions } from '../sandbox.ts';
import { bubblewrapArguments } from './bubblewrap-arguments.ts';
import { removeAbandonedCgroups } from './cgroup.ts';
import { findCgroups } from './find-cgroups.ts';
import { startKeeper } from './keeper.ts';
import { SETTINGS_FOLDER, watchSystemMounts } from './system-mounts.ts';

const DELEGATION_STEP =
  'Start Slipway from a login with a systemd user session, or as a service with `Delegate=yes`. With cgroup v1 it must be root.';

export async function openLinuxSandboxes(options: SandboxOptions): Promise<Sandboxes> {
  const settings = readMachineSettings(options.env, SETTINGS_FOLDER);
  const mounts = [...options.mounts, ...settings.mounts];
  const systemMounts = watchSystemMounts(options.folder, settings.files, mounts);
  const toolchains = watchToolchains(options.env, mounts);
  const relayPorts = [...options.privateHosts, ...settings.registries].flatMap((entry) => {
    const [, host = '', port] = /^(.+):(\d+)$/.exec(entry) ?? [];
    return LOOPBACK_NAMES.includes(host) ? [Number(port)] : [];
  });

  const found = await findCgroups();
  const cgroups = 'cause' in found ? undefined : found;
  if (cgroups) await removeAbandonedCgroups(cgroups);
  const limits: Diagnosis =
    'cause' in found
      ? limitsNote(`the runner has no cgroup of its own (${found.cause})`, DELEGATION_STEP)
      : {
          name: 'limits',
          status: 'ok',
          essential: false,
          detail: `Memory and processes are limited with cgroup v${found.version}.`,
          nextStep: null,
        };

  return {
    registries: settings.registries,
    notes: [limits, ...settingsNotes(settings)],
    toolchainVersions: () => toolchains([]).versions,
    shows: (path, hidden) =>
      showsPath(toolchains(hidden), path) || systemMounts().etcPaths.some((shown) => isWithin(path, shown)),
    startKeeper: (overlays = []) =>
      startKeeper({
        overlays,
        cgroups,
        relayPorts: [...new Set(relayPorts)],
        confinementFor(policy) {
          const [system, tools] = [systemMounts(), toolchains(policy.hidden)];
          return {
            bubblewrapArguments: bubblewrapArguments(system, tools, policy),
            env: { ...tools.env, ...settings.env },
            isUpToDate: () => systemMounts() === system && toolchains(policy.hidden) === tools,
          };
        },
      }),
  };
}
