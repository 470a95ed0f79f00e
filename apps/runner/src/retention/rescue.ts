import { findCredentials, learnCredentials } from '@slipway/agents/credentials';
import { rescueRefused } from '@slipway/contract/rescue-refusal';
import type { KnownSecrets } from '@slipway/system/secrets';
import { pushBranch } from '@slipway/worktree/clone/push';
import { findApprovalsNeeded } from '@slipway/worktree/hand-off/approval';
import { admit } from '@slipway/worktree/hand-off/hand-off';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import { learnIncludedSecrets } from '@slipway/worktree/included-files';
import { publishLinks } from '@slipway/worktree/links/publish-links';
import { addNotes } from '@slipway/worktree/retention/notes';
import type { Idle } from '@slipway/worktree/retention/retention';
import { commitEverything } from '@slipway/worktree/retention/snapshot';
import { Worktree } from '@slipway/worktree/worktree';
import { learnProjectSecrets } from '../projects/environment.ts';
import type { Project } from '../projects/project.ts';
import { linkContext } from '../runs/linked-content.ts';
import { freeBranchName } from '../runs/open-worktree.ts';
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
  const { key, base, remoteHead, included } = record;
  const { clone, access } = project;
  const [plan, secrets] = await Promise.all([project.plan(), secretsOf(services, project, idle)]);
  const { refs, projectTarget, settings } = plan;
  const target = (record.campaignBranch && refs.branches.get(record.campaignBranch)) ?? projectTarget;
  const accepted = target === projectTarget ? [] : [projectTarget];
  const head = await commitEverything(idle);

  const policy = { maxFileMb: settings.limits.fileMb, secrets, included, waived: approved };
  const explain = (error: unknown): never => {
    throw error instanceof Refusal ? rescueRefused(key, secrets.mask(error.message), error.findings) : error;
  };
  const { fork } = await admit(new Worktree(active, record), { head, target, accepted, policy, signal }).catch(explain);
  await clone.pin(key, [head]);
  const published = [target, ...accepted, ...(remoteHead ? [remoteHead] : [])];
  const needed = await findApprovalsNeeded(clone.git, { head, fork, base, published }, settings);
  // The person who asks for this push has thereby approved it, but not yet its protected paths.
  const findings = needed.filter(({ kind, fingerprint }) => kind !== 'every-push' && !approved.includes(fingerprint));
  if (findings.length > 0) throw rescueRefused(key, findings.map(({ detail }) => detail).join(' '), findings);

  const publication = { active, head, published, secrets, waived: approved };
  await publishLinks(linkContext(clone, plan, signal), publication).catch(explain);
  const branch = freeBranchName(`slipway/rescue/${key}-${head.slice(0, 8)}`, refs.branches.keys(), access.target);
  const result = await pushBranch(clone, access, {
    branch,
    commit: head,
    target: access.target,
    lastSeen: null,
    signal,
  });
  if (result !== 'pushed') throw rescueRefused(key, `The remote already has another ${branch}.`, []);
  await addNotes(active.folder, { rescue: head });
  return { branch, commit: head };
}
