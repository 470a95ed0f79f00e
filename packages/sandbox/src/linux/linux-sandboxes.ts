import { isWithin } from '@slipway/system/folders';
import { readMachineSettings } from '../machine/machine-settings.ts';
import { watchToolchains } from '../machine/toolchains.ts';
import { LOOPBACK_NAMES, type Sandboxes, type SandboxOptions } from '../sandbox.ts';
import { bubblewrapArguments } from './bubblewrap-arguments.ts';
import { startKeeper } from './keeper.ts';
import { prepareSystemMounts } from './system-mounts.ts';

export async function openLinuxSandboxes(options: SandboxOptions): Promise<Sandboxes> {
  const system = await prepareSystemMounts(options.folder);
  const settings = await readMachineSettings(options.env);
  const toolchains = watchToolchains(options.env, [...options.mounts, ...settings.files]);
  const relayPorts = [...options.privateHosts, ...settings.registries].flatMap((entry) => {
    const [, host = '', port] = /^(.+):(\d+)$/.exec(entry) ?? [];
    return LOOPBACK_NAMES.includes(host) ? [Number(port)] : [];
  });

  return {
    registries: settings.registries,
    toolchainVersions: () => toolchains([]).versions,
    shows(path, hidden) {
      const { folders, masked } = toolchains(hidden);
      const contains = (folder: string): boolean => isWithin(path, folder);
      return [...system.paths, ...folders].some(contains) && !masked.some(contains);
    },
    startKeeper: (overlays = []) =>
      startKeeper({
        overlays,
        relayPorts: [...new Set(relayPorts)],
        confinementFor(policy) {
          const shown = toolchains(policy.hidden);
          return {
            bubblewrapArguments: bubblewrapArguments(system, shown, policy),
            env: { ...shown.env, ...settings.env },
          };
        },
      }),
  };
}
