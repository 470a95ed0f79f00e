import { messageOf } from '@slipway/contract/errors';
import type { Diagnosis } from '@slipway/contract/work';
import { readTextIfExists } from '@slipway/system/files';
import { capture, outputOf } from '@slipway/system/processes';
import { findProgram } from '@slipway/system/programs';
import { realPath } from './machine/paths.ts';
import { note } from './notes.ts';
import type { Sandboxes } from './sandbox.ts';

const DOCKER = note(
  'docker',
  'Docker is not available inside sandboxes, since its socket would open the whole machine.',
  "Start databases and the like with `services` in .slipway.yml. They run in the ticket's sandbox.",
);

type ReadSetting = (name: string) => Promise<string | undefined>;

const readKernelSetting: ReadSetting = async (name) =>
  (await readTextIfExists(`/proc/sys/${name.replaceAll('.', '/')}`).catch(() => undefined))?.trim();

// A keeper enters the namespaces that bubblewrap made, and mounts in them. So the rule is the unconfined kind, and
// Ubuntu's own `bwrap-userns-restrict`, which takes every capability from bubblewrap's children, will not do.
const appArmorStep = (bubblewrap: string): string =>
  `AppArmor keeps bubblewrap from making user namespaces, as on Ubuntu 24.04. To allow it, run: echo 'abi <abi/4.0>, profile slipway-bwrap ${bubblewrap} flags=(unconfined) { userns, }' | sudo tee /etc/apparmor.d/slipway-bwrap && sudo apparmor_parser -r /etc/apparmor.d/slipway-bwrap`;

/** What to do when bubblewrap is there but starts no sandbox. */
export async function stepToAllowSandboxes(bubblewrap: string, read = readKernelSetting): Promise<string> {
  if ((await read('kernel.apparmor_restrict_unprivileged_userns')) === '1') return appArmorStep(bubblewrap);
  for (const [name, value] of Object.entries({
    'kernel.unprivileged_userns_clone': 1,
    'user.max_user_namespaces': 15_000,
  })) {
    if ((await read(name)) === '0') return `User namespaces are switched off. Run \`sudo sysctl -w ${name}=${value}\`.`;
  }
  return 'Install bubblewrap 0.8 or later, and allow unprivileged user namespaces. A container must be privileged.';
}

async function tryASandbox(sandboxes: Sandboxes): Promise<Diagnosis> {
  const isLinux = process.platform === 'linux';
  const item = { name: isLinux ? 'bubblewrap' : 'sandbox', essential: true };
  const bubblewrap = findProgram('bwrap');
  if (isLinux && !bubblewrap) {
    const nextStep = 'Run `slipway doctor --fix`, or install the package bubblewrap.';
    return { ...item, status: 'missing', detail: 'bubblewrap is not installed.', nextStep };
  }
  try {
    const keeper = await sandboxes.startKeeper();
    try {
      const sandbox = keeper.sandbox({ mounts: [], cwd: '/', network: 'keeper', hidden: [] });
      outputOf(await capture(sandbox.run(['true'])), 'A trial command');
    } finally {
      await keeper.close();
    }
    return { ...item, status: 'ok', detail: 'Sandboxes start.', nextStep: null };
  } catch (error) {
    const nextStep =
      isLinux && bubblewrap
        ? await stepToAllowSandboxes(realPath(bubblewrap) ?? bubblewrap)
        : 'Start Slipway outside any other sandbox, or run the runner in a Linux virtual machine.';
    return { ...item, status: 'missing', detail: messageOf(error), nextStep };
  }
}

/** Starts a real sandbox, since a version number does not show whether the kernel allows one. */
export async function diagnoseSandbox(sandboxes: Sandboxes): Promise<Diagnosis[]> {
  return [await tryASandbox(sandboxes), ...sandboxes.notes, DOCKER];
}
