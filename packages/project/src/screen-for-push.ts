import type { Finding } from '@slipway/contract/work';
import type { KnownSecrets } from '@slipway/system/secrets';
import { findApprovalsNeeded } from '@slipway/worktree/hand-off/approval';
import { admit } from '@slipway/worktree/hand-off/hand-off';
import { Refusal } from '@slipway/worktree/hand-off/refusal';
import type { Revision } from '@slipway/worktree/hand-off/revise';
import { publishLinks } from '@slipway/worktree/links/publish-links';
import type { Worktree } from '@slipway/worktree/worktree';
import { linkContext, type Plan } from './plan.ts';

export interface Screening {
  head: string;
  secrets: KnownSecrets;
  /** The fingerprints of findings that the person accepts. */
  approved: readonly string[];
  refuse: (cause: string, findings: readonly Finding[]) => Error;
  signal: AbortSignal;
}

/** Takes a commit that a person wants pushed into the clone, through the checks of any push. */
export async function screenForPush(
  worktree: Worktree,
  plan: Plan,
  screening: Screening,
): Promise<Pick<Revision, 'head' | 'unpushed' | 'published'>> {
  const { head, secrets, approved, refuse, signal } = screening;
  const { active, record } = worktree;
  const { clone } = active.surroundings;
  const { key, base, remoteHead, included } = record;
  const { refs, projectTarget, settings } = plan;
  const target = (record.campaignBranch && refs.branches.get(record.campaignBranch)) ?? projectTarget;
  const accepted = target === projectTarget ? [] : [projectTarget];
  const policy = { maxFileMb: settings.limits.fileMb, secrets, included, waived: approved };
  const explain = (error: unknown): never => {
    throw error instanceof Refusal ? refuse(secrets.mask(error.message), error.findings) : error;
  };
  const { fork, unpushed } = await admit(worktree, { head, target, accepted, policy, signal }).catch(explain);
  await clone.pin(key, [head]);
  const published = [target, ...accepted, ...(remoteHead ? [remoteHead] : [])];
  const needed = await findApprovalsNeeded(clone.git, { head, fork, base, published }, settings);
  // The person who asks for this push has thereby approved it, but not yet its protected paths.
  const findings = needed.filter(({ kind, fingerprint }) => kind !== 'every-push' && !approved.includes(fingerprint));
  if (findings.length > 0) throw refuse(findings.map(({ detail }) => detail).join(' '), findings);

  const publication = { active, head, published, secrets, waived: approved };
  await publishLinks(linkContext(clone, plan, signal), publication).catch(explain);
  return { head, unpushed, published };
}
