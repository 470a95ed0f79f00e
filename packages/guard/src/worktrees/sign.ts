import { hasCode, messageOf, SlipwayError } from '@slipway/contract/errors';
import type { Plan } from '@slipway/project/plan';
import { Git } from '@slipway/worktree/git';
import { reviseBranch } from '@slipway/worktree/hand-off/revise';
import type { Signer } from '@slipway/worktree/hand-off/sign';
import type { Worktree } from '@slipway/worktree/worktree';
import type { GuardProject } from './guard-project.ts';
import { guardRecordOf } from './open.ts';

/** As the person's git signs in their checkout, or else as a runner would for a project that requires it. */
async function signerOf(project: GuardProject, { settings }: Plan): Promise<Signer | undefined> {
  const git = new Git({ cwd: project.checkout ?? '/' }, { asOwner: true });
  const isOwn = (await git.optional(['config', '--bool', 'commit.gpgSign'])) === 'true';
  if (!isOwn && !settings.signCommits) return undefined;
  const [author, key, format] = await Promise.all([
    project.author(),
    git.optional(['config', '--path', 'user.signingKey']),
    git.optional(['config', 'gpg.format']),
  ]);
  return {
    ...author,
    key: key ?? undefined,
    format: format === 'ssh' || format === 'openpgp' ? format : undefined,
    ...(!isOwn && project.machine.owner.signing),
  };
}

async function areSigned(git: Git, head: string, published: readonly string[]): Promise<boolean> {
  const input = [head, ...published.map((commit) => `^${commit}`)].join('\n');
  const commits = (await git.text(['rev-list', '--header', '--stdin'], { input })).split('\0').filter(Boolean);
  return commits.every((commit) => /^gpgsig/m.test(commit.split('\n\n', 1)[0] ?? ''));
}

/**
 * A sandbox has no key, and a worktree has none of its checkout's own settings. So commits that should be signed are
 * signed here, once they have been admitted. Resolves to the head that is to be pushed.
 */
export async function signIfWanted(
  project: GuardProject,
  plan: Plan,
  worktree: Worktree,
  head: string,
): Promise<string> {
  const signer = await signerOf(project, plan);
  if (!signer) return head;
  const published = [...new Set(plan.refs.branches.values())];
  // Outside the sandbox, the person's own git may have signed them all.
  const { isSandboxed } = guardRecordOf(project.primary, worktree.active.folder);
  if (!isSandboxed && (await areSigned(project.clone.git, head, published))) return head;
  try {
    // With no `unpushed` commits named, none is reworded: the messages are the person's own.
    return (await reviseBranch(worktree, { head, unpushed: [], published, signer, signal: project.guard.signal })).head;
  } catch (error) {
    if (!hasCode(error, 'signing-failed')) throw error;
    throw new SlipwayError({
      code: 'signing-failed',
      message: `The work of ${worktree.record.key} was not pushed, since it could not be signed: ${messageOf((error as Error).cause)}`,
      nextStep: `Make \`git commit -S\` work in ${project.primary} with no passphrase to type, as with a key in an agent. Then push again.`,
    });
  }
}
