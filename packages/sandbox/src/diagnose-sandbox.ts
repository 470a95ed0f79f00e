import { messageOf } from '@slipway/contract/errors';
import type { Diagnosis } from '@slipway/contract/work';
import { capture, outputOf } from '@slipway/system/processes';
import { findProgram } from '@slipway/system/programs';
import type { Sandboxes } from './sandbox.ts';

/** Starts a real sandbox, since a version number does not show whether the kernel allows one. */
export async function diagnoseSandbox(sandboxes: Sandboxes): Promise<Diagnosis[]> {
  const item = { name: 'bubblewrap', essential: true };
  if (!findProgram('bwrap')) {
    const nextStep = 'Run `slipway doctor --fix`, or install the package bubblewrap.';
    return [{ ...item, status: 'missing', detail: 'bubblewrap is not installed.', nextStep }];
  }
  try {
    const keeper = await sandboxes.startKeeper();
    const policy = { mounts: [], cwd: '/', network: 'keeper', hidden: [] } as const;
    outputOf(await capture(keeper.sandbox(policy).run(['true'])).finally(() => keeper.close()), 'A trial command');
    return [{ ...item, status: 'ok', detail: 'Sandboxes start.', nextStep: null }];
  } catch (error) {
    const nextStep = 'Install bubblewrap 0.8 or later, and allow unprivileged user namespaces.';
    return [{ ...item, status: 'missing', detail: messageOf(error), nextStep }];
  }
}
