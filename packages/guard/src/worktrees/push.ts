import { findCredentials, learnCredentials } from '@slipway/agents/credentials';
import { SlipwayError } from '@slipway/contract/errors';
import type { Finding } from '@slipway/contract/work';
import { learnProjectSecrets } from '@slipway/project/environment';
import { freeBranchName } from '@slipway/project/new-worktree';
import { screenForPush } from '@slipway/project/screen-for-push';
import { ActiveWorktree } from '@slipway/worktree/active-worktree';
import { pushBranch } from '@slipway/worktree/clone/push';
import { collectCommittedWork } from '@slipway/worktree/hand-off/collect';
import { learnIncludedSecrets } from '@slipway/worktree/included-files';
import { readRecord } from '@slipway/worktree/record';
import { Worktree } from '@slipway/worktree/worktree';
import { carriesName } from '../tripwire.ts';
import type { GuardProject } from './guard-project.ts';
import { guardRecordOf, writeGuardRecord } from './open.ts';
import { signIfWanted } from './sign.ts';

export interface PushRequest {
  name: string;
  approved: readonly string[];
  /** Names another branch of the remote than the worktree's own. It is asked once the commits have passed. */
  destination?: () => Promise<string>;
}

export interface Pushed {
  branch: string;
  commit: string;
  /** Paths whose changes are not part of it. */
  uncommitted: string[];
}

function refused(name: string, cause: string, findings: readonly Finding[] = []): SlipwayError {
  const approve = `, or add \`--approve ${findings.map(({ fingerprint }) => fingerprint).join(' ')}\` to push it all the same`;
  return new SlipwayError({
    code: 'push-refused',
    message: `The work of ${name} was not pushed. ${cause}`,
    nextStep: `Mend that in the worktree${findings.length > 0 ? approve : ''}.`,
  });
}

/** Any branch that the tripwire allows may be the one that counts. */
async function followCurrentBranch(worktree: Worktree): Promise<void> {
  const current = await worktree.active.script('git branch --show-current');
  const { key, branch, start } = worktree.record;
  if (current !== branch && carriesName(current, key))
    await worktree.update({ branch: current, head: start, remoteHead: null });
}

async function push(
  project: GuardProject,
  worktree: Worktree,
  { name, approved, destination }: PushRequest,
): Promise<Pushed> {
  const { signal } = project.guard;
  const { clone, access } = project;
  const plan = await project.plan(undefined, signal);
  await followCurrentBranch(worktree);
  const { head, uncommitted } = await collectCommittedWork(worktree, signal);
  if (await clone.git.isAncestor(head, plan.target).catch(() => false))
    throw refused(name, `It has no commit that ${access.target} lacks.`);

  const secrets = learnProjectSecrets(access);
  learnCredentials(await findCredentials(process.env), secrets);
  await learnIncludedSecrets(worktree.active.folder, worktree.record.included, secrets);
  const refuse = (cause: string, findings: readonly Finding[]): SlipwayError => refused(name, cause, findings);
  await screenForPush(worktree, plan, { head, secrets, approved, refuse, signal });

  const commit = await signIfWanted(project, plan, worktree, head);
  const { branch: own, remoteHead } = worktree.record;
  const branch = destination ? freeBranchName(await destination(), plan.refs.branches.keys(), access.target) : own;
  const lastSeen = destination ? null : remoteHead;
  const result = await pushBranch(clone, access, { branch, commit, target: access.target, lastSeen, signal });
  if (result === 'checked-out') throw refused(name, `${branch} is checked out in ${access.remote}.`);
  if (result === 'moved')
    throw refused(name, `The remote's ${branch} has other commits, which must be merged in first.`);
  // Were a ticket's commit taken for the tip of the worktree's own branch, that branch would seem to have been set back.
  await worktree.update({ head: commit, remoteHead: destination ? remoteHead : commit });
  const { folder } = worktree.active;
  if (destination) await writeGuardRecord(folder, { ...guardRecordOf(project.primary, folder), ticketHead: commit });
  return { branch, commit, uncommitted };
}

/** Pushes a worktree's commits as a ticket's are pushed: from the clone, checked, and never forced. */
export async function pushWorktree(project: GuardProject, request: PushRequest): Promise<Pushed> {
  const folder = project.folderOf(request.name);
  const record = await readRecord(folder);
  // Without its layer, which an agent at work may have mounted.
  const active = await ActiveWorktree.start(project.surroundings, folder, null);
  return push(project, new Worktree(active, record), request).finally(() => active.close());
}
