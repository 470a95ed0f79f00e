import { SlipwayError } from '@slipway/contract/errors';
import { parseRemote } from '@slipway/contract/remote';
import { REMOTE_BRANCHES, type Clone } from './clone.ts';
import { reachRemote, type RemoteAccess } from './remote-access.ts';
import { gitsWords, remoteError } from './remote-errors.ts';

/** A remote that is a path is on the runner: nothing it configures may run, and a person's files must not change. */
const LOCAL_RECEIVER = [
  'git',
  'core.hooksPath=/dev/null',
  'core.fsmonitor=false',
  'core.alternateRefsCommand=true',
  'receive.denyCurrentBranch=refuse',
  'receive.autogc=false receive-pack',
].join(' -c ');

/** A name of Slipway's own, since the owner's `remote.<url>.*` settings would apply to a bare URL. */
const REMOTE_NAME = 'slipway-push';

/** `moved`: people have changed the remote's branch. `checked-out`: a person has it checked out there. */
export type PushResult = 'pushed' | 'moved' | 'checked-out';

export interface PushRequest {
  branch: string;
  commit: string;
  /** The branch that is never written. */
  target: string;
  /** The branch's tip on the remote when it was last pushed to or merged in. */
  lastSeen: string | null;
  /** Awaited after all else that waits for the remote. It rejects to stop the push. */
  confirm?: () => Promise<void>;
  signal: AbortSignal;
}

/** The same for a repository's HTTPS and SSH addresses. */
function repositoryAt(url: string): string {
  const remote = parseRemote(url);
  return remote && remote.kind !== 'path' ? `${remote.hostname}/${remote.path.replace(/^\/|(\.git)?\/?$/g, '')}` : url;
}

export const isSameRepository = (a: string, b: string): boolean => repositoryAt(a) === repositoryAt(b);

/** The owner's `pushInsteadOf` may choose another way to the repository that is fetched, but no other repository. */
async function chooseRoute(clone: Clone, access: RemoteAccess): Promise<{ config: string[]; isLocal: boolean }> {
  const setting = (name: string, value: string): string => `remote.${REMOTE_NAME}.${name}=${value}`;
  const config = [setting('url', access.remote), setting('fetch', `+refs/heads/*:${REMOTE_BRANCHES}*`)];
  const listing = (await reachRemote(clone.git, access, ['remote', '--verbose'], { config })).stdout.toString();
  const urlFor = (use: string): string =>
    new RegExp(`^${REMOTE_NAME}\\t(.+) \\(${use}\\)`, 'm').exec(listing)?.[1] ?? access.remote;
  // Git ignores `pushInsteadOf` for a remote that has a `pushurl`.
  if (!isSameRepository(urlFor('push'), urlFor('fetch'))) config.push(setting('pushurl', access.remote));
  return { config, isLocal: parseRemote(urlFor('fetch'))?.kind === 'path' };
}

/** A branch that a person has set back would take the push, and with it the commits that they took off. */
async function wasSetBack(clone: Clone, access: RemoteAccess, request: PushRequest): Promise<boolean> {
  const { branch, lastSeen, signal } = request;
  if (!lastSeen) return false;
  const ref = `refs/heads/${branch}`;
  const listing = await reachRemote(clone.git, access, ['ls-remote', '--heads', '--', access.remote, ref], { signal });
  if (listing.code !== 0) throw remoteError(access.remote, listing.stderr);
  const lines = listing.stdout.toString().split('\n');
  const [tip] = lines.find((line) => line.endsWith(`\t${ref}`))?.split('\t') ?? [];
  if (!tip || tip === lastSeen) return false;
  return (await clone.git.attempt(['merge-base', '--is-ancestor', tip, lastSeen])).code === 0;
}

/** Pushes one checked commit to one branch, with no force of any kind and no hook. */
export async function pushBranch(clone: Clone, access: RemoteAccess, request: PushRequest): Promise<PushResult> {
  const { branch, commit, target, signal } = request;
  // Some file systems do not tell case apart.
  if (branch.toLowerCase() === target.toLowerCase()) {
    throw new SlipwayError({
      code: 'push-to-target',
      message: `${branch} is the project's target branch, which Slipway never writes.`,
      nextStep: 'The work is kept. Give the project another target, then retry.',
    });
  }
  const setBack = wasSetBack(clone, access, request);
  const [route] = await Promise.all([chooseRoute(clone, access), setBack.then(request.confirm)]);
  if (await setBack) return 'moved';

  const args = [
    ...['push', '--porcelain', '--no-verify', '--no-follow-tags', '--no-signed', '--recurse-submodules=no'],
    ...(route.isLocal ? [`--receive-pack=${LOCAL_RECEIVER}`] : []),
    ...['--', REMOTE_NAME, `${commit}:refs/heads/${branch}`],
  ];
  // With a push option, some code hosts open or merge a pull request.
  const config = [...route.config, 'push.pushOption='];
  const { code, stdout, stderr } = await reachRemote(clone.git, access, args, { config, signal });
  if (code === 0) return 'pushed';

  const [, rejection] = /^!\t\S+\t(.+)$/m.exec(stdout.toString()) ?? [];
  if (!rejection) throw remoteError(access.remote, stderr);
  if (/^\[rejected\] \((fetch first|non-fast-forward)\)/.test(rejection)) return 'moved';
  // Someone else's push came between the remote's listing and ours.
  if (/cannot lock ref .*(but expected|reference already exists)/.test(rejection + stderr)) return 'moved';
  if (rejection.includes('currently checked out')) return 'checked-out';
  throw new SlipwayError({
    code: 'push-refused',
    message: `${access.remote} refused the push of ${branch}: ${rejection} ${gitsWords(stderr)}`,
    nextStep: /signature|\b(un)?signed\b|unverified commit/i.test(rejection + stderr)
      ? "The work is kept. Set `signCommits: true` in the project's settings, give the runner a key that the remote knows, and retry the ticket."
      : "The work is kept. Change the remote's rule and retry the ticket, or reply to have the agent meet it.",
  });
}
