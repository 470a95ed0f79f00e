import { SlipwayError } from '@slipway/contract/errors';
import { parseRemote } from '@slipway/contract/remote';
import { REMOTE_BRANCHES, type Clone } from './clone.ts';
import { reachRemote, type RemoteAccess } from './remote-access.ts';
import { gitsWords, remoteError } from './remote-errors.ts';

/** A remote that is a path is on the runner: its hooks must not run, and a person's files must not change. */
const LOCAL_RECEIVER =
  'git -c core.hooksPath=/dev/null -c core.fsmonitor=false -c receive.denyCurrentBranch=refuse -c receive.autogc=false receive-pack';

/** `moved`: the remote's branch has commits that ours lacks. `checked-out`: a person has it checked out there. */
export type PushResult = 'pushed' | 'moved' | 'checked-out';

/** Pushes one checked commit to one branch, with no force of any kind and no hook. */
export async function pushBranch(
  clone: Clone,
  access: RemoteAccess,
  { branch, commit, signal }: { branch: string; commit: string; signal: AbortSignal },
): Promise<PushResult> {
  const args = [
    ...['push', '--porcelain', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'],
    ...(parseRemote(access.remote)?.kind === 'path' ? [`--receive-pack=${LOCAL_RECEIVER}`] : []),
    ...['--', access.remote, `${commit}:refs/heads/${branch}`],
  ];
  const { code, stdout, stderr } = await reachRemote(clone.git, access, args, { signal });
  if (code === 0) {
    // A fetch may hold this ref's lock just now; it then brings the same news.
    await clone.git.attempt(['update-ref', `${REMOTE_BRANCHES}${branch}`, commit]);
    return 'pushed';
  }

  const [, rejection] = /^!\t\S+\t(.+)$/m.exec(stdout.toString()) ?? [];
  if (!rejection) throw remoteError(access.remote, stderr);
  if (/^\[rejected\] \((fetch first|non-fast-forward)\)/.test(rejection)) return 'moved';
  if (rejection.includes('currently checked out')) return 'checked-out';
  throw new SlipwayError({
    code: 'push-refused',
    message: `${access.remote} refused the push of ${branch}: ${rejection} ${gitsWords(stderr)}`,
    nextStep: "The work is kept. Change the remote's rule and retry the ticket, or reply to have the agent meet it.",
  });
}
