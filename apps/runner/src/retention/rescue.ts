import { findCredentials, learnCredentials } from '@slipway/agents/credentials';
import { rescueRefused } from '@slipway/contract/rescue-refusal';
import { learnProjectSecrets } from '@slipway/project/environment';
import { freeBranchName } from '@slipway/project/new-worktree';
import { screenForPush } from '@slipway/project/screen-for-push';
import type { KnownSecrets } from '@slipway/system/secrets';
import { pushBranch } from '@slipway/worktree/clone/push';
import { reviseCommits } from '@slipway/worktree/hand-off/revise';
import { learnIncludedSecrets } from '@slipway/worktree/included-files';
import { addNotes } from '@slipway/worktree/retention/notes';
import type { Idle } from '@slipway/worktree/retention/retention';
import { commitEverything } from '@slipway/worktree/retention/snapshot';
import { Worktree } from '@slipway/worktree/worktree';
import type { Project } from '../projects/project.ts';
import { signerOf } from '../runs/signing.ts';
import type { RetentionServices } from './services.ts';

async function secretsOf(
  { runnerToken }: RetentionServices,
  project: Project,
  { active, record }: Idle,
): Promise<KnownSecrets> {
  const secrets = learnProjectSecrets(project.access);
  secrets.add("the runner's token", runnerToken);
  learnCredentials(await findCredentials(process.env), secrets);
  await learnIncludedSecrets(active.folder, record.included, secrets);
  return secrets;
}

/** Pushes all of a worktree's work to a new branch, through the checks of any push. The worktree stays as it is. */
export async function rescue(
  services: RetentionServices,
  project: Project,
  idle: Idle,
  approved: readonly string[],
): Promise<{ branch: string; commit: string }> {
  const { signal } = services;
  const { active, record } = idle;
  const { key } = record;
  const { clone, access } = project;
  const [plan, secrets] = await Promise.all([project.plan(), secretsOf(services, project, idle)]);
  const { refs } = plan;
  const original = await commitEverything(idle);
  const worktree = new Worktree(active, record);

  const refuse = rescueRefused.bind(undefined, key);
  const screened = await screenForPush(worktree, plan, { head: original, secrets, approved, refuse, signal });
  const signer = await signerOf({ plan, project, machine: services.machine });
  const { head } = await reviseCommits(worktree, { ...screened, signer, signal });
  const branch = freeBranchName(`slipway/rescue/${key}-${head.slice(0, 8)}`, refs.branches.keys(), access.target);
  const result = await pushBranch(clone, access, {
    branch,
    commit: head,
    target: access.target,
    lastSeen: null,
    signal,
  });
  if (result !== 'pushed') throw rescueRefused(key, `The remote already has another ${branch}.`, []);
  await addNotes(active.folder, { rescue: { pushed: head, original } });
  return { branch, commit: head };
}
