import { checkSigner, type Signer } from '@slipway/worktree/hand-off/sign';
import type { WorkingRun } from './run-context.ts';

/** Undefined unless the project requires signed commits. */
export async function signerOf({
  plan,
  project,
  machine,
}: Pick<WorkingRun, 'plan' | 'project' | 'machine'>): Promise<Signer | undefined> {
  return plan.settings.signCommits ? { ...(await project.author()), ...machine.owner.signing } : undefined;
}

/** Before the agent starts, so that none works for a push that cannot be made, or beside a key that it can read. */
export async function checkSigning(run: WorkingRun): Promise<void> {
  const signer = await signerOf(run);
  if (signer) await checkSigner(run.worktree, signer, run.plan.target, run.signal);
}
