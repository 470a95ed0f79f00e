import { messageOf, SlipwayError } from '@slipway/contract/errors';
import { createHostFetch } from './host-api.ts';
import { hostNames, type HostKind } from './hosted-repository.ts';

const TIMEOUT_MS = 30_000;

const PUSH_GRANTS = {
  github: 'Give the token or App the permission "Contents: write". A classic token needs the scope "repo".',
  gitlab: 'Give the token the scope "api", and its user at least the role Developer.',
  gitea: 'Give the token the scope write:repository, and its user write access to the repository.',
};

/** Makes the first request of a push over HTTP, at which a host checks the permission. Nothing is pushed. */
export async function checkPush(kind: HostKind, remote: string, token: string): Promise<void> {
  const url = new URL(`${remote.replace(/(\.git)?\/*$/, '.git')}/info/refs?service=git-receive-pack`);
  const user = decodeURIComponent(url.username) || 'x-access-token';
  url.username = '';
  const headers = { authorization: `Basic ${Buffer.from(`${user}:${token}`).toString('base64')}` };
  const response = await createHostFetch(TIMEOUT_MS)(url.href, { headers }).catch((error: unknown) => {
    const message = `${url.origin} did not answer: ${messageOf((error as Error).cause ?? error)}`;
    throw new SlipwayError({ code: 'code-host-unavailable', message, nextStep: 'Check the network and the remote.' });
  });
  await response.body?.cancel();
  if (response.ok && response.headers.get('content-type')?.includes('git-receive-pack')) return;
  const isDenied = response.status < 500 && response.status !== 429;
  throw new SlipwayError({
    code: isDenied ? 'token-not-allowed' : 'code-host-unavailable',
    message: `${hostNames[kind]} would not start a push to ${remote} (status ${response.status}).`,
    nextStep: isDenied ? PUSH_GRANTS[kind] : 'Try again shortly.',
  });
}
