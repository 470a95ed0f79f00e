import { parseRemote } from '@slipway/contract/remote';
import type { Finished } from '@slipway/system/processes';
import { unlessAborted } from '@slipway/system/tasks';
import type { Git, GitOptions } from '../git.ts';
import { mayNeedCredentials } from './remote-errors.ts';

export interface RemoteAccess {
  remote: string;
  /** A `project` token replaces the machine's own credentials; a `server` token is tried after them. */
  credential: { token: string; source: 'project' | 'server' } | null;
  /** In place of a credential, for tokens that expire. It is asked before each command. */
  issueToken?: () => Promise<string>;
}

const UNATTENDED: GitOptions = {
  asOwner: true,
  env: {
    GIT_TERMINAL_PROMPT: '0',
    GCM_INTERACTIVE: 'never',
    SSH_ASKPASS_REQUIRE: 'never',
    // A path that is a partial clone would fetch what it lacks, with the commands that it configures.
    GIT_NO_LAZY_FETCH: '1',
  },
  config: ['http.lowSpeedLimit=1', 'http.lowSpeedTime=120'],
};

/** The token goes by environment, to the remote's host alone, and reaches no helper that would store it. */
function withToken(remote: string, token: string): GitOptions {
  const { origin, username } = new URL(remote);
  const user = username ? '' : 'username=x-access-token\\n';
  return {
    env: { SLIPWAY_GIT_TOKEN: token },
    config: [
      // The longest rewrite wins. The owner's would lead to SSH, or to a URL with their own token in it.
      `url.${remote}.insteadOf=${remote}`,
      `url.${remote}.pushInsteadOf=${remote}`,
      'credential.helper=',
      `credential.${origin}.helper=!printf '${user}password=%s\\n' "$SLIPWAY_GIT_TOKEN" #`,
    ],
  };
}

/** Runs a git command that talks to the remote. */
export async function reachRemote(
  git: Git,
  { remote, credential, issueToken }: RemoteAccess,
  args: readonly string[],
  options?: GitOptions,
): Promise<Finished> {
  const unattended = git.with(UNATTENDED);
  if (issueToken) {
    const token = await (options?.signal ? unlessAborted(issueToken(), options.signal) : issueToken());
    return unattended.with(withToken(remote, token)).attempt(args, options);
  }
  if (!credential || parseRemote(remote)?.kind !== 'http') return unattended.attempt(args, options);
  if (credential.source === 'server') {
    const finished = await unattended.attempt(args, options);
    if (finished.code === 0 || !mayNeedCredentials(finished.stderr)) return finished;
  }
  return unattended.with(withToken(remote, credential.token)).attempt(args, options);
}
