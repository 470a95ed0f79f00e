import { SlipwayError } from '@slipway/contract/errors';
import { openLinuxSandboxes } from './linux/linux-sandboxes.ts';
import type { Sandboxes, SandboxOptions } from './sandbox.ts';

export async function openSandboxes(options: SandboxOptions): Promise<Sandboxes> {
  if (process.platform === 'linux') return openLinuxSandboxes(options);
  if (process.platform === 'darwin') return (await import('./macos/macos-sandboxes.ts')).openMacSandboxes(options);
  throw new SlipwayError({
    code: 'sandbox-unavailable',
    message: `Slipway has no sandbox for ${process.platform}.`,
    nextStep: 'Run the runner on macOS or Linux (on Windows, in WSL 2).',
  });
}
